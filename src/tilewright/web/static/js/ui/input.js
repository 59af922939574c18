/** Pointers and keys. Mouse, touch and pen all take the one path of pointer events. */

/** @import { Direction, Size } from "../grid.js" */

/**
 * @typedef {object} Gesture All lengths are in cells.
 * @property {number} row The cell where it began.
 * @property {number} col
 * @property {number} down How far it has come.
 * @property {number} right
 * @property {number} endRow The cell where it is now, which may lie off the board.
 * @property {number} endCol
 * @property {boolean} isTap Whether it has stayed in one place throughout.
 * @property {boolean} isFinger
 */

/**
 * @typedef {object} GestureHandlers
 * @property {(gesture: Gesture) => void} [move]
 * @property {(gesture: Gesture) => void} release
 * @property {() => void} [settle] Called when it ends in any way, before `release`.
 */

const TAP_PIXELS = 8;
const FIELDS = "input:not([type=radio]), select, textarea, dialog:modal";

/** @type {Record<string, Direction | undefined>} */
export const ARROW_KEYS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/**
 * Follow one pointer at a time across a grid, even after it has left the grid.
 * @param {HTMLElement} field
 * @param {() => Size} size
 * @param {GestureHandlers} handlers
 */
export function onGesture(field, size, { move, release, settle }) {
  // Chrome takes a quick swipe for a fling, and then swallows the next tap as if to stop it.
  field.addEventListener("touchmove", (event) => {
    if (event.cancelable && getComputedStyle(field).touchAction === "none") event.preventDefault();
  });
  field.addEventListener("pointerdown", (first) => {
    if (!first.isPrimary || first.button !== 0) return;
    const { left, top, width, height } = field.getBoundingClientRect();
    const cellWidth = width / size().cols;
    const cellHeight = height / size().rows;
    let isTap = true;

    /** @param {PointerEvent} event */
    function measure({ clientX, clientY }) {
      isTap &&= Math.hypot(clientX - first.clientX, clientY - first.clientY) < TAP_PIXELS;
      return {
        row: Math.floor((first.clientY - top) / cellHeight),
        col: Math.floor((first.clientX - left) / cellWidth),
        down: (clientY - first.clientY) / cellHeight,
        right: (clientX - first.clientX) / cellWidth,
        endRow: Math.floor((clientY - top) / cellHeight),
        endCol: Math.floor((clientX - left) / cellWidth),
        isTap,
        isFinger: first.pointerType === "touch",
      };
    }

    const following = new AbortController();
    /** @param {PointerEvent} event */
    function follow(event) {
      if (event.pointerId !== first.pointerId) return;
      const gesture = measure(event);
      if (event.type === "pointermove") return move?.(gesture);
      following.abort();
      settle?.();
      if (event.type === "pointerup") release(gesture);
    }
    field.setPointerCapture(first.pointerId);
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      field.addEventListener(type, follow, { signal: following.signal });
    }
  });
}

/**
 * For a field whose tap opens a dialog. A finger's click comes later, and would land in that.
 * @param {HTMLElement} field
 */
export function dropClicksOfTaps(field) {
  field.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

/**
 * Listen for clicks that come from a keyboard or a screen reader, and so bring no gesture.
 * @param {HTMLElement} element
 * @param {() => void} action
 */
export function onActivate(element, action) {
  element.addEventListener("click", (event) => event.detail === 0 && action());
}

/**
 * Keys for a whole screen, named like "h", "ArrowUp" or "Control+Shift+z". Command counts as
 * Control. Keys that are meant for a field or a dialog are left alone.
 * @param {Record<string, (() => unknown) | undefined>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.altKey || event.defaultPrevented || isForField(event)) return;
    const control = event.ctrlKey || event.metaKey ? "Control+" : "";
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions[control + (event.shiftKey ? "Shift+" : "") + key];
    // The arrows move between options for someone who came to them with Tab.
    const isChoosing = key in ARROW_KEYS && document.activeElement?.matches("[type=radio]");
    if (!action || isChoosing) return;
    if (key !== "Escape") event.preventDefault(); // That must still put the sheet away.
    action();
  }
  document.addEventListener("keydown", press, { signal });
}

/** @param {Event} event */
export function isForField({ target }) {
  return target instanceof Element && target.closest(FIELDS) !== null;
}
