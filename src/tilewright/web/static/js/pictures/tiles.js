/** Square tiles cut from a picture, which the sliding puzzle and the jigsaw both play with. */

import { spotOf } from "../grid.js";
import { box, h, setStyle } from "../ui/dom.js";
import { field, tray } from "../ui/layout.js";

/** @import { Size, Spot } from "../grid.js" */

const ONE_CELL = { rows: 1, cols: 1 };

/**
 * @param {Size} size
 * @param {number} home The cell whose part of the picture it shows.
 * @param {number} number
 */
export function pictureTile(size, home, number) {
  const [row, col] = spotOf(size, home);
  const style = { "--home-row": row, "--home-col": col };
  const props = { class: "tile", tabindex: -1, "data-tile": number, style };
  return h(
    "button",
    props,
    h("span", { class: "face" }),
    h("span", { class: "number" }, `${number}`),
  );
}

/**
 * Some cells of a board's picture, as an element of their shape.
 * @param {string} picture A CSS image.
 * @param {Size} board
 * @param {Spot} corner
 * @param {Size} [size]
 */
export function crop(picture, board, corner, size = ONE_CELL) {
  const shape = { "--height": size.rows, "--width": size.cols };
  const style = { ...shape, ...cropStyle(board, corner, size), "background-image": picture };
  return h("span", { class: "crop", style });
}

/**
 * The style that fills an element with some cells of its background image.
 * @param {Size} board
 * @param {Spot} corner
 */
export function cropStyle(board, [row, col], { rows, cols } = ONE_CELL) {
  const [x, y] = [col / (board.cols - cols), row / (board.rows - rows)].map((n) => 100 * n || 0);
  return {
    "background-size": `${(100 * board.cols) / cols}% ${(100 * board.rows) / rows}%`,
    "background-position": `${x}% ${y}%`,
  };
}

/**
 * @param {Size} size
 * @param {string} picture A CSS image.
 * @param {string} label
 * @param {HTMLElement[]} tiles
 */
export function pictureTray(size, picture, label, tiles) {
  const area = field(label, ...tiles, box("whole"));
  const element = tray(size, area);
  setStyle(element, { "--picture": picture });
  return { element, area };
}
