/** The geometry of a board that is seen from an angle. A point is (x, y) in the picture. */

/** @import { Corners } from "./reading.js" */

/**
 * A function from a place on the board, in shares of its width and height, to the picture.
 * @param {Corners} corners
 * @returns {(across: number, down: number) => number[]}
 */
export function perspective([a, b, c, d]) {
  const [skew, right, bottom] = [minus(minus(a, b), minus(d, c)), minus(b, c), minus(d, c)];
  const [p, q] = [cross(skew, bottom), cross(right, skew)].map((n) => n / cross(right, bottom));
  return (across, down) =>
    [0, 1].map((axis) => {
      const [alongTop, alongLeft] = [(1 + p) * b[axis] - a[axis], (1 + q) * d[axis] - a[axis]];
      return (a[axis] + alongTop * across + alongLeft * down) / (1 + p * across + q * down);
    });
}

/**
 * How far a point is inside the nearest side. Outside, that is negative.
 * @param {Corners} corners
 * @param {number[]} point
 */
export function depthIn(corners, point) {
  const depths = corners.map((from, n) => depthFrom(from, corners[(n + 1) % 4], point));
  return Math.min(...depths);
}

/**
 * Whether they go clockwise with no dent, and each is this far from the line between its neighbours.
 * @param {Corners} corners
 * @param {number} least
 */
export function isBoard(corners, least) {
  return corners.every(
    (corner, n) => depthFrom(corners[(n + 1) % 4], corners[(n + 3) % 4], corner) >= least,
  );
}

/** @param {number[]} box */
export function cornersOf([x, y, width, height]) {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

/**
 * What the library is told: a box if they make one, which it takes as rough, or else themselves.
 * @param {Corners} corners
 */
export function placeOf(corners) {
  const box = [...corners[0], ...minus(corners[2], corners[0])];
  const isBox = `${cornersOf(box)}` === `${corners}`;
  return { box: isBox ? box : undefined, corners: isBox ? undefined : corners };
}

/** @type {(from: number[], to: number[], point: number[]) => number} To the right of a line. */
function depthFrom(from, to, point) {
  const line = minus(to, from);
  return cross(line, minus(point, from)) / Math.hypot(...line);
}

/** @type {(one: number[], other: number[]) => number[]} */
function minus([x1, y1], [x2, y2]) {
  return [x1 - x2, y1 - y2];
}

/** @type {(one: number[], other: number[]) => number} */
function cross([x1, y1], [x2, y2]) {
  return x1 * y2 - y1 * x2;
}
