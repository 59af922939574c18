/** Changes to a board in the editor. Each gives a new position, or null if it cannot be made. */

import { add, cellAt, isSameSpot, range, STEPS } from "../grid.js";
import { cellsOf, pieceAt, sizeOf } from "./rules.js";

/** @import { Size, Spot } from "../grid.js" */
/** @import { Piece, Position } from "./rules.js" */

const LABELS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz123456789αβγδε"];

/**
 * Put down a rectangular piece so that it covers a cell, with its corner there if it fits.
 * The first 2x2 piece on a board without a goal gets the usual one, at the bottom centre.
 * @param {Position} position
 * @param {Spot} spot
 * @param {Size} size
 */
export function stamp(position, spot, { rows, cols }) {
  const shape = range(rows).flatMap((row) =>
    range(cols).map((col) => /** @type {Spot} */ ([row, col])),
  );
  const label = LABELS.find((free) => position.pieces.every((piece) => piece.label !== free));
  const isHero = rows === 2 && cols === 2 && position.pieces.every(({ goal }) => !goal);
  /** @type {Spot | null} */
  const goal = isHero ? [position.rows - 2, Math.floor(position.cols / 2) - 1] : null;
  const corners = shape.map(([down, right]) => add(spot, [-down, -right]));
  const corner = corners.find((corner) => fits(position, cellsOf({ corner, shape })));
  return label && corner ? plus(position, { label, names: null, corner, shape, goal }) : null;
}

/**
 * @param {Position} position
 * @param {Spot} spot
 */
export function buildWall(position, spot) {
  return { ...position, walls: [...position.walls, spot] };
}

/**
 * Take away the piece or wall on a cell, or else the gate.
 * @param {Position} position
 * @param {Spot} spot
 */
export function erase(position, spot) {
  const gates = position.gates.filter((gate) => !isSameSpot(gate, spot));
  if (fits(position, [spot]))
    return gates.length < position.gates.length ? { ...position, gates } : null;
  const index = pieceAt(position, spot);
  const pieces = position.pieces.filter((_, other) => other !== index);
  return { ...position, pieces, walls: position.walls.filter((wall) => !isSameSpot(wall, spot)) };
}

/**
 * Lift a piece by one of its cells and put it down elsewhere.
 * @param {Position} position
 * @param {Spot} from
 * @param {Spot} to
 */
export function carry(position, from, to) {
  const piece = carried(position, from, to);
  const rest = erase(position, from);
  return piece && rest && fits(rest, cellsOf(piece)) ? plus(rest, piece) : null;
}

/**
 * Make the board's one goal a place where the piece on one cell would cover another: the place that
 * it would be carried to if that is on the floor, or else the nearest that is.
 * @param {Position} position
 * @param {Spot} from
 * @param {Spot} to
 */
export function aim(position, from, to) {
  const hero = carried(position, from, to);
  if (!hero) return null;
  const { shape, corner: wanted } = hero;
  const distance = (/** @type {Spot} */ [row, col]) => Math.hypot(row - wanted[0], col - wanted[1]);
  const goal = shape
    .map(([down, right]) => add(to, [-down, -right]))
    .sort((a, b) => distance(a) - distance(b))
    .find((corner) => fits({ ...position, pieces: [] }, cellsOf({ corner, shape })));
  if (!goal) return null;
  const goalFor = (/** @type {Piece} */ { label }) => (label === hero.label ? goal : null);
  return {
    ...position,
    pieces: position.pieces.map((piece) => ({ ...piece, goal: goalFor(piece) })),
  };
}

/**
 * What is wrong with a board's goal, if anything.
 * @param {Position} position
 */
export function goalFault(position) {
  const cells = position.pieces.flatMap(({ goal, shape }) =>
    goal ? cellsOf({ corner: goal, shape }) : [],
  );
  if (!cells.length) return "noGoal";
  if (cells.some((spot) => cellAt(position, ...spot) === null)) return "goalOutside";
  return fits({ ...position, pieces: [] }, cells) ? null : "goalOnWall";
}

