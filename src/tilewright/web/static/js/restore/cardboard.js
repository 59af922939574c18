/** A cardboard jigsaw, as the server found it in photographs, and what follows from a layout. */

import { neighbour, range, spotOf, STEPS } from "../grid.js";
import { penFor } from "../pictures/canvas.js";
import { seams } from "./rules.js";

/** @import { Arrangement } from "../jigsaw/rules.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Draft } from "./rules.js" */

/** @typedef {number[][]} Curve Points in a photograph's own pixels. */
/** @typedef {{ name: string, size: number[], preview: string, unread: Curve[] }} Photograph */

/**
 * @typedef {object} Table
 * @property {Photograph[]} photographs
 * @property {number[]} shot_in Each piece's photograph.
 * @property {Curve[][]} sides Each piece's four, clockwise from the one that is up in the atlas.
 * @property {{ image: HTMLImageElement, cols: number, side: number, margin: number }} cutouts
 */

const LEAST_SHARE_OF_A_WHOLE = 0.7; // Of the cells. Groups that are drawn apart fill fewer.
const LONGEST_CANVAS = 2400;

/**
 * The pieces in an order to lay them: round the border, and then each beside an earlier one.
 * @param {Draft} view
 */
export function assemblyOrder(view) {
  const { rows, cols, layout, count } = view;
  const isPiece = (/** @type {number} */ cell) => layout[cell] < count;
  const border = [
    ...range(cols),
    ...range(rows).map((row) => row * cols + cols - 1),
    ...range(cols).map((col) => rows * cols - 1 - col),
    ...range(rows).map((row) => (rows - 1 - row) * cols),
  ];
  /** @type {Set<number>[]} */
  const [laid, beside] = [new Set(), new Set()];
  /** @param {number} cell */
  function lay(cell) {
    laid.add(cell);
    beside.delete(cell);
    for (const way of Object.keys(STEPS)) {
      const next = neighbour(view, cell, way);
      if (next !== null && isPiece(next) && !laid.has(next)) beside.add(next);
    }
  }
  if (isWhole(view)) border.filter(isPiece).forEach(lay);
  const cells = range(rows * cols).filter(isPiece);
  for (const first of cells)
    while (!laid.has(first)) lay(beside.size ? Math.min(...beside) : first);
  return [...laid].map((cell) => layout[cell]);
}

/** @param {Draft} draft Whether its empty cells are missing pieces, and not room between groups. */
export function isWhole({ count, layout }) {
  return count >= LEAST_SHARE_OF_A_WHOLE * layout.length;
}

/**
 * The pairs of pieces that meet where the solver did not join them, or was in doubt.
 * @param {Session<Draft>} session
 */
export function looseSeams({ state, history: { moves, played } }) {
  const answer = moves.slice(0, played).findLast((move) => /^(set|lay) /.test(move));
  /** @type {(arrangement: Arrangement, seam: { side: string, pieces: number[] }) => string} */
  const keyOf = ({ turns }, { side, pieces }) => `${side} ${pieces} ${pieces.map((n) => turns[n])}`;
  const solved = answer && state.doubts ? JSON.parse(answer.slice("set ".length)) : null;
  const joined = new Set(solved ? seams(solved).map((seam) => keyOf(solved, seam)) : []);
  const loose = seams(state).filter((seam) => !joined.has(keyOf(state, seam)));
  return [...loose.map(({ pieces }) => pieces), ...(state.doubts ?? [])].filter((pair) =>
    pair.every((piece) => piece < state.count),
  );
}

/**
 * Draw the pieces with their tabs.
 * @param {HTMLCanvasElement} canvas
 * @param {Table} table
 * @param {Draft} view
 * @returns {number[]} A cell's width and height on the canvas.
 */
export function paintPieces(canvas, { sides, cutouts }, view) {
  const { image, cols, side, margin } = cutouts;
  const pitch = side + 2 * margin;
  const ratios = sides.map((own, piece) => {
    const [[x, y], right, , below] = cornersOf(own, view.turns[piece]);
    return Math.hypot(below[0] - x, below[1] - y) / Math.hypot(right[0] - x, right[1] - y);
  });
  const tallness = ratios.sort((a, b) => a - b)[ratios.length >> 1];
  const across = Math.min(side, LONGEST_CANVAS / Math.max(view.cols, view.rows * tallness));
  const down = across * tallness;
  [canvas.width, canvas.height] = [view.cols * across, view.rows * down].map(Math.round);
  const pen = penFor(canvas);
  view.layout.forEach((piece, cell) => {
    if (piece >= view.count) return;
    const [row, col] = spotOf(view, cell);
    const [left, top] = [(piece % cols) * pitch, Math.floor(piece / cols) * pitch];
    pen.setTransform(across / side, 0, 0, down / side, (col + 0.5) * across, (row + 0.5) * down);
    pen.rotate((view.turns[piece] * Math.PI) / 2);
    pen.drawImage(image, left, top, pitch, pitch, -pitch / 2, -pitch / 2, pitch, pitch);
  });
  return [across, down];
}

/**
 * A piece's corners in its photograph, clockwise from the one that its turns bring to the top left.
 * @param {Curve[]} sides
 * @param {number} turns
 */
export function cornersOf(sides, turns) {
  return range(4).map((corner) => sides[(corner + 4 - turns) % 4][0]);
}
