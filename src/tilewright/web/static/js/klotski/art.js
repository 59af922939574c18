/**
 * How pieces look: lacquered blocks of any shape, and opera masks for the traditional cast.
 * Drawings measure a cell as 100 units. Their colours come from klotski.css, by `data-role`.
 */

import { add, STEPS } from "../grid.js";
import { language } from "../i18n/index.js";
import { crop } from "../pictures/tiles.js";
import { h, svg } from "../ui/dom.js";
import { at } from "../ui/layout.js";
import { cellsOf, goalsOf, sizeOf } from "./rules.js";

/** @import { Size, Spot } from "../grid.js" */
/** @import { Piece, Position } from "./rules.js" */

const INSET = 14;
const COATS = ["side", "shine", "rim", "inlay", "top"];
const PLAIN_COLOURS = 5;
const CAR_COLOURS = 6;
const GATE = "m12 12h76v76h-76zm19 0v76m19-76v76m19-76v76";
const SIDES = { U: "h100", L: "v100", D: "m0 100h100", R: "m100 0v100" };

/** The right half of each part of a mask; the left is its mirror image. */
const HALVES = {
  head: "M-.5-40C22-40 33-27 33-6 33 18 20 40-.5 42z",
  crown: "M-.5-47C20-47 37-36 38-12 28-27 13-31-.5-26z",
  patch: "M4 2C7-10 20-15 33-17 34-8 32 3 27 9 18 13 9 10 4 2z",
  wing: "M3-6C5-20 17-27 32-22 28-19 27-16 30-14 18-15 9-12 3-6z",
  brow: "M4-9C10-18 21-18 31-22 26-12 14-13 4-9z",
  eye: "M8 1C12-5 20-6 28-7 24 2 15 4 8 1z",
  pupil: "M14.5-1.5a2.8 2.8 0 1 0 5.6 0 2.8 2.8 0 0 0-5.6 0z",
  nose: "M-.5 15C3 15 5 13 7 11 7 16 3 18-.5 18z",
  beard: "M-.5 21C10 18 22 20 31 12 31 32 18 48-.5 58V31C5 31 8 29 9 26 6 25 3 25-.5 26z",
  lips: "M-.5 26C2 24 5 25 9 26 6 31 2 31-.5 31z",
  flame: "M-.5-26C5-22 4-16-.5-10z",
  pompom: "M-.5-53a8 8 0 0 1 0 16zM21-39a5.5 5.5 0 1 0 11 0 5.5 5.5 0 0 0-11 0z",
};

/** @type {Record<string, (keyof typeof HALVES)[] | undefined>} What each adds to a bare face. */
const FEATURES = {
  "cao-cao": ["brow", "flame", "beard"],
  "guan-yu": ["brow", "flame", "beard"],
  "zhang-fei": ["patch", "wing", "beard"],
  "zhao-yun": ["patch", "brow", "flame"],
  "ma-chao": ["patch", "brow", "flame"],
  "huang-zhong": ["brow", "beard"],
};

/** @param {Piece} piece */
export function nameOf({ names, label }) {
  return names?.[language()] ?? label;
}

/**
 * What decides a piece's colours: who it is, or else whether it has a goal, or else its shape.
 * Cars have so few shapes that they go by their labels.
 * @param {Piece} piece
 * @param {boolean} [isOnRails]
 */
export function roleOf(piece, isOnRails = false) {
  if (piece.names) return piece.names.en.toLowerCase().replace(" ", "-");
  if (goalsOf(piece).length) return "hero";
  if (isOnRails) return `car-${piece.label.charCodeAt(0) % CAR_COLOURS}`;
  const { rows, cols } = sizeOf(piece);
  return `plain-${(3 * rows + cols + piece.shape.length) % PLAIN_COLOURS}`;
}

/**
 * @param {Piece} piece
 * @param {boolean} isOnRails
 */
export function pieceElement(piece, isOnRails) {
  const { rows, cols } = sizeOf(piece);
  const d = outline(piece.shape);
  const coats = COATS.map((coat) => svg("path", { class: coat, d }));
  const build = rows > cols ? "tall" : cols > rows ? "wide" : rows > 1 ? "large" : "small";
  const style = { "--height": rows, "--width": cols };
  const isCar =
    isOnRails && Math.min(rows, cols) === 1 && piece.shape.length === rows * cols && rows !== cols;
  const props = {
    class: `piece ${isCar ? "car" : build}`,
    "data-role": roleOf(piece, isOnRails),
    style,
  };
  const body = isCar ? [car(rows, cols)] : coats;
  return h("button", props, drawing({ rows, cols }, "block", ...body), legend(piece));
}

/**
 * A piece that shows the part of a picture on which it lies.
 * @param {Piece} piece
 * @param {Size} board
 * @param {string} picture A CSS image.
 */
export function picturedPiece(piece, board, picture) {
  const size = sizeOf(piece);
  const style = { "--height": size.rows, "--width": size.cols };
  const props = { class: "piece pictured", "data-role": roleOf(piece), style };
  return h("button", props, crop(picture, board, piece.corner, size));
}

/**
 * A car or, if it is longer, a lorry, seen from above. It faces right, or down.
 * @param {number} rows
 * @param {number} cols
 */
