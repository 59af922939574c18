/**
 * A picture being restored. Beside a jigsaw's swaps and turns, its moves are:
 *
 * - "pin 3 4 5" pins those pieces, or frees them if all are pinned;
 * - "spin" turns the whole picture. Only the view turns: the layout stays in the solver's frame;
 * - "set {…}" takes over a solver's answer.
 *
 * Cells beyond the last real piece hold blank ones, which the server knows as -1.
 */

import { inRows, neighbour, range, spotOf } from "../grid.js";
import { inOrder, piecesIn, rearranged } from "../jigsaw/rules.js";

/** @import { Size } from "../grid.js" */
/** @import { Arrangement } from "../jigsaw/rules.js" */
/** @import { Rules } from "../session/session.js" */

/** @typedef {Arrangement & { doubts: number[][] }} Answer A doubt is a pair of touching pieces. */
/** @typedef {Answer & { count: number, oblong: boolean, pins: number[], spin: number }} Draft */

/** @type {Rules<Draft>} */
export const rules = {
  apply(draft, move) {
    if (move === "spin") return { ...draft, spin: (draft.spin + 1) % 4 };
    if (/^pin( \d+)+$/.test(move)) return repinned(draft, piecesIn(move));
    if (move.startsWith("set ")) return answered(draft, move.slice("set ".length));
    return rearranged(draft, move, draft.oblong ? 2 : 1);
  },
  isSolved: () => false,
  key: (draft) => JSON.stringify(draft),
};

/**
 * @param {Size & { count: number, piece: number[] }} pieces
 * @returns {Draft}
 */
export function firstDraft({ rows, cols, count, piece }) {
  const oblong = piece[0] !== piece[1];
  return { ...inOrder({ rows, cols }), count, oblong, doubts: [], pins: [], spin: 0 };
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
 * The seams that are still in doubt, each as a cell and its right or lower side.
 * Pinning both pieces settles a seam.
 * @param {Draft} draft
 */
export function doubtfulSeams(draft) {
  const pins = new Set(draft.pins);
  const open = draft.doubts.filter((pair) => !pair.every((piece) => pins.has(piece)));
  const pairs = new Set(open.flatMap(([a, b]) => [`${a},${b}`, `${b},${a}`]));
  return seams(draft).filter(({ pieces }) => pairs.has(pieces.join()));
}

/**
 * A solver's result, or a report of its progress, as an answer.
 * @param {any} record
 * @param {number} count How many real pieces there are.
 * @returns {Answer}
 */
export function fromSolver(record, count) {
  let nextBlank = count;
  /** @type {number[]} */
  const layout = record.layout.flat().map((/** @type {number} */ n) => (n < 0 ? nextBlank++ : n));
  const turnsByCell = record.turns.flat();
  const turns = Array(layout.length);
  layout.forEach((piece, cell) => (turns[piece] = turnsByCell[cell]));
  const size = { rows: record.layout.length, cols: record.layout[0].length };
  return { ...size, layout, turns, doubts: record.doubts ?? [] };
}

/**
 * A draft's layout and turns as the server takes them.
 * @param {Draft} draft
 */
export function forServer(draft) {
  const { layout, turns, count } = draft;
  return {
    layout: inRows(
      draft,
      layout.map((piece) => (piece < count ? piece : -1)),
    ),
    turns: inRows(
      draft,
      layout.map((piece) => turns[piece]),
    ),
  };
}

/**
 * Each pin as its piece, row, column and turns.
 * @param {Draft} draft
 */
export function pinsOf(draft) {
  const pins = new Set(draft.pins);
  return draft.layout.flatMap((piece, cell) =>
    pins.has(piece) ? [[piece, ...spotOf(draft, cell), draft.turns[piece]]] : [],
  );
}

/** @param {Arrangement} arrangement */
function seams(arrangement) {
  const { layout } = arrangement;
  return layout.flatMap((piece, cell) =>
    ["R", "D"].flatMap((side) => {
      const next = neighbour(arrangement, cell, side);
      return next === null ? [] : [{ cell, side, pieces: [piece, layout[next]] }];
    }),
  );
}

/**
 * @param {Draft} draft
 * @param {number[]} pieces
 */
function repinned(draft, pieces) {
  const real = pieces.filter((piece) => piece < draft.count);
  const pins = new Set(draft.pins);
  const freeing = real.every((piece) => pins.has(piece));
  for (const piece of real) pins[freeing ? "delete" : "add"](piece);
  return real.length ? { ...draft, pins: [...pins] } : null;
}

/**
 * @param {Draft} draft
 * @param {string} text An answer as JSON, perhaps from an imported file.
 */
function answered(draft, text) {
  try {
    const { rows, cols, layout, turns, doubts } = /** @type {Answer} */ (JSON.parse(text));
    const isSound =
      [rows, cols].every((side) => Number.isInteger(side) && side > 0) &&
      rows * cols === layout.length &&
      layout.length >= draft.count &&
      layout.toSorted((a, b) => a - b).every((piece, index) => piece === index) &&
      layout.every((piece) => range(4).includes(turns[piece])) &&
      doubts.every(Array.isArray);
    return isSound ? { ...draft, rows, cols, layout, turns, doubts } : null;
  } catch {
    return null;
  }
}
