/**
 * The jigsaw's rules. `layout[cell]` is the piece in a cell, and `turns[piece]` is its clockwise
 * quarter turns. In a game, piece n belongs in cell n. The moves are "swap 3 7" and "turn 3".
 */

import { neighbour, range } from "../grid.js";

/** @import { Size } from "../grid.js" */
/** @import { Rules } from "../session/session.js" */
/** @typedef {{ rows: number, cols: number, layout: number[], turns: number[] }} Arrangement */

/** @type {Rules<Arrangement>} */
export const rules = {
  apply: (arrangement, move) => rearranged(arrangement, move, 1),
  isSolved: ({ layout, turns }) => layout.every((piece, cell) => piece === cell && !turns[piece]),
  key: ({ layout, turns }) => `${layout} ${turns}`,
};

/**
 * An arrangement after a swap or a turn; null if the move is neither.
 * @template {Arrangement} State
 * @param {State} state
 * @param {string} move
 * @param {number} quarters How far one turn goes.
 * @returns {State | null}
 */
export function rearranged(state, move, quarters) {
  if (!/^(swap \d+|turn) \d+$/.test(move)) return null;
  const pieces = piecesIn(move);
  const [a, b] = pieces;
  if (a === b || pieces.some((piece) => piece >= state.layout.length)) return null;
  if (move.startsWith("turn")) {
    return { ...state, turns: state.turns.with(a, (state.turns[a] + quarters) % 4) };
  }
  const layout = state.layout.map((piece) => (piece === a ? b : piece === b ? a : piece));
  return { ...state, layout };
}

/** @param {string} move */
export function piecesIn(move) {
  return move.split(" ").slice(1).map(Number);
}

/**
 * Pieces in order and upright.
 * @param {Size} size
 * @returns {Arrangement}
 */
export function inOrder({ rows, cols }) {
  return { rows, cols, layout: range(rows * cols), turns: Array(rows * cols).fill(0) };
}

/**
 * A random arrangement with no piece in its own cell (Sattolo's shuffle).
 * @param {Size} size
 * @param {boolean} turning
 */
export function shuffled(size, turning) {
  const below = (/** @type {number} */ bound) => Math.floor(Math.random() * bound);
  const { layout, turns, ...rest } = inOrder(size);
  for (let cell = layout.length - 1; cell > 0; cell--) {
    const other = below(cell);
    [layout[cell], layout[other]] = [layout[other], layout[cell]];
  }
  // At least one piece is turned, since that is what tells a game with turns from one without.
  const turned = turns.map((_, piece) => (piece ? below(4) : 1 + below(3)));
  return { ...rest, layout, turns: turning ? turned : turns };
}

/**
 * A shortest way home: fetch each cell's own piece, and turn it upright.
 * @param {Arrangement} arrangement
 */
export function wayHome({ layout, turns }) {
  const placed = [...layout];
  return range(layout.length).flatMap((piece) => {
    const intruder = placed[piece];
    placed[placed.indexOf(piece)] = intruder;
    placed[piece] = piece;
    const turning = Array((4 - turns[piece]) % 4).fill(`turn ${piece}`);
    return intruder === piece ? turning : [`swap ${piece} ${intruder}`, ...turning];
  });
}

/**
 * Whether a cell's piece and the one next to it are upright and belong together.
 * @param {Arrangement} arrangement
 * @param {number} cell
 * @param {string} direction
 */
export function isJoined(arrangement, cell, direction) {
  const { layout, turns } = arrangement;
  const next = neighbour(arrangement, cell, direction);
  if (next === null || turns[layout[cell]] || turns[layout[next]]) return false;
  return neighbour(arrangement, layout[cell], direction) === layout[next];
}
