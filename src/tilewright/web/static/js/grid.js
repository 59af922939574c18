/** The geometry that all three games share. A cell is its index in reading order. */

/** @typedef {{ rows: number, cols: number }} Size */
/** @typedef {[row: number, col: number]} Spot */
/** @typedef {"U" | "D" | "L" | "R"} Direction */

/** @type {Record<string, Spot>} */
export const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/**
 * @param {Size} size
 * @param {number} cell
 * @returns {Spot}
 */
export function spotOf({ cols }, cell) {
  return [Math.floor(cell / cols), cell % cols];
}

/**
 * The cell at a row and column, or null off the board.
 * @param {Size} size
 * @param {number} row
 * @param {number} col
 */
export function cellAt({ rows, cols }, row, col) {
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : null;
}

/**
 * @param {Size} size
 * @param {number} cell
 * @param {string} direction
 */
export function neighbour(size, cell, direction) {
  return cellAt(size, ...add(spotOf(size, cell), STEPS[direction]));
}

/**
 * @param {Spot} spot
 * @param {Spot} offset
 * @returns {Spot}
 */
export function add([row, col], [down, right]) {
  return [row + down, col + right];
}

/**
 * @param {Spot} one
 * @param {Spot} other
 */
export function isSameSpot(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/**
 * The direction in which an offset mostly points.
 * @param {number} down
 * @param {number} right
 * @returns {Direction}
 */
export function directionOf(down, right) {
  if (Math.abs(down) > Math.abs(right)) return down > 0 ? "D" : "U";
  return right > 0 ? "R" : "L";
}

/**
 * The numbers from 0 up to, but not including, a count.
 * @param {number} count
 */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}

/**
 * @template Item
 * @param {Size} size
 * @param {Item[]} items
 */
export function inRows({ rows, cols }, items) {
  return range(rows).map((row) => items.slice(row * cols, (row + 1) * cols));
}
