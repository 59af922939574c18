/** Klotski's board: drawing it, and turning drags, taps and keys into moves. */

import { add, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { displace } from "../pictures/tiles.js";
import { announce, box, fill, h, motionIsWelcome, setStyle, svg } from "../ui/dom.js";
import { ARROW_KEYS, onGesture } from "../ui/input.js";
import { at, field, tray } from "../ui/layout.js";
import { drawing, floorPlan, goalBorders, nameOf, pieceElement } from "./art.js";
import { cellsOf, pieceAt, reach, readMove, rules, sizeOf, writeMove } from "./rules.js";

/** @import { Direction, Spot } from "../grid.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Gesture } from "../ui/input.js" */
/** @import { Position } from "./rules.js" */

const MILLISECONDS_A_CELL = 90;

export class KlotskiBoard {
  #position;
  /** @type {HTMLElement[]} */
  #pieces = [];
  #layer = box("layer");
  #exit = h("span", { class: "exit" }, t("klotski.exit"));
  #trail = svg("polyline");
  /** The piece that arrow keys, or a tap on an empty cell, move. */
  #chosen = -1;
  /** A dragged piece has made its journey already, so it only settles. */
  #dragged = -1;

  /** @param {Position} position */
  constructor(position) {
    this.#position = position;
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
    this.#pieces = position.pieces.map(pieceElement);
    const exit = exitOf(position);
    const marks = drawing(position, "marks", this.#trail, ...(exit ? [] : [goalBorders(position)]));
    fill(this.#layer, floorPlan(position), ...this.#pieces, marks);
    this.#exit.hidden = !exit;
    setStyle(this.#exit, { ...exit });
    setStyle(this.element, { "--rows": position.rows, "--cols": position.cols });
    this.draw(position);
  }

  /** For when the board is only to be looked at, or is worked by other means. */
  freeze() {
    this.#layer.inert = true;
  }

  /** @param {Position} position */
  draw(position) {
    const before = this.#position;
    this.#position = position;
    this.#trail.removeAttribute("points");
    this.element.classList.toggle("solved", rules.isSolved(position));
    const moved = position.pieces.filter(
      (piece, index) => `${piece.corner}` !== `${before.pieces[index].corner}`,
    );
    position.pieces.forEach((piece, index) => {
      const element = this.#pieces[index];
      const [row, col] = piece.corner;
      setStyle(element, at(row, col));
      element.classList.remove("hinted");
      element.ariaLabel = t("placed", { name: nameOf(piece), row: row + 1, col: col + 1 });
      if (moved.length === 1 && moved[0] === piece && index !== this.#dragged)
        this.#glide(before, index);
    });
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
    this.#pieces[index].classList.add("hinted");
    return this.#describe(index, path);
  }

  /** @param {Session<Position>} session */
  listen(session) {
    /** @type {(index: number, path: string | undefined) => void} */
    const play = (index, path) => {
      const played = path && session.play(writeMove(this.#position.pieces[index], path));
      if (played) announce(this.#describe(index, path));
    };
    const touched = (/** @type {Gesture} */ { row, col }) =>
      session.solved ? -1 : pieceAt(this.#position, [row, col]);
    onGesture(this.area, () => this.#position, {
      settle: () => this.#pieces.forEach((piece) => displace(piece)),
      move: (gesture) => {
        const index = touched(gesture);
        if (index >= 0 && !gesture.isTap)
          displace(this.#pieces[index], this.#follow(index, gesture).offset);
      },
      release: (gesture) => {
        const index = touched(gesture);
        if (index >= 0) {
          this.#choose(index);
          this.#dragged = index;
          if (!gesture.isTap) play(index, this.#follow(index, gesture).path);
          this.#dragged = -1;
        } else if (gesture.isTap && this.#chosen >= 0) {
          play(this.#chosen, this.#pathOnto(this.#chosen, [gesture.row, gesture.col]));
        }
      },
    });
    this.#pieces.forEach((piece, index) =>
      piece.addEventListener("focus", () => this.#choose(index)),
    );
    this.area.addEventListener("keydown", (event) => {
      const direction = ARROW_KEYS[event.key];
      if (!direction || event.altKey || this.#chosen < 0) return;
      event.preventDefault();
      play(this.#chosen, direction);
    });
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = index;
    this.#pieces.forEach((piece, other) => piece.classList.toggle("chosen", other === index));
  }

  /**
   * Where a dragged piece is: at the reachable place nearest to the pointer, and leaning towards
   * the pointer if the way there is open.
   * @param {number} index
   * @param {Gesture} gesture
   */
  #follow(index, { down, right }) {
    const start = this.#position.pieces[index].corner;
    const wanted = add(start, [down, right]);
    const routes = reach(this.#position, index);
    const distance = (/** @type {Spot} */ [row, col]) =>
      Math.hypot(row - wanted[0], col - wanted[1]);
    const { corner, path } = [...routes.values()].reduce((a, b) =>
      distance(b.corner) < distance(a.corner) ? b : a,
    );
    const leanings = Object.values(STEPS)
      .filter((step) => routes.has(`${add(corner, step)}`))
      .map(([rows, cols]) => {
        const lean = Math.max(0, (wanted[0] - corner[0]) * rows + (wanted[1] - corner[1]) * cols);
        return add(corner, [lean * rows, lean * cols]);
      });
    const shown = leanings.reduce((a, b) => (distance(b) < distance(a) ? b : a), corner);
    return { path, offset: add(shown, [-start[0], -start[1]]) };
  }

  /**
   * The shortest path after which a piece covers a cell.
   * @param {number} index
   * @param {Spot} spot
   */
  #pathOnto(index, spot) {
    const { shape } = this.#position.pieces[index];
    const routes = [...reach(this.#position, index).values()];
    return routes.find(({ corner }) =>
      cellsOf({ corner, shape }).some((cell) => `${cell}` === `${spot}`),
    )?.path;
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
    const element = this.#pieces[index];
    for (const straight of element.getAnimations()) straight.cancel();
    element.animate(frames, {
      duration: MILLISECONDS_A_CELL * frames.length,
      easing: "ease-in-out",
    });
  }

  /**
   * @param {number} index
   * @param {string} path
   */
  #describe(index, path) {
    const ways = [...path].map((direction) => t(`way.${/** @type {Direction} */ (direction)}`));
    return t("klotski.move", {
      name: nameOf(this.#position.pieces[index]),
      ways: ways.join(t("comma")),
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
 * Where the tray's rim is open: below the goal, if there is just one and it lies along the bottom.
 * @param {Position} position
 */
function exitOf({ rows, pieces }) {
  const [hero, ...others] = pieces.filter((piece) => piece.goal);
  if (!hero?.goal || others.length || hero.goal[0] + sizeOf(hero).rows < rows) return null;
  return { "--col": hero.goal[1], "--width": sizeOf(hero).cols };
}