function car(rows, cols) {
  const long = 100 * Math.max(rows, cols);
  /** @type {(part: string, x: number, y: number, width: number, rx: number) => SVGElement} */
  const panel = (part, x, y, width, rx) =>
    svg("rect", { class: part, x, y, width, height: 100 - 2 * y, rx });
  const top =
    long > 200
      ? [
          panel("glass", long - 52, 21, 26, 9),
          panel("roof", long - 74, 19, 34, 6),
          panel("load", 7, 11, long - 88, 7),
        ]
      : [panel("glass", 46, 20, 114, 20), panel("roof", 66, 23, 66, 9)];
  return svg(
    "g",
    { transform: rows > cols && "matrix(0 1 1 0 0 0)" },
    ...[28, long - 62].map((x) => panel("tyre", x, 5, 32, 6)),
    panel("body", 6, 11, long - 12, long > 200 ? 16 : 26),
    ...top,
    ...[28, 72].map((cy) => svg("ellipse", { class: "lamp", cx: long - 15, cy, rx: 4, ry: 8 })),
  );
}

/**
 * The walls, gates and goals.
 * @param {Position} position
 */
export function floorPlan(position) {
  const { walls, gates } = position;
  return drawing(
    position,
    "floor",
    ...atGoals(position).map((piece) => svg("path", { class: "goal", d: outline(cellsOf(piece)) })),
    svg("path", {
      class: "gates",
      d: gates.map(([row, col]) => `M${100 * col} ${100 * row}${GATE}`).join(""),
    }),
    svg("path", { class: "walls", d: outline(walls) }),
  );
}

/**
 * Dashed borders round the goals, to lie over the pieces that may be hiding them.
 * @param {Position} position
 */
export function goalBorders(position) {
  const goals = atGoals(position);
  const sides = goals.map(cellsOf).flatMap((cells) => {
    const present = new Set(cells.map(String));
    return cells.flatMap(([row, col]) =>
      Object.entries(SIDES)
        .filter(([direction]) => !present.has(`${add([row, col], STEPS[direction])}`))
        .map(([, line]) => `M${100 * col} ${100 * row}${line}`),
    );
  });
  return svg("path", { class: "borders", d: sides.join("") });
}

/**
 * Whose goal each is, if there are several.
 * @param {Position} position
 */
export function goalNames(position) {
  const goals = atGoals(position);
  return (goals.length > 1 ? goals : []).map((piece) =>
    h("span", { class: "goal-name", style: at(...cellsOf(piece)[0]) }, nameOf(piece)),
  );
}

/**
 * A position in miniature.
 * @param {Position} position
 */
export function diagram(position) {
  const blocks = position.pieces.map((piece) =>
    svg("path", { "data-role": roleOf(piece, position.rails), d: outline(cellsOf(piece)) }),
  );
  return drawing(
    position,
    "diagram",
    svg("path", { class: "walls", d: outline(position.walls) }),
    ...blocks,
  );
}

/**
 * @param {Size} size
 * @param {string} className
 * @param {SVGElement[]} parts
 */
export function drawing({ rows, cols }, className, ...parts) {
  const viewBox = `0 0 ${100 * cols} ${100 * rows}`;
  return svg("svg", { class: className, viewBox, "aria-hidden": "true" }, ...parts);
}

/**
 * Some cells as one shape, drawn small: a thick round stroke brings it to size, corners and all.
 * @param {Spot[]} cells
 */
function outline(cells) {
  const present = new Set(cells.map(String));
  /** @type {Spot[][]} A cell, a pair across, a pair down and a square, each up to its last cell. */
  const blocks = [
    [[0, 0]],
    [[0, 1]],
    [[1, 0]],
    [
      [0, 1],
      [1, 0],
      [1, 1],
    ],
  ];
  const rectangles = cells.flatMap(([row, col]) =>
    blocks
      .filter((block) => block.every((offset) => present.has(`${add([row, col], offset)}`)))
      .map((block) => {
        const [height, width] = block[block.length - 1].map(
          (extra) => 100 * (extra + 1) - 2 * INSET,
        );
        return `M${100 * col + INSET} ${100 * row + INSET}h${width}v${height}h${-width}z`;
      }),
  );
  return rectangles.join("");
}

/**
 * A piece at each goal.
 * @param {Position} position
 */
export function atGoals({ pieces }) {
  const placed = pieces.flatMap((piece) => goalsOf(piece).map((corner) => ({ ...piece, corner })));
  return [...new Map(placed.map((piece) => [`${cellsOf(piece)}`, piece])).values()];
}

/**
 * A piece's mask and name. A bent piece may be hollow in the middle, so there they go on one cell.
 * @param {Piece} piece
 */
function legend(piece) {
  const name = nameOf(piece);
  const words = h(
    "span",
    {
      class: [...name].length > 2 ? "name long" : "name",
      style: { "--letters": [...name].length },
    },
    name,
  );
  const { rows, cols } = sizeOf(piece);
  const isBent = piece.shape.length < rows * cols;
  const style = isBent && { ...at(...piece.shape[0]), "--height": 1, "--width": 1 };
  return h("span", { class: "legend", style }, mask(roleOf(piece)), words);
}

/** @param {string} role */
function mask(role) {
  const features = FEATURES[role];
  if (!features) return null;
  const parts = /** @type {const} */ ([
    "head",
    "lips",
    ...features,
    "eye",
    "pupil",
    "nose",
    "crown",
    "pompom",
  ]);
  const halves = parts.flatMap((part) =>
    [1, -1].map((side) =>
      svg("path", { class: part, d: HALVES[part], transform: `scale(${side} 1)` }),
    ),
  );
  return svg("svg", { class: "mask", viewBox: "-42 -55 84 114" }, ...halves);
}
