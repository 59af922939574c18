/** The picture with the board drawn over it. Each corner is dragged, and a cell is tapped. */

import { range, spotOf, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { box, fill, h, setStyle, svg } from "../ui/dom.js";
import { ARROW_KEYS, dropClicksOfTaps, onActivate, onGesture } from "../ui/input.js";
import { cornersOf, depthIn, isBoard, perspective } from "./corners.js";

/** @import { Size } from "../grid.js" */
/** @import { Gesture } from "../ui/input.js" */
/** @import { Answer, Corners } from "./reading.js" */

/** @typedef {{ label: string, number?: number, isGap?: boolean, isDoubtful?: boolean }} Mark */

const REACH_OF_A_CORNER = 26; // In pixels on the page.
const LEAST_DEPTH = 16;
const SHARE_OF_A_KEY_STEP = 0.005;
const CORNERS = /** @type {const} */ (["nw", "ne", "se", "sw"]);

export class Overlay {
  #size;
  /** @type {Corners} */
  #corners = [];
  #grid = { rows: 1, cols: 1 };
  #lines = svg("path");
  #cells = box("cells");
  #handles;
  #handlers;

  /**
   * @param {Answer} answer
   * @param {{ onCorners: (corners: Corners) => void, onCell: (cell: number) => void }} handlers
   */
  constructor({ size, preview }, handlers) {
    this.#size = size;
    this.#handlers = handlers;
    this.#handles = CORNERS.map((name, corner) =>
      h("button", {
        class: "corner",
        "aria-label": t(`shot.${name}`),
        onkeydown: (event) => this.#nudge(event, corner),
      }),
    );
    const picture = h("img", { src: preview, alt: t("shot.yours"), draggable: "false" });
    const props = { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" };
    const drawing = svg("svg", props, this.#lines);
    this.element = box("shot", picture, box("drawn", drawing, this.#cells), ...this.#handles);
    setStyle(this.element, { "--aspect": size[0] / size[1] });
    dropClicksOfTaps(this.element);
    onGesture(this.element, () => ({ cols: size[0], rows: size[1] }), {
      move: (gesture) => this.#place(this.#dragged(gesture)),
      settle: () => this.#place(this.#corners),
      release: (gesture) =>
        gesture.isTap ? this.#tap(gesture) : this.#use(this.#dragged(gesture)),
    });
  }

  get corners() {
    return this.#corners;
  }

  get grid() {
    return this.#grid;
  }

  /**
   * @param {Corners} corners
   * @param {Size} grid
   * @param {Mark[]} marks One for each cell, or none.
   */
  draw(corners, { rows, cols }, marks) {
    const cells = marks.map(({ label, number, isGap, isDoubtful }, cell) => {
      const props = {
        class: [isGap && "hole", isDoubtful && "doubtful"].filter(Boolean).join(" "),
        "aria-label": label,
      };
      const element = h("button", props, h("span", {}, number !== undefined && `${number}`));
      onActivate(element, () => this.#handlers.onCell(cell));
      return element;
    });
    fill(this.#cells, ...cells);
    this.#grid = { rows, cols };
    this.#place((this.#corners = corners));
  }

  /** @param {Corners} corners */
  #place(corners) {
    const { rows, cols } = this.#grid;
    const at = perspective(corners);
    const lines = [
      ...range(rows + 1).map((row) => `M${at(0, row / rows)} ${at(1, row / rows)}`),
      ...range(cols + 1).map((col) => `M${at(col / cols, 0)} ${at(col / cols, 1)}`),
    ];
    this.#lines.setAttribute("d", lines.join(""));
    this.#handles.forEach((handle, corner) => {
      const [left, top] = this.#inPercent(this.#inside(corners[corner]));
      setStyle(handle, { left, top });
    });
    this.#cells.querySelectorAll("button").forEach((button, cell) => {
      const [a, b, c, d] = this.#cornersOfCell(corners, cell);
      const [left, top] = this.#inPercent([0, 1].map((axis) => (a[axis] + c[axis]) / 2));
      const sides = [b, d].map(([x, y]) => Math.hypot(x - a[0], y - a[1]));
      const [width, height] = this.#inPercent(sides);
      setStyle(button, { left, top, width, height });
    });
  }

  /**
   * @param {Corners} corners
   * @param {number} cell
   */
  #cornersOfCell(corners, cell) {
    const { rows, cols } = this.#grid;
    const [row, col] = spotOf(this.#grid, cell);
    const at = perspective(corners);
    return cornersOf([col, row, 1, 1]).map(([x, y]) => at(x / cols, y / rows));
  }

  /** @param {number[]} lengths Across, and down. */
  #inPercent(lengths) {
    return lengths.map((length, axis) => `${(100 * length) / this.#size[axis]}%`);
  }

  /** @param {number[]} point A cropped board's corner lies outside, but its handle may not. */
  #inside(point) {
    return point.map((length, axis) => Math.round(Math.max(0, Math.min(this.#size[axis], length))));
  }

  /** @param {Corners} corners */
  #use(corners) {
    if (`${corners}` !== `${this.#corners}`) this.#handlers.onCorners(corners);
  }

  /** @param {Gesture} gesture It moves a corner, or draws a new box; but a finger is scrolling. */
  #dragged({ col, row, right, down, isTap, isFinger }) {
    if (isTap) return this.#corners;
    const distances = this.#corners
      .map((corner) => this.#inside(corner))
      .map(([x, y]) => Math.hypot(x - col, y - row));
    const nearest = Math.min(...distances);
    if (nearest < (REACH_OF_A_CORNER * this.#size[0]) / this.element.clientWidth)
      return this.#moved(distances.indexOf(nearest), right, down);
    if (isFinger) return this.#corners;
    const [left, top] = [col + Math.min(0, right), row + Math.min(0, down)];
    const drawn = cornersOf([left, top, Math.abs(right), Math.abs(down)]);
    return this.#ifBoard(drawn.map((corner) => this.#inside(corner)));
  }

  /**
   * @param {number} corner
   * @param {number} right
   * @param {number} down
   */
  #moved(corner, right, down) {
    const [x, y] = this.#inside(this.#corners[corner]);
    return this.#ifBoard(this.#corners.with(corner, this.#inside([x + right, y + down])));
  }

  /** @param {Corners} corners */
  #ifBoard(corners) {
    return isBoard(corners, LEAST_DEPTH) ? corners : this.#corners;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} corner
   */
  #nudge(event, corner) {
    const way = ARROW_KEYS[event.key];
    if (!way) return;
    event.preventDefault();
    const step = Math.ceil(SHARE_OF_A_KEY_STEP * Math.max(...this.#size));
    const [down, right] = STEPS[way];
    this.#use(this.#moved(corner, step * right, step * down));
  }

  /** @param {Gesture} gesture */
  #tap({ row, col }) {
    const cell = range(this.#cells.childElementCount).find(
      (cell) => depthIn(this.#cornersOfCell(this.#corners, cell), [col, row]) >= 0,
    );
    if (cell !== undefined) this.#handlers.onCell(cell);
  }
}
