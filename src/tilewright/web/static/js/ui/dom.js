/** Making elements. Text only ever enters the page as text nodes, never as markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number>} Style */
/** @typedef {(event: any) => unknown} Listener */
/** @typedef {Record<string, string | number | boolean | undefined | Style | Listener>} Props */

/**
 * An HTML element. A prop is an attribute, a `style` object, or a listener such as `onclick`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return furnish(document.createElement(tag), props, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export function box(className, ...children) {
  return h("div", { class: className }, ...children);
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Style} style
 */
export function setStyle(element, style) {
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, `${value}`);
}

/**
 * Say something to screen readers only.
 * @param {string} text
 */
export function announce(text) {
  part("announcer").textContent = text;
}

/**
 * One of the fixed parts of index.html.
 * @param {"masthead" | "screen" | "toasts" | "announcer"} id
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export function motionIsWelcome() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @template {HTMLElement | SVGElement} Made
 * @param {Made} element
 * @param {Props} props
 * @param {Child[]} children
 */
function furnish(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (typeof value === "object") setStyle(element, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, `${value}`);
  }
  fill(element, ...children);
  return element;
}
