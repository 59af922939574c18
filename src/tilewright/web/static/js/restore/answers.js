/** A layout as the server's tables and as an answer, and the way from each to the other. */

import { inRows, range } from "../grid.js";
import { adviceIn } from "../i18n/index.js";

/** @import { Answer, Draft } from "./rules.js" */

/** @typedef {{ layout: number[][], turns: number[][], mirrored?: boolean[][] }} Tables */

/**
 * A finished solve as an answer.
 * @param {any} result
 * @param {number} count How many real pieces there are.
 * @returns {Answer}
 */
export function fromResult(result, count) {
  const { sure, confidence, seconds, doubts, drops, pictures = [], left_out = [] } = result;
  const verdict = { sure, confidence, seconds, advice: adviceIn(result) };
  const found = { doubts, verdict, drops: drops ?? undefined };
  if (pictures.length < 2 && !left_out.length) return { ...fromTables(result, count), ...found };
  const cols = Math.max(...pictures.map((/** @type {Tables} */ { layout }) => layout[0].length));
  const layout = inRows({ rows: Math.ceil(left_out.length / cols), cols }, left_out);
  return { ...stacked(pictures, { layout, turns: [] }, count), ...found };
}

/**
 * Several pictures as one answer. They lie one under another, above the pieces that are in none.
 * @param {Tables[]} pictures
 * @param {Tables | undefined} leftOver
 * @param {number} count
 * @returns {Answer}
 */
export function stacked(pictures, leftOver, count) {
  const blocks = leftOver?.layout.length ? [...pictures, leftOver] : pictures;
  const cols = range(Math.max(...blocks.map(({ layout }) => layout[0].length)));
  /** @type {Required<Tables>} */
  const all = { layout: [], turns: [], mirrored: [] };
  const parts = blocks.map(({ layout, turns, mirrored }) => {
    const spacing = all.layout.length ? [-1] : [];
    const top = all.layout.length + spacing.length;
    for (const row of [...spacing, ...range(layout.length)]) {
      all.layout.push(cols.map((col) => layout[row]?.[col] ?? -1));
      all.turns.push(cols.map((col) => turns[row]?.[col] ?? 0));
      all.mirrored.push(cols.map((col) => mirrored?.[row]?.[col] ?? false));
    }
    return { top, rows: layout.length, cols: layout[0].length };
  });
  return { ...fromTables(all, count), parts: parts.slice(0, pictures.length) };
}

/**
 * @param {Tables} tables
 * @param {number} count
 * @returns {Answer}
 */
export function fromTables(tables, count) {
  let nextBlank = count;
  const layout = tables.layout.flat().map((piece) => (piece < 0 ? nextBlank++ : piece));
  const [turnsByCell, flipsByCell] = [tables.turns.flat(), tables.mirrored?.flat() ?? []];
  const turns = Array(layout.length);
  layout.forEach((piece, cell) => (turns[piece] = turnsByCell[cell]));
  const size = { rows: tables.layout.length, cols: tables.layout[0].length };
  return {
    ...size,
    layout,
    turns,
    flips: layout.filter((_, cell) => flipsByCell[cell]),
    doubts: null,
  };
}

/**
 * @param {Draft} draft
 * @returns {Required<Tables>}
 */
export function toTables(draft) {
  const { layout, turns, count } = draft;
  const flips = new Set(draft.flips);
  /** @type {<Value>(of: (piece: number) => Value) => Value[][]} */
  const table = (of) => inRows(draft, layout.map(of));
  return {
    layout: table((piece) => (piece < count ? piece : -1)),
    turns: table((piece) => (piece < count ? turns[piece] : 0)),
    mirrored: table((piece) => flips.has(piece)),
  };
}
