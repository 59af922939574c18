/**
 * A person's corrections to what was read in a picture. They are moves, so that they are undone
 * and kept like any others:
 *
 * - "say {…}" is all that the library is to be told: the kind, the place, the size and the gap;
 * - "place {…}" gives some picture tiles their homes, on a board of some size;
 * - "mend {…}" edits numbers or blocks, on a board of some kind and size;
 * - "forget" drops every correction.
 *
 * Corrections speak of cells, and a tile is known by its cell or as "gap", so they outlast another
 * reading of the same board.
 */

import { range } from "../grid.js";
import { BLANK } from "../sliding/rules.js";

/** @import { Size } from "../grid.js" */
/** @import { Rules } from "../session/session.js" */
/** @import { Position } from "../sliding/rules.js" */
/** @import { Kind, Known } from "./reading.js" */

/** @typedef {{ edits: string[], cells: number[] }} Mend Its cells are no longer in doubt. */

/**
 * @typedef {object} Corrections
 * @property {Known} known
 * @property {string} size That of the board which `homes` are for.
 * @property {Record<string, number>} homes
 * @property {(Mend & { board: string })[]} mends
 */

/** @type {Corrections} */
export const UNCORRECTED = { known: {}, size: "", homes: {}, mends: [] };

/** @type {Rules<Corrections>} */
export const rules = {
  apply(corrections, move) {
    if (move === "forget") return UNCORRECTED;
    const given = JSON.parse(move.slice(move.indexOf(" ")));
    if (move.startsWith("say")) return { ...corrections, known: given };
    if (move.startsWith("mend")) return { ...corrections, mends: [...corrections.mends, given] };
    const earlier = given.size === corrections.size ? corrections.homes : {};
    return { ...corrections, size: given.size, homes: { ...earlier, ...given.homes } };
  },
  isSolved: () => false,
  key: (corrections) => JSON.stringify(corrections),
};

/**
 * @param {Kind} kind
 * @param {Size} size
 * @param {Mend} mend
 */
export function mendMove(kind, size, mend) {
  return `mend ${JSON.stringify({ board: `${kind} ${sizeOf(size)}`, ...mend })}`;
}

/**
 * @param {Kind} kind
 * @param {Size} size
 * @param {Corrections} corrections
 */
export function mendsOn(kind, size, { mends }) {
  return mends.filter(({ board }) => board === `${kind} ${sizeOf(size)}`);
}

/**
 * The cells whose picture tiles the person has given homes.
 * @param {Position} board
 * @param {Corrections} corrections
 */
export function placedCells(board, { size, homes }) {
  return size === sizeOf(board) ? Object.keys(homes).map(Number) : [];
}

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

/** @param {Size} size */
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
