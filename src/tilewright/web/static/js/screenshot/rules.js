/**
 * A person's corrections to what was read in a screenshot. They are moves, so that they are undone
 * and kept like any others:
 *
 * - "say {…}" is all that the library is to be told: the box, the rows and columns, and the gap;
 * - "place {…}" gives some tiles their homes, on a board of some size;
 * - "forget" drops every correction.
 *
 * A tile is known by its cell in the screenshot, or as "gap", so its home outlasts another reading.
 */

import { range } from "../grid.js";
import { BLANK } from "../sliding/rules.js";

/** @import { Rules } from "../session/session.js" */
/** @import { Position } from "../sliding/rules.js" */
/** @import { Known } from "./reading.js" */

/** @typedef {{ known: Known, size: string, homes: Record<string, number> }} Corrections */

/** @type {Corrections} */
export const UNCORRECTED = { known: {}, size: "", homes: {} };

/** @type {Rules<Corrections>} */
export const rules = {
  apply(corrections, move) {
    if (move === "forget") return UNCORRECTED;
    const given = JSON.parse(move.slice(move.indexOf(" ")));
    if (move.startsWith("say")) return { ...corrections, known: given };
    const earlier = given.size === corrections.size ? corrections.homes : {};
    return { ...corrections, size: given.size, homes: { ...earlier, ...given.homes } };
  },
  isSolved: () => false,
  key: (corrections) => JSON.stringify(corrections),
};

/**
 * For each cell of the finished picture, the tile that belongs there, by its number in the reading.
 * @param {Position} board As it was read.
 * @param {Corrections} corrections
 */
export function orderOf(board, { size, homes }) {
  const order = [...board.goal];
  for (const [name, home] of Object.entries(size === sizeOf(board) ? homes : {})) {
    const tile = board.tiles.find((tile) => nameOf(board, tile) === name);
    if (tile === undefined) continue; // Its cell has since become the gap.
    order[order.indexOf(tile)] = order[home];
    order[home] = tile;
  }
  return order;
}

/**
 * The move that swaps two cells of the finished picture.
 * @param {Position} board
 * @param {number[]} order
 * @param {number} one
 * @param {number} other
 */
export function swapMove(board, order, one, other) {
  const homes = { [nameOf(board, order[one])]: other, [nameOf(board, order[other])]: one };
  return `place ${JSON.stringify({ size: sizeOf(board), homes })}`;
}

/**
 * The board, with its tiles numbered afresh in the picture's order.
 * @param {Position} board
 * @param {number[]} order
 * @returns {Position}
 */
export function renumbered({ rows, cols, tiles }, order) {
  const hole = order.indexOf(BLANK);
  const goal = range(rows * cols).map((cell) => (cell === hole ? 0 : cell + Number(cell < hole)));
  return { rows, cols, goal, tiles: tiles.map((tile) => goal[order.indexOf(tile)]) };
}

/** @param {Position} board */
function sizeOf({ rows, cols }) {
  return `${rows}x${cols}`;
}

/**
 * @param {Position} board
 * @param {number} tile
 */
function nameOf({ tiles }, tile) {
  return tile === BLANK ? "gap" : `${tiles.indexOf(tile)}`;
}
