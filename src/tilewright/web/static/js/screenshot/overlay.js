/** The screenshot with the board drawn over it. Corners are dragged, and a tap marks the gap. */

import { range, spotOf, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { box, fill, h, setStyle } from "../ui/dom.js";
import { ARROW_KEYS, onActivate, onGesture } from "../ui/input.js";

/** @import { Size } from "../grid.js" */
/** @import { Gesture } from "../ui/input.js" */
/** @import { Answer } from "./reading.js" */

const REACH_OF_A_CORNER = 26; // In pixels on the page.
const LEAST_SIDE = 32;
const SHARE_OF_A_KEY_STEP = 0.005;
/** Each corner's two edges, among left, top, right and bottom. */
const CORNERS = /** @type {const} */ ({ nw: [0, 1], ne: [2, 1], sw: [0, 3], se: [2, 3] });

export class Overlay {
  #size;
  /** Left, top, right and bottom. */
  #edges = [0, 0, 0, 0];
  #grid = { rows: 1, cols: 1 };
  #cells = box("cells");
  #outline;
  #handlers;

  /**
   * @param {Answer} answer
   * @param {{ onBox: (box: number[]) => void, onGap: (spot: number[]) => void }} handlers
   */
  constructor({ size, preview }, handlers) {
    this.#size = size;
    this.#handlers = handlers;
    const corners = Object.entries(CORNERS).map(([name, sides]) =>
      h("button", {
        class: `corner ${name}`,
        "aria-label": t(`shot.${/** @type {keyof typeof CORNERS} */ (name)}`),
        onkeydown: (event) => this.#nudge(event, sides),
      }),
    );
    this.#outline = box("outline", this.#cells, ...corners);
    const picture = h("img", { src: preview, alt: t("shot.yours"), draggable: "false" });
    this.element = box("shot", picture, this.#outline);
    setStyle(this.element, { "--aspect": size[0] / size[1] });
    onGesture(this.element, () => ({ cols: size[0], rows: size[1] }), {
      move: (gesture) => this.#place(this.#dragged(gesture)),
      settle: () => this.#place(this.#edges),
      release: (gesture) =>
        gesture.isTap ? this.#tap(gesture) : this.#use(this.#dragged(gesture)),
    });
  }

  get box() {
    const [left, top, right, bottom] = this.#edges;
    return [left, top, right - left, bottom - top];
  }

  /**
   * @param {number[]} area
   * @param {Size} grid
   * @param {number[]} [tiles] The number to write in each cell.
   */
  draw([x, y, width, height], grid, tiles) {
    this.#grid = grid;
    this.#place((this.#edges = this.#inside([x, y, x + width, y + height])));
    setStyle(this.#cells, { "--rows": grid.rows, "--cols": grid.cols });
    const cells = range(grid.rows * grid.cols).map((cell) => {
      const [row, col] = spotOf(grid, cell);
      const tile = tiles?.[cell];
      const label = t("shot.markGap", { row: row + 1, col: col + 1 });
      const props = { "aria-label": label, "aria-pressed": `${tile === 0}` };
      const element = h("button", props, Boolean(tile) && h("span", {}, `${tile}`));
      onActivate(element, () => this.#handlers.onGap([row, col]));
      return element;
    });
    fill(this.#cells, ...cells);
  }

  /** @param {number[]} edges */
  #place([x1, y1, x2, y2]) {
    const [left, top, width, height] = [x1, y1, x2 - x1, y2 - y1].map(
      (length, side) => `${(100 * length) / this.#size[side % 2]}%`,
    );
    setStyle(this.#outline, { left, top, width, height });
  }

  /** @param {number[]} edges */
  #use(edges) {
    if (edges === this.#edges) return;
    if (Math.min(edges[2] - edges[0], edges[3] - edges[1]) < LEAST_SIDE) return;
    this.#place((this.#edges = edges));
    this.#handlers.onBox(this.box);
  }

  /** @param {number[]} edges */
  #inside(edges) {
    const [x1, y1, x2, y2] = edges.map((edge, side) =>
      Math.round(Math.max(0, Math.min(this.#size[side % 2], edge))),
    );
    return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
  }

  /** @param {Gesture} gesture It moves a corner, or draws a new box; but a finger is scrolling. */
  #dragged({ col, row, right, down, isTap, isFinger }) {
    if (isTap) return this.#edges;
    const reach = (REACH_OF_A_CORNER * this.#size[0]) / this.element.clientWidth;
    const held = Object.values(CORNERS).find(
      ([x, y]) => Math.hypot(this.#edges[x] - col, this.#edges[y] - row) < reach,
    );
    if (held) return this.#moved(held, right, down);
    return isFinger ? this.#edges : this.#inside([col, row, col + right, row + down]);
  }

  /**
   * @param {readonly number[]} corner
   * @param {number} right
   * @param {number} down
   */
  #moved([x, y], right, down) {
    const edges = this.#edges;
    return this.#inside(edges.with(x, edges[x] + right).with(y, edges[y] + down));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {readonly number[]} corner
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
    const [x, y, width, height] = this.box;
    const shares = [(row - y) / height, (col - x) / width];
    if (shares.some((share) => share < 0 || share >= 1)) return;
    const { rows, cols } = this.#grid;
    this.#handlers.onGap([Math.floor(shares[0] * rows), Math.floor(shares[1] * cols)]);
  }
}
