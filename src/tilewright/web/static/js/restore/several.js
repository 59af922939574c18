/**
 * A draft of several pictures. Each of its rows has an *owner*, and a picture is whatever pieces lie
 * in its rows, so no move can put a piece outside them all. One that is *opened* is a draft of its
 * own, with its pieces numbered afresh. It carries the whole, to go back into when it is closed.
 */

import { range, spotOf } from "../grid.js";
import { fromTables, stacked, toTables } from "./answers.js";
import { spun } from "./mending.js";

/** @import { Tables } from "./answers.js" */
/** @import { Answer, Draft } from "./rules.js" */

/** @typedef {{ whole: Draft, owner: number, only: number[] }} Within `only` has the pieces' old numbers. */

/** The owner of the pieces that are in no picture. */
export const LEFT_OVER = -1;

/** @param {Answer} answer A picture also owns the empty row beneath it. */
export function ownersIn({ rows, parts }) {
  return (
    parts &&
    range(rows).map((row) => parts.findIndex(({ top, rows }) => row >= top && row <= top + rows))
  );
}

/**
 * Each picture's owner and pieces, in the order of their numbers, with what is left over last.
 * @param {Draft} draft
 */
export function picturesIn({ owners, layout, cols, count }) {
  if (!owners) return [];
  return [...range(Math.max(...owners) + 1), LEFT_OVER]
    .map((owner) => ({
      owner,
      only: layout
        .filter((piece, cell) => piece < count && owners[Math.floor(cell / cols)] === owner)
        .sort((a, b) => a - b),
    }))
    .filter(({ only }) => only.length);
}

/**
 * The least rectangle that holds some pieces. Its bottom and right lie just outside it.
 * @param {Draft} draft
 * @param {number[]} pieces
 */
export function boundsOf(draft, pieces) {
  const wanted = new Set(pieces);
  const spots = draft.layout.flatMap((piece, cell) =>
    wanted.has(piece) ? [spotOf(draft, cell)] : [],
  );
  const [rows, cols] = [0, 1].map((axis) => spots.map((spot) => spot[axis]));
  const [top, left] = [Math.min(...rows), Math.min(...cols)];
  return { top, left, bottom: Math.max(...rows) + 1, right: Math.max(...cols) + 1 };
}

/**
 * @param {Draft} whole
 * @param {number} owner
 * @returns {Draft | null}
 */
export function opened(whole, owner) {
  const { only } = picturesIn(whole).find((picture) => picture.owner === owner) ?? {};
  if (!only) return null;
  const numbers = new Map(only.map((piece, index) => [piece, index]));
  const renumber = (/** @type {number} */ piece) => numbers.get(piece) ?? -1;
  const { oblong, spin, verdict, doubts, drops } = whole;
  return {
    ...fromTables(renumbered(tablesOf(whole, only), renumber), only.length),
    count: only.length,
    oblong,
    spin,
    verdict,
    pins: whole.pins.map(renumber).filter((piece) => piece >= 0),
    doubts: doubts && doubts.map((pair) => pair.map(renumber)).filter((pair) => !pair.includes(-1)),
    drops: drops && only.map((piece) => drops[piece]),
    within: { whole, owner, only },
  };
}

/**
 * @param {Draft} part
 * @returns {Draft | null}
 */
export function closed(part) {
  if (!part.within) return null;
  const { whole, owner, only } = part.within;
  const renumber = (/** @type {number} */ piece) => only[piece] ?? -1;
  const mended = toTables(spun({ ...part, spin: (part.spin - whole.spin + 4) % 4 }));
  const pictures = picturesIn(whole);
  const blocks = pictures.map((picture) =>
    picture.owner === owner ? renumbered(mended, renumber) : tablesOf(whole, picture.only),
  );
  const leftOver = pictures.at(-1)?.owner === LEFT_OVER ? blocks.pop() : undefined;
  const answer = stacked(blocks, leftOver, whole.count);
  const inside = new Set(only);
  const isOutside = (/** @type {number} */ piece) => !inside.has(piece);
  const dropOf = (/** @type {number} */ piece) =>
    (isOutside(piece) ? whole.drops?.[piece] : part.drops?.[only.indexOf(piece)]) ?? 0;
  return {
    ...whole,
    ...answer,
    owners: ownersIn(answer),
    pins: [...whole.pins.filter(isOutside), ...part.pins.map(renumber)],
    doubts: [
      ...(whole.doubts ?? []).filter((pair) => pair.every(isOutside)),
      ...(part.doubts ?? []).map((pair) => pair.map(renumber)),
    ],
    drops: (whole.drops ?? part.drops) && range(whole.count).map(dropOf),
    verdict: part.verdict?.sure ? whole.verdict : part.verdict,
  };
}

/**
 * @param {Draft} draft
 * @param {number[]} pieces
 * @returns {Tables}
 */
function tablesOf(draft, pieces) {
  const { top, left, bottom, right } = boundsOf(draft, pieces);
  /** @type {<Value>(table: Value[][]) => Value[][]} */
  const cut = (table) => table.slice(top, bottom).map((row) => row.slice(left, right));
  const { layout, turns, mirrored } = toTables(draft);
  return { layout: cut(layout), turns: cut(turns), mirrored: cut(mirrored) };
}

/**
 * @param {Tables} tables
 * @param {(piece: number) => number} renumber
 */
function renumbered(tables, renumber) {
  return { ...tables, layout: tables.layout.map((row) => row.map(renumber)) };
}
