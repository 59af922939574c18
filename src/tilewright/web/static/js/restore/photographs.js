/** The photographs of a cardboard jigsaw, one at a time, with each piece outlined. */

import { t } from "../i18n/index.js";
import { button } from "../ui/controls.js";
import { box, fill, h, setStyle, svg } from "../ui/dom.js";
import { bringIntoView } from "../ui/layout.js";
import { cornersOf } from "./cardboard.js";

/** @import { Curve, Table } from "./cardboard.js" */

/** It points up, on a piece whose top left corner is at 0, 0 and whose sides are 1 long. */
const ARROW = "M.5 .08 .78 .45H.6V.8H.4V.45H.22z";

export class Photographs {
  #table;
  #onTap;
  #shown = -1;
  #image = h("img", { alt: t("cardboard.photograph"), draggable: "false" });
  #outlines = svg("g");
  #shade = svg("path", { class: "shade" });
  #chosen = svg("path", { class: "chosen-piece" });
  #arrow = svg("path", { class: "up", d: ARROW });
  #marks = svg("svg", {}, this.#outlines, this.#shade, this.#chosen, this.#arrow);
  #lens = box("lens", box("print", this.#image, this.#marks));
  #caption = h("span");
  /** @type {{ piece: number, turns: number } | null} */
  #mark = null;

  /**
   * @param {Table} table
   * @param {(piece: number) => void} onTap
   */
  constructor(table, onTap) {
    this.#table = table;
    this.#onTap = onTap;
    const { length } = table.photographs;
    const leaf = (/** @type {number} */ by) => this.#turnTo((this.#shown + by + length) % length);
    const pager = box(
      "pager",
      button(t("cardboard.previousPhotograph"), "stepBack", () => leaf(-1), "round"),
      this.#caption,
      button(t("cardboard.nextPhotograph"), "stepOn", () => leaf(1), "round"),
    );
    this.element = box("photographs", box("half", this.#lens), length > 1 && pager);
    this.#turnTo(
      Math.max(
        0,
        table.photographs.findIndex(({ unread }) => unread.length),
      ),
    );
  }

  /** @param {{ piece: number, turns: number } | null} mark The piece to point out, if any. */
  mark(mark) {
    this.#mark = mark;
    this.#turnTo(mark ? this.#table.shot_in[mark.piece] : this.#shown);
  }

  /** @param {number} number */
  #turnTo(number) {
    if (number !== this.#shown) this.#draw(number);
    const { photographs, shot_in, sides } = this.#table;
    const mark = this.#mark && shot_in[this.#mark.piece] === number ? this.#mark : null;
    this.#marks.classList.toggle("marked", mark !== null);
    if (!mark) return;
    const [width, height] = photographs[number].size;
    const outline = pathOf(sides[mark.piece].flat());
    const [[x, y], right, , below] = cornersOf(sides[mark.piece], mark.turns);
    const matrix = [right[0] - x, right[1] - y, below[0] - x, below[1] - y, x, y];
    this.#shade.setAttribute("d", `M0 0H${width}V${height}H0z${outline}`);
    this.#chosen.setAttribute("d", outline);
    this.#arrow.setAttribute("transform", `matrix(${matrix})`);
    bringIntoView(this.#lens, this.#chosen);
  }

  /** @param {number} number */
  #draw(number) {
    const { photographs, shot_in, sides } = this.#table;
    const { name, size, preview, unread } = photographs[(this.#shown = number)];
    this.#image.src = preview;
    this.#caption.textContent = `${number + 1}/${photographs.length} · ${name}`;
    this.#marks.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    setStyle(this.#lens, { "--aspect": size[0] / size[1], "--width": size[0] });
    const found = sides.map((own, piece) => {
      const onclick = () => this.#onTap(piece);
      return (
        shot_in[piece] === number && svg("path", { class: "found", d: pathOf(own.flat()), onclick })
      );
    });
    const others = unread.map((curve) => svg("path", { class: "unread", d: pathOf(curve) }));
    fill(this.#outlines, ...found, ...others);
  }
}

/** @param {Curve} curve */
function pathOf(curve) {
  return `M${curve.join(" ")}z`;
}
