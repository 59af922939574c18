/** Picking the cells of a grid, by pointer or with a keyboard cursor. */

import { cellAt, neighbour, spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { announce, box, setStyle } from "./dom.js";
import { ARROW_KEYS, onGesture } from "./input.js";
import { at } from "./layout.js";

/** @import { Size } from "../grid.js" */
/** @import { GestureHandlers } from "./input.js" */

export class Hand {
  #area;
  #size;
  #cursorCell = 0;
  /** @type {number | null} */
  #heldCell = null;
  #cursor = box("cursor");
  #grip = box("grip");

  /**
   * @param {HTMLElement} area
   * @param {() => Size} size
   */
  constructor(area, size) {
    this.#area = area;
    this.#size = size;
    area.append(this.#grip, this.#cursor);
    this.hold(null);
  }

  /** @param {number | null} cell */
  hold(cell) {
    this.#heldCell = cell;
    this.#grip.hidden = cell === null;
    this.#place(this.#grip, cell ?? 0);
  }

  /**
   * Take up a cell. If one is held already, let it go and return it.
   * @param {number} cell
   */
  pick(cell) {
    const held = this.#heldCell;
    this.hold(held === null ? cell : null);
    if (held === null) announce(t("held"));
    return held;
  }

  /**
   * @param {object} actions
   * @param {(cell: number) => void} actions.tap Also for Enter and Space.
   * @param {(from: number, to: number) => void} actions.drag
   * @param {(cell: number) => void} [actions.turn] For R and the right mouse button.
   * @param {(cell: number) => string} actions.describe
   * @param {Omit<GestureHandlers, "release">} [actions.preview]
   */
  listen({ tap, drag, turn, describe, preview }) {
    onGesture(this.#area, this.#size, {
      ...preview,
      release: ({ row, col, endRow, endCol, isTap }) => {
        const from = cellAt(this.#size(), row, col);
        const to = cellAt(this.#size(), endRow, endCol);
        if (from === null || to === null) return;
        this.#moveCursor(to);
        if (isTap || from === to) tap(from);
        else drag(from, to);
      },
    });
    this.#area.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#area.addEventListener("pointerdown", (event) => {
      const cell = event.button === 2 ? this.#cellUnder(event) : null;
      if (cell !== null) turn?.(cell);
    });
    this.#area.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const direction = ARROW_KEYS[event.key];
      const cell = this.#cursorCell;
      if (direction) {
        this.#moveCursor(neighbour(this.#size(), cell, direction) ?? cell);
        this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
        announce(describe(this.#cursorCell));
      } else if (event.key === "Enter" || event.key === " ") tap(cell);
      else if (event.key.toLowerCase() === "r") turn?.(cell);
      else if (event.key === "Escape") return this.hold(null);
      else return;
      event.preventDefault();
    });
  }

  /** @param {PointerEvent} event */
  #cellUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.#area.getBoundingClientRect();
    const size = this.#size();
    const row = Math.floor(((clientY - top) / height) * size.rows);
    return cellAt(size, row, Math.floor(((clientX - left) / width) * size.cols));
  }

  /** @param {number} cell */
  #moveCursor(cell) {
    this.#cursorCell = cell;
    this.#place(this.#cursor, cell);
  }

  /**
   * @param {HTMLElement} mark
   * @param {number} cell
   */
  #place(mark, cell) {
    setStyle(mark, at(...spotOf(this.#size(), cell)));
  }
}
