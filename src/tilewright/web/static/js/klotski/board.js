/** Drawing a Klotski board. */

import { add, isSameSpot, range, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { box, fill, h, motionIsWelcome, setStyle, svg } from "../ui/dom.js";
import { at, field, tray } from "../ui/layout.js";
import {
  atGoals,
  drawing,
  floorPlan,
  goalBorders,
  goalNames,
  nameOf,
  picturedPiece,
  pieceElement,
} from "./art.js";
import { reach, readMove, rules, sizeOf } from "./rules.js";

/** @import { Direction, Spot } from "../grid.js" */
/** @import { Position } from "./rules.js" */

const MILLISECONDS_A_CELL = 90;
/** Each corner, along the way and beside it. */
const ARROWHEAD = [
  [18, 0],
  [-12, 18],
  [-12, -18],
];

export class KlotskiBoard {
  #position;
  #picture;
  /** @type {HTMLElement[]} */
  pieces = [];
  #layer = box("layer");
  #exit = h("span", { class: "exit" }, t("klotski.exit"));
  #trail = svg("polyline");
  #arrowhead = svg("polygon", { class: "arrowhead" });
  #glides = true;

  /**
   * @param {Position} position
   * @param {string} [picture] A CSS image of that position, from which the pieces are cut.
   */
  constructor(position, picture) {
    this.#position = position;
    this.#picture = picture;
    this.area = field(t("klotski.board"), this.#layer);
    this.element = tray(position, this.area, this.#exit);
    this.element.classList.add("klotski");
    this.setUp(position);
  }

  /**
   * Lay out a board, which may differ from the last in its size and its pieces.
   * @param {Position} position
   */
  setUp(position) {
    this.#position = position;
    this.pieces = position.pieces.map((piece) =>
      this.#picture
        ? picturedPiece(piece, position, this.#picture)
        : pieceElement(piece, position.rails),
    );
    const exit = exitOf(position);
    const hint = [this.#trail, this.#arrowhead];
    const marks = drawing(position, "marks", ...hint, ...(exit ? [] : [goalBorders(position)]));
    fill(this.#layer, floorPlan(position), ...this.pieces, marks, ...goalNames(position));
    this.#exit.hidden = !exit;
    this.element.dataset.exit = exit?.side ?? "";
    if (exit) setStyle(this.#exit, { "--from": exit.from, "--span": exit.span });
    setStyle(this.element, { "--rows": position.rows, "--cols": position.cols });
    this.draw(position);
  }

  /** Take the pieces out of reach of the keyboard, for when the board is worked by cells. */
  freeze() {
    this.#layer.inert = true;
  }

  /** @param {Position} position */
  draw(position) {
    const before = this.#position;
    this.#position = position;
    for (const mark of [this.#trail, this.#arrowhead]) mark.removeAttribute("points");
    this.element.classList.toggle("solved", rules.isSolved(position));
    position.pieces.forEach((piece, index) => {
      const element = this.pieces[index];
      const [row, col] = piece.corner;
      setStyle(element, at(row, col));
      element.classList.remove("hinted");
      element.ariaLabel = t("placed", { name: nameOf(piece), row: row + 1, col: col + 1 });
    });
    const moved = range(position.pieces.length).filter(
      (index) => !isSameSpot(position.pieces[index].corner, before.pieces[index].corner),
    );
    if (moved.length === 1 && this.#glides) this.#glide(before, moved[0]);
  }

  /** @param {string} move */
  point(move) {
    const { index, path } = readMove(this.#position, move);
    const piece = this.#position.pieces[index];
    const { rows, cols } = sizeOf(piece);
    const middles = corners(piece.corner, path).map(([row, col]) => [
      100 * (col + cols / 2),
      100 * (row + rows / 2),
    ]);
    this.#trail.setAttribute("points", middles.join(" "));
    const [x, y] = middles[middles.length - 1];
    const [down, right] = STEPS[path[path.length - 1]];
    const head = ARROWHEAD.map(([on, aside]) => [
      x + on * right - aside * down,
      y + on * down + aside * right,
    ]);
    this.#arrowhead.setAttribute("points", head.join(" "));
    this.pieces[index].classList.add("hinted");
    return this.describe(move);
  }

  /**
   * A copy of the picture on the piece that a move takes, if it has one.
   * @param {Position} position
   * @param {string} move
   */
  faceOf(position, move) {
    const face = this.pieces[readMove(position, move).index].querySelector(".crop");
    return /** @type {HTMLElement | null} */ (face && face.cloneNode());
  }

  /** @param {string} move */
  describe(move) {
    const { index, path } = readMove(this.#position, move);
    const ways = [...path].map((direction) => t(`way.${/** @type {Direction} */ (direction)}`));
    const name = nameOf(this.#position.pieces[index]);
    return t("klotski.move", { name, ways: ways.join(t("comma")) });
  }

  /** @param {() => void} move That of a dragged piece, which has made its journey already. */
  withoutGliding(move) {
    this.#glides = false;
    move();
    this.#glides = true;
  }

  /**
   * Show a piece's journey cell by cell, so that it goes round corners and not through them.
   * @param {Position} before
   * @param {number} index
   */
  #glide(before, index) {
    const route = reach(before, index).get(`${this.#position.pieces[index].corner}`);
    if (!route || route.path.length < 2 || !motionIsWelcome()) return;
    const { rows, cols } = sizeOf(before.pieces[index]);
    const frames = corners(before.pieces[index].corner, route.path).map(([row, col]) => ({
      translate: `${(100 * col) / cols}% ${(100 * row) / rows}%`,
    }));
    const element = this.pieces[index];
    for (const straight of element.getAnimations()) straight.cancel();
    element.animate(frames, {
      duration: MILLISECONDS_A_CELL * frames.length,
      easing: "ease-in-out",
    });
  }
}

/**
 * The corners that a path passes, from its first to its last.
 * @param {Spot} start
 * @param {string} path
 */
function corners(start, path) {
  const passed = [start];
  for (const direction of path) passed.push(add(passed[passed.length - 1], STEPS[direction]));
  return passed;
}

/**
 * Where the tray's rim is open, if there is just one goal: below it, or on a car's way out.
 * @param {Position} position
 */
function exitOf(position) {
  const [hero, ...others] = atGoals(position);
  if (!hero || others.length) return null;
  const [[row, col], { rows, cols }] = [hero.corner, sizeOf(hero)];
  if (!position.rails || rows > cols)
    return row + rows === position.rows ? { side: "bottom", from: col, span: cols } : null;
  const side = col + cols === position.cols ? "right" : col === 0 ? "left" : null;
  return side && { side, from: row, span: rows };
}
