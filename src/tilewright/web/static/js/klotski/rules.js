/**
 * Klotski's rules. A piece's `shape` is its cells, counted from its `corner`. A move such as
 * "3,1:DR" takes the piece whose first cell is row 3, column 1 along a path, here down and right.
 */

import { add, cellAt, isSameSpot, STEPS } from "../grid.js";

/** @import { Spot } from "../grid.js" */
/** @import { Language } from "../i18n/index.js" */
/** @import { Rules } from "../session/session.js" */

/**
 * @typedef {object} Piece
 * @property {string} label
 * @property {Record<Language, string> | null} names Traditional ones, if it has them.
 * @property {Spot} corner
 * @property {Spot[]} shape In reading order.
 * @property {Spot | null} goal Where its corner must end.
 * @property {Spot[]} [shared_goals] Corners that it and its look-alikes must fill between them.
 */

/**
 * @typedef {object} Position
 * @property {number} rows
 * @property {number} cols
 * @property {Piece[]} pieces
 * @property {Spot[]} walls
 * @property {Spot[]} gates
 * @property {boolean} rails Whether pieces keep to their long axis.
 * @property {string[]} joined Labels of pieces whose cells do not all touch.
 * @property {unknown[] | null} [goal_rows] The goal as the library writes it, if that is a grid.
 */

/** @type {Rules<Position>} */
export const rules = {
  apply(position, move) {
    const { index, path } = readMove(position, move);
    if (index < 0) return null;
    const piece = position.pieces[index];
    const step = stepper(position, index);
    /** @type {Spot | null} */
    let corner = piece.corner;
    for (const direction of path) corner &&= step(corner, direction);
    return corner && { ...position, pieces: position.pieces.with(index, { ...piece, corner }) };
  },
  isSolved: ({ pieces }) =>
    pieces.every((piece) =>
      goalsOf(piece).every((goal) =>
        pieces.some((other) => isSameSpot(other.corner, goal) && kindOf(other) === kindOf(piece)),
      ),
    ),
  key: ({ pieces }) => pieces.map(({ corner }) => corner).join(" "),

  /** By tradition, one piece makes one move however far it goes before another is touched. */
  join(last, next) {
    const [start, path] = last.split(":");
    const [nextStart, nextPath] = next.split(":");
    if (travel(start, path) !== nextStart) return [last, next];
    return travel(nextStart, nextPath) === start ? [] : [last + nextPath];
  },
  sequels(position, last) {
    const [start, path] = last.split(":");
    const here = travel(start, path);
    const routes = [...reach(position, readMove(position, `${here}:${path}`).index).values()];
    return routes.slice(1).map((route) => `${here}:${route.path}`);
  },
};

/** @param {Piece} piece Only one that has some may enter a gate. */
export function goalsOf({ goal, shared_goals = [] }) {
  return goal ? [goal] : shared_goals;
}

/** @param {Piece} piece Equal for pieces that may change places. */
export function kindOf(piece) {
  return `${piece.shape} ${goalsOf(piece)}`;
}

/**
 * Which piece a move takes, or -1 if none, and along what path.
 * @param {Position} position
 * @param {string} move
 */
export function readMove({ pieces }, move) {
  const [, start, path = ""] = move.match(/^(\d+,\d+):([UDLR]+)$/) ?? [];
  return { index: pieces.findIndex((piece) => `${cellsOf(piece)[0]}` === start), path };
}

/**
 * @param {Piece} piece
 * @param {string} path
 */
export function writeMove(piece, path) {
  return `${cellsOf(piece)[0]}:${path}`;
}

/**
 * The library's moves as ours.
 * @param {{ from: Spot, path: string }[]} moves
 */
export function fromLibrary(moves) {
  return moves.map(({ from, path }) => `${from}:${path}`);
}

/**
 * Every corner that a piece can reach, with a shortest path there, keyed by "row,col".
 * @param {Position} position
 * @param {number} index
 */
export function reach(position, index) {
  const step = stepper(position, index);
  const { corner } = position.pieces[index];
  const routes = new Map([[`${corner}`, { corner, path: "" }]]);
  for (const route of routes.values()) {
    for (const direction of Object.keys(STEPS)) {
      const next = step(route.corner, direction);
      if (!next || routes.has(`${next}`)) continue;
      routes.set(`${next}`, { corner: next, path: route.path + direction });
    }
  }
  return routes;
}

/**
 * The index of the piece on a cell, or -1.
 * @param {Position} position
 * @param {Spot} spot
 */
export function pieceAt({ pieces }, spot) {
  return pieces.findIndex((piece) => cellsOf(piece).some((cell) => isSameSpot(cell, spot)));
}

/** @param {Pick<Piece, "corner" | "shape">} piece */
export function cellsOf({ corner, shape }) {
  return shape.map((offset) => add(corner, offset));
}

/** @param {Pick<Piece, "shape">} piece */
export function sizeOf({ shape }) {
  const [rows, cols] = [0, 1].map((axis) => 1 + Math.max(...shape.map((spot) => spot[axis])));
  return { rows, cols };
}

/**
 * A position in the library's JSON form. Numbering the labels keeps touching namesakes apart.
 * @param {Position} position
 */
export function toText({ rows, cols, pieces, walls, gates, rails, joined, goal_rows }) {
  const table = Array.from({ length: rows }, () => Array(cols).fill(""));
  pieces.forEach((piece, index) => {
    for (const [row, col] of cellsOf(piece)) table[row][col] = `${piece.label}#${index}`;
  });
  for (const [row, col] of walls) table[row][col] = "#";
  for (const [row, col] of gates) table[row][col] += "-";
  const goal = Object.fromEntries(
    pieces.flatMap(({ label, goal }) => (goal ? [[label, goal]] : [])),
  );
  return JSON.stringify({
    rows: table.map((row) => row.map((cell) => cell || ".")),
    version: 2,
    goal: goal_rows ?? goal,
    rails,
    joined: joined.filter((label) => pieces.some((piece) => piece.label === label)),
  });
}

/**
 * A function that takes a piece's corner one step on, or gives null if the way is barred.
 * @param {Position} position
 * @param {number} index
 */
export function stepper(position, index) {
  const piece = position.pieces[index];
  const others = position.pieces.toSpliced(index, 1).flatMap(cellsOf);
  const barred = [...others, ...position.walls, ...(goalsOf(piece).length ? [] : position.gates)];
  const blocked = new Set([null, ...barred.map((spot) => cellAt(position, ...spot))]);
  const { rows, cols } = sizeOf(piece);
  const directions = !position.rails ? "UDLR" : rows > cols ? "UD" : "LR";
  return (/** @type {Spot} */ from, /** @type {string} */ direction) => {
    const corner = add(from, STEPS[direction]);
    const isFree = cellsOf({ ...piece, corner }).every(
      (spot) => !blocked.has(cellAt(position, ...spot)),
    );
    return isFree && directions.includes(direction) ? corner : null;
  };
}

/**
 * @param {string} start "row,col"
 * @param {string} path
 */
function travel(start, path) {
  const spot = /** @type {Spot} */ (start.split(",").map(Number));
  return `${[...path].map((direction) => STEPS[direction]).reduce(add, spot)}`;
}
