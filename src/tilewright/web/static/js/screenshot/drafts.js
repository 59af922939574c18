/** The board that a reading comes to after a person's corrections. It knows no screen. */

import { cellAt, range } from "../grid.js";
import { drafting } from "../klotski/drafting.js";
import { unnamed } from "../klotski/names.js";
import { BLANK } from "../sliding/rules.js";
import { mendsOn, orderOf, placedCells, renumbered } from "./rules.js";

/** @import { Size } from "../grid.js" */
/** @import { Position as Blocks } from "../klotski/rules.js" */
/** @import { Position as Tiles } from "../sliding/rules.js" */
/** @import { Answer, Reading } from "./reading.js" */
/** @import { Corrections } from "./rules.js" */

/**
 * @typedef {object} Common
 * @property {Reading} reading
 * @property {boolean} isCorrected
 * @property {number[]} doubtful The cells that are in doubt, and that no correction has settled.
 */

/** @typedef {Common & { kind: "numbers" | "picture", position: Tiles }} TileDraft */
/** @typedef {Common & { kind: "klotski" | "rush", position: Blocks }} BlockDraft */
/** @typedef {TileDraft | BlockDraft} Draft */

/** @type {Record<string, (size: Size) => number[]>} Where the tiles of numbered games end. */
export const GOALS = {
  last: ({ rows, cols }) => [...range(rows * cols).slice(1), BLANK],
  first: ({ rows, cols }) => range(rows * cols),
  snail(size) {
    const goal = Array(size.rows * size.cols).fill(BLANK);
    let [row, col, down, right] = [0, 0, 0, 1];
    for (const tile of range(goal.length).slice(1)) {
      goal[row * size.cols + col] = tile;
      if (goal[cellAt(size, row + down, col + right) ?? 0]) [down, right] = [right, -down];
      [row, col] = [row + down, col + right];
    }
    return goal;
  },
};

/**
 * Null if nothing was read, and the kind is not one that can be filled in by hand.
 * @param {Answer} answer
 * @param {Corrections} corrections
 * @returns {Draft | null}
 */
export function draftOf(answer, corrections) {
  const reading = answer.reading ?? blankReading(answer, corrections);
  if (!reading) return null;
  if (reading.kind === "picture") return ofPicture(reading, corrections);
  const mends = mendsOn(reading.kind, reading.position ?? reading.board, corrections);
  const edits = mends.flatMap((mend) => mend.edits);
  const settled = mends.flatMap((mend) => mend.cells);
  const draft = reading.position ? ofBlocks(reading, edits) : ofNumbers(reading, edits);
  return { ...draft, doubtful: draft.doubtful.filter((cell) => !settled.includes(cell)) };
}

/**
 * The size to draw where nothing was read.
 * @param {Answer} answer
 * @param {Corrections} corrections
 * @returns {Size}
 */
export function likelySize({ refusal }, { known }) {
  const usual = known.kind === "rush" ? [6, 6] : [known.kind === "klotski" ? 5 : 4, 4];
  const { rows = usual[0], cols = usual[1] } = { ...refusal?.values, ...known };
  return { rows, cols };
}

/** @type {(draft: Draft) => draft is TileDraft} */
export function hasTiles(draft) {
  return "tiles" in draft.position;
}

/**
 * A tile's number as the picture has it. The library raises those that count from 0.
 * @param {Draft} draft
 * @param {number} tile
 */
export function asShown({ reading }, tile) {
  return tile - Number(reading.advice?.some(({ code }) => code === "counted_from_zero") ?? false);
}

/**
 * The cell of the reading's picture that shows the tile in a cell of the board.
 * @param {TileDraft} draft
 * @param {number} cell
 */
export function faceOf({ reading: { board } }, cell) {
  return board.goal.indexOf(board.tiles[cell]);
}

/**
 * @param {Reading} reading
 * @param {Corrections} corrections
 * @returns {TileDraft}
 */
function ofPicture(reading, corrections) {
  const { board, doubtful = [] } = reading;
  const order = orderOf(board, corrections);
  const placed = placedCells(board, corrections);
  return {
    kind: "picture",
    reading,
    position: renumbered(board, order),
    isCorrected: `${order}` !== `${board.goal}`,
    doubtful: doubtful.map((tile) => board.tiles.indexOf(tile)).filter((n) => !placed.includes(n)),
  };
}

/**
 * @param {Reading} reading
 * @param {string[]} edits "write 5 12" gives a cell a number, whose old cell takes this one's; and
 *   "goal first" names one of `GOALS`.
 * @returns {TileDraft}
 */
function ofNumbers(reading, edits) {
  const { board, doubtful = [] } = reading;
  let { rows, cols, tiles, goal } = board;
  for (const [verb, one, other] of edits.map((edit) => edit.split(" "))) {
    if (verb === "goal") goal = GOALS[one](board);
    else tiles = tiles.with(tiles.indexOf(+other), tiles[+one]).with(+one, +other);
  }
  return {
    kind: "numbers",
    reading,
    position: { rows, cols, tiles, goal },
    isCorrected: `${[tiles, goal]}` !== `${[board.tiles, board.goal]}`,
    doubtful: doubtful.map((tile) => board.tiles.indexOf(tile)),
  };
}

/**
 * @param {Reading} reading
 * @param {string[]} edits The editor's. Those that do not fit this reading are passed over.
 * @returns {BlockDraft}
 */
function ofBlocks(reading, edits) {
  const start = unnamed(/** @type {Blocks} */ (reading.position));
  return {
    kind: start.rails ? "rush" : "klotski",
    reading,
    position: edits.reduce((position, edit) => drafting.apply(position, edit) ?? position, start),
    isCorrected: edits.length > 0,
    doubtful: (reading.doubtful ?? []).map(([row, col]) => row * start.cols + col),
  };
}

/**
 * A board to fill in by hand, on a picture that could not be read.
 * @param {Answer} answer
 * @param {Corrections} corrections
 * @returns {Reading | null}
 */
function blankReading(answer, corrections) {
  const { kind } = corrections.known;
  if (!answer.unread || typeof kind !== "string" || kind === "picture") return null;
  const size = likelySize(answer, corrections);
  const tiles = GOALS.last(size);
  const common = { ...answer.unread, kind, sure: false, board: { ...size, tiles, goal: tiles } };
  if (kind === "numbers") return { ...common, doubtful: tiles };
  const empty = { pieces: [], walls: [], gates: [], joined: [] };
  return { ...common, position: { ...size, ...empty, rails: kind === "rush" } };
}
