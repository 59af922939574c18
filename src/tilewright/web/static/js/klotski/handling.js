/** Turning drags, taps and keys on a Klotski board into moves. */

import { add, isSameSpot, STEPS } from "../grid.js";
import { announce } from "../ui/dom.js";
import { ARROW_KEYS, onGesture } from "../ui/input.js";
import { displace } from "../ui/layout.js";
import { cellsOf, pieceAt, reach, writeMove } from "./rules.js";

/** @import { Spot } from "../grid.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Gesture } from "../ui/input.js" */
/** @import { KlotskiBoard } from "./board.js" */
/** @import { Position } from "./rules.js" */

const NONE = -1;

/**
 * @param {KlotskiBoard} board
 * @param {Session<Position>} session
 */
export function handle(board, session) {
  /** The piece that arrow keys, or a tap on an empty cell, move. */
  let chosen = NONE;

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    board.pieces.forEach((piece, other) => piece.classList.toggle("chosen", other === index));
  }

  /** @param {string | undefined} path */
  function moveChosen(path) {
    if (!path) return;
    const move = writeMove(session.state.pieces[chosen], path);
    const words = board.describe(move);
    if (session.play(move)) announce(words);
  }

  /** @param {Gesture} gesture */
  function touched({ row, col }) {
    return session.solved ? NONE : pieceAt(session.state, [row, col]);
  }

  onGesture(board.area, () => session.state, {
    settle: () => board.pieces.forEach((piece) => displace(piece)),
    move(gesture) {
      const index = touched(gesture);
      if (index === NONE || gesture.isTap) return;
      displace(board.pieces[index], follow(session.state, index, gesture).offset);
    },
    release(gesture) {
      const index = touched(gesture);
      if (index !== NONE) {
        choose(index);
        const { path } = follow(session.state, index, gesture);
        board.withoutGliding(() => moveChosen(path));
      } else if (gesture.isTap && chosen !== NONE) {
        moveChosen(pathOnto(session.state, chosen, [gesture.row, gesture.col]));
      }
    },
  });
  board.pieces.forEach((piece, index) => piece.addEventListener("focus", () => choose(index)));
  board.area.addEventListener("keydown", (event) => {
    if (!ARROW_KEYS[event.key] || event.altKey || chosen === NONE) return;
    event.preventDefault();
    moveChosen(ARROW_KEYS[event.key]);
  });
}

/**
 * Where a dragged piece is: at the reachable place nearest to the pointer, and leaning towards
 * the pointer if the way there is open.
 * @param {Position} position
 * @param {number} index
 * @param {Gesture} gesture
 */
function follow(position, index, { down, right }) {
  const start = position.pieces[index].corner;
  const pointer = add(start, [down, right]);
  const routes = reach(position, index);
  const places = [...routes.values()].map((route) => route.corner);
  const place = nearest(pointer, places);
  const openWays = Object.values(STEPS).filter((step) => routes.has(`${add(place, step)}`));
  const leanings = openWays.map(([rows, cols]) => {
    const lean = Math.max(0, (pointer[0] - place[0]) * rows + (pointer[1] - place[1]) * cols);
    return add(place, [lean * rows, lean * cols]);
  });
  const shown = nearest(pointer, [place, ...leanings]);
  return { path: routes.get(`${place}`)?.path, offset: add(shown, [-start[0], -start[1]]) };
}

/**
 * The shortest path after which a piece covers a cell.
 * @param {Position} position
 * @param {number} index
 * @param {Spot} spot
 */
function pathOnto(position, index, spot) {
  const { shape } = position.pieces[index];
  for (const { corner, path } of reach(position, index).values()) {
    if (cellsOf({ corner, shape }).some((cell) => isSameSpot(cell, spot))) return path;
  }
}

/**
 * @param {Spot} target
 * @param {Spot[]} spots
 */
function nearest(target, spots) {
  const distance = (/** @type {Spot} */ [row, col]) => Math.hypot(row - target[0], col - target[1]);
  return spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
}
