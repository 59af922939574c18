/** A sliding board as it was read: numbers where they lie, or the picture as it will be. */

import { range, spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { penFor, toFile } from "../pictures/canvas.js";
import { cropStyle } from "../pictures/tiles.js";
import { BLANK } from "../sliding/rules.js";
import { fill, h, setStyle } from "../ui/dom.js";
import { field, tray } from "../ui/layout.js";
import { asShown, faceOf } from "./drafts.js";

/** @import { TileDraft } from "./drafts.js" */

export class TileView {
  #handlers;
  /** @type {number | null} */
  #chosen = null;
  #area = field(t("shot.board"));
  element = tray({ rows: 1, cols: 1 }, this.#area);

  /**
   * @param {object} handlers
   * @param {(cell: number) => void} handlers.onCell A tap on a number.
   * @param {(one: number, other: number) => void} handlers.onSwap Two taps on the picture.
   */
  constructor(handlers) {
    this.#handlers = handlers;
    this.#area.classList.add("tiles-read");
    this.#area.role = "group";
    this.#area.tabIndex = -1;
  }

  /** @param {TileDraft} draft */
  draw(draft) {
    const { rows, cols, tiles, goal } = draft.position;
    const isPicture = draft.kind === "picture";
    const buttons = (isPicture ? goal : tiles).map((tile, place) => {
      const cell = tiles.indexOf(tile);
      const number = asShown(draft, tile);
      const isDoubtful = draft.doubtful.includes(cell);
      const name = tile === BLANK ? t("sliding.blank") : t("sliding.tile", { tile: number });
      const props = {
        class: [tile === BLANK && "hole", isDoubtful && "doubtful"].filter(Boolean).join(" "),
        "aria-label": name,
        "aria-description": isDoubtful && t("shot.doubted"),
        "aria-pressed": isPicture && "false",
        style: cropStyle(draft.position, spotOf(draft.position, faceOf(draft, cell))),
        onclick: () => (isPicture ? this.#choose(place) : this.#handlers.onCell(cell)),
      };
      return h("button", props, h("span", {}, tile !== BLANK && `${number}`));
    });
    const focused = [...this.#area.children].findIndex((old) => old === document.activeElement);
    const picture = `url(${draft.reading.picture})`;
    this.#chosen = null;
    setStyle(this.element, { "--rows": rows, "--cols": cols, "--picture": picture });
    fill(this.#area, ...buttons);
    buttons[focused]?.focus({ preventScroll: true });
  }

  /** @param {number} place */
  #choose(place) {
    const other = this.#chosen;
    this.#chosen = other === null ? place : null;
    if (other !== null && other !== place) this.#handlers.onSwap(other, place);
    this.#area.children[place].ariaPressed = `${other === null}`;
  }
}

/**
 * The person's own tiles, each where it belongs.
 * @param {TileDraft} draft
 */
export async function finishedPicture(draft) {
  const { position } = draft;
  const source = h("img", { src: draft.reading.picture });
  await source.decode();
  const [width, height] = [source.width / position.cols, source.height / position.rows];
  const side = Math.floor(Math.min(width, height));
  const pen = penFor(h("canvas", { width: side * position.cols, height: side * position.rows }));
  for (const cell of range(position.tiles.length)) {
    const [y, x] = spotOf(position, faceOf(draft, cell));
    const [top, left] = spotOf(position, position.goal.indexOf(position.tiles[cell]));
    pen.drawImage(
      source,
      x * width,
      y * height,
      width,
      height,
      left * side,
      top * side,
      side,
      side,
    );
  }
  return toFile(pen.canvas);
}
