/** A board of blocks as it was read, on the picture of them. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { KlotskiBoard } from "../klotski/board.js";
import { describeCell } from "../klotski/judging.js";
import { penFor, toFile } from "../pictures/canvas.js";
import { box, fill, h, setStyle } from "../ui/dom.js";
import { Hand } from "../ui/hand.js";
import { dropClicksOfTaps } from "../ui/input.js";
import { at } from "../ui/layout.js";

/** @import { BlockDraft } from "./drafts.js" */

export class BlockView {
  #position;
  #board;
  #doubts = box("doubted-cells");

  /**
   * @param {BlockDraft} draft
   * @param {(cell: number) => void} onCell
   */
  constructor({ position }, onCell) {
    this.#position = position;
    this.#board = new KlotskiBoard(position, "var(--picture)");
    this.#board.freeze();
    this.#board.area.ariaLabel = t("shot.keys");
    this.#board.area.append(this.#doubts);
    this.element = this.#board.element;
    this.element.classList.add("draft");
    dropClicksOfTaps(this.#board.area);
    new Hand(this.#board.area, () => this.#position).listen({
      tap: onCell,
      drag: onCell,
      describe: (cell) => describeCell(this.#position, cell),
    });
  }

  /** @param {BlockDraft} draft */
  draw({ position, reading, doubtful }) {
    this.#board.setUp((this.#position = position));
    setStyle(this.element, { "--picture": `url(${reading.picture})` });
    const marks = doubtful.map((cell) =>
      h("div", { class: "doubtful", style: at(...spotOf(position, cell)) }, h("span")),
    );
    fill(this.#doubts, ...marks);
  }
}

/**
 * The person's own blocks, where they lie.
 * @param {BlockDraft} draft
 */
export async function pictureOfBlocks({ reading }) {
  const source = h("img", { src: reading.picture });
  await source.decode();
  const pen = penFor(h("canvas", { width: source.width, height: source.height }));
  pen.drawImage(source, 0, 0);
  return toFile(pen.canvas);
}
