/**
 * The sliding puzzle's rules. `tiles[cell]` is the tile in a cell, and 0 is the blank.
 * A move names the way that tiles go, with one letter for each tile: "LL" slides two to the left.
 */

import { directionOf, neighbour, range, spotOf } from "../grid.js";

/** @import { Rules } from "../session/session.js" */
/** @typedef {{ rows: number, cols: number, tiles: number[], goal: number[] }} Position */

export const BLANK = 0;

/** @type {Record<string, string>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/** @type {Rules<Position>} */
export const rules = {
  apply(position, move) {
    const moved = movedTiles(position, move);
    if (!moved) return null;
    const tiles = [...position.tiles];
    for (const tile of moved) {
      const [from, to] = [tiles.indexOf(tile), tiles.indexOf(BLANK)];
      [tiles[from], tiles[to]] = [BLANK, tile];
    }
    return { ...position, tiles };
  },
  isSolved: ({ tiles, goal }) => tiles.every((tile, cell) => tile === goal[cell]),
  key: ({ tiles }) => tiles.join(),
  cost: (move) => move.length,
};

/** @type {Rules<Position>} The same, where a whole line of tiles slides in one move. */
export const lineRules = {
  ...rules,
  cost: () => 1,
  join: (last, next) => (last[0] === next[0] ? [last + next] : [last, next]),
};

/**
 * The tiles that a move slides, the nearest to the blank first; null if it is illegal.
 * @param {Position} position
 * @param {string} move
 */
export function movedTiles(position, move) {
  if (!/^([UDLR])\1*$/.test(move)) return null;
  const moved = [];
  let cell = position.tiles.indexOf(BLANK);
  for (const direction of move) {
    const next = neighbour(position, cell, OPPOSITE[direction]);
    if (next === null) return null;
    moved.push(position.tiles[next]);
    cell = next;
  }
  return moved;
}

/**
 * The move that slides a cell's tile, and all before it, towards the blank; "" if there is none.
 * @param {Position} position
 * @param {number} row
 * @param {number} col
 */
export function lineMove(position, row, col) {
  const [blankRow, blankCol] = spotOf(position, position.tiles.indexOf(BLANK));
  const [down, right] = [blankRow - row, blankCol - col];
  return down && right ? "" : directionOf(down, right).repeat(Math.abs(down + right));
}

/**
 * Two tiles whose swap would make a board solvable, or null if it is. Each move is one swap and one
 * step of the blank, so the swaps that sort a solvable board and the blank's steps home are both
 * even or both odd.
 * @param {Position} position
 */
export function mendingSwap(position) {
  const { tiles, goal } = position;
  const homes = tiles.map((tile) => goal.indexOf(tile));
  const inversions = homes.flatMap((home, cell) =>
    homes.slice(cell).filter((later) => later < home),
  );
  const steps = [tiles, goal].flatMap((list) => spotOf(position, list.indexOf(BLANK)));
  if (steps.reduce((sum, n) => sum + n, inversions.length) % 2 === 0) return null;
  const strays = tiles.filter((tile, cell) => tile !== BLANK && tile !== goal[cell]);
  return (strays.length > 1 ? strays : range(tiles.length)).slice(-2).sort((a, b) => a - b);
}
