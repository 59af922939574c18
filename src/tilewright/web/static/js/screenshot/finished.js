/** The picture as it will be. Two taps swap two tiles that were misread. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { penFor, toFile } from "../pictures/canvas.js";
import { BLANK } from "../sliding/rules.js";
import { box, fill, h, setStyle } from "../ui/dom.js";
import { renumbered } from "./rules.js";

/** @import { Reading } from "./reading.js" */

export class Finished {
  #onSwap;
  /** @type {number | null} */
  #chosen = null;
  element = box("finished");

  /** @param {(one: number, other: number) => void} onSwap */
  constructor(onSwap) {
    this.#onSwap = onSwap;
  }

  /**
   * @param {Reading} reading
   * @param {number[]} order
   */
  draw({ board, picture, doubtful = [] }, order) {
    const { rows, cols, goal } = renumbered(board, order);
    const tiles = order.map((tile, cell) => {
      const [row, col] = spotOf(board, board.goal.indexOf(tile));
      const props = {
        class: tile === BLANK ? "hole" : doubtful.includes(tile) && "doubtful",
        "aria-label": tile === BLANK ? t("sliding.blank") : t("sliding.tile", { tile: goal[cell] }),
        "aria-pressed": "false",
        style: { "--home-row": row, "--home-col": col },
        onclick: () => this.#choose(cell),
      };
      return h("button", props, tile !== BLANK && h("span", {}, `${goal[cell]}`));
    });
    this.#chosen = null;
    setStyle(this.element, { "--rows": rows, "--cols": cols, "--picture": `url(${picture})` });
    fill(this.element, ...tiles);
  }

  /** @param {number} cell */
  #choose(cell) {
    const other = this.#chosen;
    this.#chosen = other === null ? cell : null;
    if (other !== null && other !== cell) this.#onSwap(other, cell);
    const tile = this.element.querySelectorAll("button")[cell];
    tile.ariaPressed = `${other === null}`;
    tile.focus({ preventScroll: true });
  }
}

/**
 * @param {Reading} reading
 * @param {number[]} order
 */
export async function finishedPicture({ board, picture }, order) {
  const source = h("img", { src: picture });
  await source.decode();
  const { naturalWidth: width, naturalHeight: height } = source;
  const pen = penFor(h("canvas", { width, height }));
  const side = width / board.cols;
  order.forEach((tile, cell) => {
    const [[y, x], [top, left]] = [spotOf(board, board.goal.indexOf(tile)), spotOf(board, cell)];
    pen.drawImage(source, x * side, y * side, side, side, left * side, top * side, side, side);
  });
  return toFile(pen.canvas);
}