/**
 * Make one piece of two that touch. A goal stays where it was, as far as the new shape allows.
 * @param {Position} position
 * @param {Spot} from
 * @param {Spot} to
 */
export function fuse(position, from, to) {
  const [one, other] = [from, to].map((spot) => position.pieces[pieceAt(position, spot)]);
  if (!one || !other || one === other) return null;
  const around = cellsOf(one).flatMap((cell) =>
    Object.values(STEPS).map((step) => add(cell, step)),
  );
  if (!around.some((spot) => position.pieces[pieceAt(position, spot)] === other)) return null;
  const { corner, shape } = pieceOn([one, other].flatMap(cellsOf));
  const pieces = position.pieces.filter((piece) => piece !== one && piece !== other);
  const hero = [one, other].find((piece) => piece.goal);
  const { rows, cols } = sizeOf({ shape });
  /** @type {Spot | null} */
  let goal = null;
  if (hero?.goal) {
    const [row, col] = add(hero.goal, add(corner, [-hero.corner[0], -hero.corner[1]]));
    goal = [within(row, position.rows - rows), within(col, position.cols - cols)];
  }
  return plus({ ...position, pieces }, { label: one.label, names: null, corner, shape, goal });
}

/**
 * A board from elsewhere with nothing but what the editor works on, and a label for each piece.
 * @param {Position} position
 * @returns {Position}
 */
export function editable({ rows, cols, walls, gates, rails, joined, pieces }) {
  const isDistinct = new Set(pieces.map(({ label }) => label)).size === pieces.length;
  const labels = pieces.map(({ label }, index) => (isDistinct ? label : LABELS[index]));
  return {
    rows,
    cols,
    walls,
    gates,
    rails,
    pieces: pieces.map((piece, index) => ({ ...piece, label: labels[index] })),
    joined: labels.filter((_, index) => joined.includes(pieces[index].label)),
  };
}

/**
 * The corner and shape of a piece that covers some cells.
 * @param {Spot[]} cells
 */
export function pieceOn(cells) {
  const inOrder = cells.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  /** @type {Spot} */
  const corner = [inOrder[0][0], Math.min(...cells.map(([, col]) => col))];
  return { corner, shape: inOrder.map((cell) => add(cell, [-corner[0], -corner[1]])) };
}

/**
 * The board at another size. What no longer fits goes, and a goal at the bottom stays there.
 * @param {Position} position
 * @param {Size} size
 * @returns {Position}
 */
export function resize(position, size) {
  const inside = (/** @type {Spot} */ spot) => cellAt(size, ...spot) !== null;
  const pieces = position.pieces
    .filter((piece) => cellsOf(piece).every(inside))
    .map((piece) => {
      if (!piece.goal) return piece;
      const { rows, cols } = sizeOf(piece);
      const [row, col] = piece.goal;
      const atBottom = row + rows >= Math.min(position.rows, size.rows);
      /** @type {Spot} */
      const goal = [atBottom ? size.rows - rows : row, Math.min(col, size.cols - cols)];
      return { ...piece, goal };
    });
  return {
    ...position,
    ...size,
    pieces,
    walls: position.walls.filter(inside),
    gates: position.gates.filter(inside),
  };
}

/**
 * @param {Position} position
 * @param {Spot} from
 * @param {Spot} to
 */
function carried(position, from, to) {
  const piece = position.pieces[pieceAt(position, from)];
  return piece ? { ...piece, corner: add(piece.corner, add(to, [-from[0], -from[1]])) } : null;
}

/**
 * @param {Position} position
 * @param {Spot[]} cells
 */
function fits(position, cells) {
  const taken = new Set([...position.pieces.flatMap(cellsOf), ...position.walls].map(String));
  return cells.every((spot) => cellAt(position, ...spot) !== null && !taken.has(`${spot}`));
}

/**
 * @param {Position} position
 * @param {Piece} piece
 */
function plus(position, piece) {
  return { ...position, pieces: [...position.pieces, piece] };
}

/**
 * @param {number} value
 * @param {number} most
 */
function within(value, most) {
  return Math.max(0, Math.min(most, value));
}
