/** The frame that screens share, and the tray that boards lie in. */

import { t } from "../i18n/index.js";
import { box, h, setStyle } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Size } from "../grid.js" */
/** @import { Child } from "./dom.js" */

/**
 * A board that takes all the room that its controls leave.
 * @param {object} parts
 * @param {string} parts.title
 * @param {string} parts.subtitle
 * @param {Child} [parts.figures]
 * @param {HTMLElement} parts.stage
 * @param {Child[]} parts.actions
 * @param {Child[]} [parts.tools] Those that belong under the board even on a wide screen.
 * @param {(HTMLElement | false)[]} parts.cards
 */
export function bench({ title, subtitle, figures, stage, actions, tools, cards }) {
  const props = { class: "button opener", popovertarget: "sheet" };
  const opener = h("button", props, icon("sliders"), t("options"));
  return box(
    "bench",
    h("header", {}, heading(title, subtitle), opener, figures),
    h("div", { class: "stage" }, stage),
    box("actions", ...actions),
    tools && box("tools", ...tools),
    sheet(cards.flatMap((card) => card || [])),
  );
}

/**
 * Cards that lie beside the board on a wide screen. On a phone they slide in, and show one at a time.
 * @param {HTMLElement[]} cards
 */
function sheet(cards) {
  const tabs = cards.map((card) =>
    h("button", { onclick: () => turnTo(card) }, card.querySelector("h2")?.textContent),
  );
  /** @param {HTMLElement} wanted */
  function turnTo(wanted) {
    cards.forEach((card, index) => {
      card.classList.toggle("current", card === wanted);
      tabs[index].ariaPressed = `${card === wanted}`;
    });
  }
  turnTo(cards[0]);
  const props = { class: "button round", popovertarget: "sheet", "aria-label": t("options.close") };
  const close = h("button", props, icon("close"));
  return h("div", { id: "sheet", popover: true }, h("header", {}, ...tabs, close), ...cards);
}

/** Put the sheet away, if it is out. */
export function closeSheet() {
  /** @type {HTMLElement | null} */ (document.querySelector("#sheet:popover-open"))?.hidePopover();
}

/** @param {string} title */
export function retitle(title) {
  document.querySelector("h1")?.replaceChildren(title);
}

/**
 * @param {string} title
 * @param {string} subtitle
 */
export function heading(title, subtitle) {
  return h("hgroup", {}, h("h1", {}, title), h("p", {}, subtitle));
}

/**
 * @param {Size} size
 * @param {Child[]} children
 */
export function tray({ rows, cols }, ...children) {
  return h("div", { class: "tray", style: { "--rows": rows, "--cols": cols } }, ...children);
}

/**
 * The area of a tray that pieces move in.
 * @param {string} label
 * @param {Child[]} children
 */
export function field(label, ...children) {
  const props = { class: "field", role: "application", tabindex: 0, "aria-label": label };
  return h("div", props, ...children);
}

/**
 * The style that puts something on a cell of its field.
 * @param {number} row
 * @param {number} col
 */
export function at(row, col) {
  return { "--row": row, "--col": col };
}

/**
 * Draw a piece this many cells away from its place, or with no offset put it back.
 * @param {HTMLElement} piece
 * @param {[down: number, right: number]} [offset]
 */
export function displace(piece, offset) {
  piece.classList.toggle("moving", offset !== undefined);
  setStyle(piece, { "--down": offset?.[0] ?? 0, "--right": offset?.[1] ?? 0 });
}

/**
 * Scroll a zoomed picture until a mark is in its middle. The page itself stays where it is.
 * @param {Element} lens
 * @param {Element} mark
 */
export function bringIntoView(lens, mark) {
  const [outer, inner] = [lens, mark].map((element) => element.getBoundingClientRect());
  lens.scrollBy(
    (inner.left + inner.right - outer.left - outer.right) / 2,
    (inner.top + inner.bottom - outer.top - outer.bottom) / 2,
  );
}

/** Give the keys to the screen's board. */
export function focusBoard() {
  const board = /** @type {HTMLElement | null} */ (document.querySelector(".bench .field"));
  const chosen = /** @type {HTMLElement | null | undefined} */ (board?.querySelector(".chosen"));
  (chosen ?? board)?.focus({ preventScroll: true });
}
