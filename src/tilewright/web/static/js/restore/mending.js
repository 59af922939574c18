/**
 * Moves that mend much at once. They name pieces, not cells, and so mean the same under any spin.
 *
 * - "move 3 4 5 6" takes the block with pieces 3 and 4 at opposite corners, as far as from 5 to 6;
 * - "roll 5 6" shifts the whole picture that far, wrapping round;
 * - "flip 3" flips a piece left to right as it is shown, and "mirror" the whole picture.
 */

import { add, range, spotOf } from "../grid.js";
import { piecesIn } from "../jigsaw/rules.js";

/** @import { Size, Spot } from "../grid.js" */
/** @import { Draft } from "./rules.js" */

/**
 * Null if the move is none of these, or changes nothing.
 * @param {Draft} draft
 * @param {string} move
 * @returns {Draft | null}
 */
export function mended(draft, move) {
  if (move === "mirror") return mirrored(draft);
  if (!/^(flip|roll \d+|move( \d+){3}) \d+$/.test(move)) return null;
  const pieces = piecesIn(move);
  const cells = pieces.map((piece) => draft.layout.indexOf(piece));
  if (cells.includes(-1)) return null;
  if (move.startsWith("flip")) return flipped(draft, pieces);
  const [from, to] = cells.slice(-2);
  if (move.startsWith("roll")) return from === to ? null : rolled(draft, offsetOf(draft, from, to));
  const block = blockOf(draft, cells[0], cells[1]);
  return moved(draft, block, carriedBlock(draft, block, from, to));
}

/**
 * A draft as it is shown, with its spin carried out.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function spun(draft) {
  if (!draft.spin) return draft;
  const { rows, cols } = draft;
  const layout = range(cols).flatMap((col) =>
    range(rows).map((up) => draft.layout[(rows - 1 - up) * cols + col]),
  );
  const turns = draft.turns.map((turn) => (turn + 1) % 4);
  return spun({ ...draft, rows: cols, cols: rows, layout, turns, spin: draft.spin - 1 });
}

/**
 * The cells of the rectangle that has these two at opposite corners, in reading order.
 * @param {Size} size
 * @param {number} one
 * @param {number} other
 */
export function blockOf(size, one, other) {
  const [a, b] = [spotOf(size, one), spotOf(size, other)];
  return range(size.rows * size.cols).filter((cell) =>
    spotOf(size, cell).every((n, axis) => (n - a[axis]) * (n - b[axis]) <= 0),
  );
}

/**
 * Where a block comes to lie when it is carried from one cell to another. It stops at the border.
 * @param {Size} size
 * @param {number[]} block
 * @param {number} from
 * @param {number} to
 */
export function carriedBlock(size, block, from, to) {
  const [first, last] = [block[0], block[block.length - 1]].map((cell) => spotOf(size, cell));
  const [down, right] = offsetOf(size, from, to).map((wanted, axis) =>
    Math.max(-first[axis], Math.min(wanted, [size.rows, size.cols][axis] - 1 - last[axis])),
  );
  return block.map((cell) => cell + down * size.cols + right);
}

/**
 * The pieces that a block displaces go, in their order, to the cells that it leaves.
 * @param {Draft} draft
 * @param {number[]} block
 * @param {number[]} target
 */
function moved(draft, block, target) {
  const [before, after] = [new Set(block), new Set(target)];
  const sources = [...block, ...target.filter((cell) => !before.has(cell))];
  const places = [...target, ...block.filter((cell) => !after.has(cell))];
  const layout = [...draft.layout];
  sources.forEach((cell, index) => (layout[places[index]] = draft.layout[cell]));
  return block[0] === target[0] ? null : { ...draft, layout };
}

/**
 * @param {Draft} draft
 * @param {Spot} offset
 */
function rolled(draft, [down, right]) {
  const { rows, cols } = draft;
  return remapped(draft, ([row, col]) => [(row - down + rows) % rows, (col - right + cols) % cols]);
}

/** @param {Draft} draft */
function mirrored(draft) {
  const { rows, cols, spin, layout } = draft;
  /** @type {(spot: Spot) => Spot} */
  const opposite = ([row, col]) => (spin % 2 ? [rows - 1 - row, col] : [row, cols - 1 - col]);
  const owners = spin % 2 ? draft.owners?.toReversed() : draft.owners;
  return flipped({ ...remapped(draft, opposite), owners }, layout);
}

/**
 * A flip after some turns is the same as a flip before as many turns the other way.
 * @param {Draft} draft
 * @param {number[]} pieces
 */
function flipped(draft, pieces) {
  const [flips, turns] = [new Set(draft.flips), [...draft.turns]];
  for (const piece of pieces) {
    if (!flips.delete(piece)) flips.add(piece);
    turns[piece] = (4 - turns[piece] + 2 * draft.spin) % 4;
  }
  return { ...draft, turns, flips: [...flips] };
}

/**
 * @param {Draft} draft
 * @param {(spot: Spot) => Spot} sourceOf
 */
function remapped(draft, sourceOf) {
  const sources = draft.layout.map((_, cell) => sourceOf(spotOf(draft, cell)));
  return { ...draft, layout: sources.map(([row, col]) => draft.layout[row * draft.cols + col]) };
}

/**
 * @param {Size} size
 * @param {number} from
 * @param {number} to
 */
function offsetOf(size, from, to) {
  const [row, col] = spotOf(size, from);
  return add(spotOf(size, to), [-row, -col]);
}
