/** Square tiles cut from a picture, which the sliding puzzle and the jigsaw both play with. */

import { spotOf } from "../grid.js";
import { box, h, setStyle } from "../ui/dom.js";
import { field, tray } from "../ui/layout.js";

/** @import { Size } from "../grid.js" */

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
