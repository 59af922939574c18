/**
 * A picture being restored. Beside a jigsaw's swaps and turns, its moves are:
 *
 * - "pin 3 4 5" pins those pieces, or frees them if all are pinned;
 * - "spin" turns the whole picture. Only the view turns: the layout stays in the solver's frame;
 * - "flip 3", "mirror", "roll 3 4" and "move 3 4 5 6", which are in `mending.js`;
 * - "open 1" goes into one of several pictures, and "close" back to all, which are in `several.js`;
 * - "set {…}" takes over a solver's answer. One with flips, drops or parts says "lay" instead, so
 *   that a release which knows none of those refuses it. The answers of one `run` replace each other.
 *
 * Cells beyond the last real piece hold blank ones, which the server knows as -1.
 */

import { neighbour, range, spotOf } from "../grid.js";
import { inOrder, piecesIn, rearranged } from "../jigsaw/rules.js";
import { mended } from "./mending.js";
import { closed, opened, ownersIn } from "./several.js";

/** @import { Size } from "../grid.js" */
/** @import { Advice } from "../i18n/index.js" */
/** @import { Arrangement } from "../jigsaw/rules.js" */
/** @import { Rules } from "../session/session.js" */
/** @import { Within } from "./several.js" */

/** @typedef {{ sure: boolean, confidence: number, seconds: number, advice: Advice[] }} Verdict */

/**
 * @typedef {object} Findings
 * @property {number[][] | null} doubts Pairs of touching pieces; null if no solve has judged them.
 * @property {number[]} [flips] The pieces that are flipped left to right, before their turns.
 * @property {number[]} [drops] How many pixels lower each scanned strip is drawn.
 * @property {(Size & { top: number })[]} [parts] Where each of several pictures was laid.
 * @property {Verdict} [verdict] It holds until the layout is changed by hand.
 */

/** @typedef {Arrangement & Findings} Answer */
/** @typedef {Answer & { count: number, oblong: boolean, pins: number[], spin: number } & Several} Draft */
/** @typedef {{ owners?: number[], within?: Within }} Several */

/** @type {Rules<Draft>} */
export const rules = {
  apply(draft, move) {
    // One of several pictures must go back into cells of the same shape as the others'.
    const quarters = draft.within && draft.oblong ? 2 : 1;
    if (move === "spin") return { ...draft, spin: (draft.spin + quarters) % 4 };
    if (move === "close") return closed(draft);
    if (/^open -?\d+$/.test(move)) return opened(draft, piecesIn(move)[0]);
    if (/^pin( \d+)+$/.test(move)) return repinned(draft, piecesIn(move));
    if (/^(set|lay) /.test(move)) return answered(draft, move.slice("set ".length));
    const changed = mended(draft, move) ?? rearranged(draft, move, draft.oblong ? 2 : 1);
    return changed && { ...changed, verdict: move === "mirror" ? draft.verdict : undefined };
  },
  isSolved: () => false,
  key: (draft) => JSON.stringify(draft),
  join(last, next) {
    if (last.startsWith("open") && next === "close") return [];
    return runOf(next) && runOf(next) === runOf(last) ? [next] : [last, next];
  },
};

/**
 * @param {Answer} answer
 * @param {string} [run] The solve that it comes from.
 */
export function moveFor(answer, run) {
  const verb = answer.flips?.length || answer.drops || answer.parts ? "lay" : "set";
  const judgement = { doubts: answer.doubts ?? [], judged: answer.doubts !== null };
  return `${verb} ${JSON.stringify({ run, ...answer, ...judgement })}`;
}

/** @param {string} move */
export function runOf(move) {
  return move.match(/^\w+ {"run":"([^"]+)"/)?.[1];
}

/**
 * @param {Size & { count: number, piece: number[] }} pieces
 * @returns {Draft}
 */
export function firstDraft({ rows, cols, count, piece }) {
  const oblong = piece[0] !== piece[1];
  return { ...inOrder({ rows, cols }), count, oblong, doubts: null, pins: [], spin: 0 };
}

/**
 * The seams that are still in doubt, each as a cell and its right or lower side.
 * Pinning both pieces settles a seam.
 * @param {Draft} draft
 */
export function doubtfulSeams(draft) {
  const pins = new Set(draft.pins);
  const open = (draft.doubts ?? []).filter((pair) => !pair.every((piece) => pins.has(piece)));
  const pairs = new Set(open.flatMap(([a, b]) => [`${a},${b}`, `${b},${a}`]));
  return seams(draft).filter(({ pieces }) => pairs.has(pieces.join()));
}

/**
 * Each pin as its piece, row, column, turns and whether it is flipped.
 * @param {Draft} draft
 */
export function pinsOf(draft) {
  const pins = new Set(draft.pins);
  const flips = new Set(draft.flips);
  return draft.layout.flatMap((piece, cell) =>
    pins.has(piece) ? [[piece, ...spotOf(draft, cell), draft.turns[piece], flips.has(piece)]] : [],
  );
}

/** @param {Arrangement} arrangement */
export function seams(arrangement) {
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
    /** @type {Required<Answer> & { doubts: number[][], judged?: boolean }} */
    const answer = JSON.parse(text);
    const { rows, cols, layout, turns, doubts, flips, drops, parts, verdict } = answer;
    const isSound =
      [rows, cols].every((side) => Number.isInteger(side) && side > 0) &&
      rows * cols === layout.length &&
      layout.length >= draft.count &&
      layout.toSorted((a, b) => a - b).every((piece, index) => piece === index) &&
      layout.every((piece) => range(4).includes(turns[piece])) &&
      doubts.every(Array.isArray) &&
      [flips, drops].every((list = []) => list.every(Number.isInteger)) &&
      (parts ?? []).every(
        (part) => part.top >= 0 && part.top + part.rows <= rows && part.cols <= cols,
      ) &&
      (!verdict || verdict.advice.every(({ code }) => typeof code === "string"));
    const found = {
      doubts: (answer.judged ?? doubts.length) ? doubts : null,
      flips,
      drops,
      parts,
      verdict,
    };
    const owners = ownersIn(answer);
    return isSound ? { ...draft, rows, cols, layout, turns, owners, ...found } : null;
  } catch {
    return null;
  }
}
