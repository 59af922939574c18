/** Buttons, fields and cards. Each builder returns a plain element. */

import { t } from "../i18n/index.js";
import { box, h } from "./dom.js";
import { icon } from "./icons.js";
import { reportFailure } from "./notices.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * A button. While its action runs it shows as busy, and if that fails it says why.
 * @param {string} label
 * @param {IconName | null} symbol
 * @param {() => unknown} action
 * @param {"plain" | "primary" | "tool" | "round"} [look] "round" shows only the icon.
 */
export function button(label, symbol, action, look = "plain") {
  const element = h(
    "button",
    { type: "button", class: `button ${look}`, title: look === "round" && label, onclick: act },
    symbol && icon(symbol),
    h("span", { class: look === "round" && "unseen" }, label),
  );
  async function act() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      reportFailure(error);
    } finally {
      element.ariaBusy = null;
    }
  }
  return element;
}

/**
 * A button that stays pressed.
 * @param {string} label
 * @param {IconName} symbol
 * @param {boolean} pressed
 * @param {(pressed: boolean) => void} onChange
 */
export function toggle(label, symbol, pressed, onChange) {
  const element = button(label, symbol, () => {
    pressed = !pressed;
    element.ariaPressed = `${pressed}`;
    onChange(pressed);
  });
  element.ariaPressed = `${pressed}`;
  return element;
}

/**
 * Show one button in place of another, and hand the focus on.
 * @param {HTMLElement} hidden
 * @param {HTMLElement} shown
 */
export function switchButtons(hidden, shown) {
  const hadFocus = document.activeElement === hidden;
  hidden.hidden = true;
  shown.hidden = false;
  if (hadFocus) shown.focus({ preventScroll: true });
}

/**
 * A row of options, of which one is chosen. That can be changed from outside with `show`.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options Each value's text.
 * @param {string} chosen
 * @param {(value: Value) => void} onChange
 */
export function choice(label, options, chosen, onChange) {
  const name = `choice-${Math.random()}`;
  const radios = /** @type {Value[]} */ (Object.keys(options)).map((value) => {
    const onchange = () => onChange(value);
    const input = h("input", { type: "radio", name, value, checked: value === chosen, onchange });
    return h("label", {}, input, h("span", {}, options[value]));
  });
  const element = h("div", { class: "choice", role: "radiogroup", "aria-label": label }, ...radios);
  /** @param {string} shown A value that came from elsewhere. */
  const show = (shown) =>
    element.querySelectorAll("input").forEach((input) => (input.checked = input.value === shown));
  return Object.assign(element, { show });
}

/**
 * A whole number that can be typed or stepped, and changed from outside with `show`.
 * @param {string} label
 * @param {{ value: number, min: number, max: number }} range
 * @param {(value: number) => void} onChange
 */
export function stepper(label, { value, min, max }, onChange) {
  const input = h("input", { type: "number", value, min, max, "aria-label": label });
  input.onchange = () => set(Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : value);
  /** @param {number} wanted */
  function set(wanted) {
    const before = value;
    input.valueAsNumber = value = Math.min(max, Math.max(min, Math.round(wanted)));
    if (value !== before) onChange(value);
  }
  const less = button(t("decrease", { label }), "minus", () => set(value - 1), "round");
  const more = button(t("increase", { label }), "plus", () => set(value + 1), "round");
  /** @param {number} shown A value that came from elsewhere, such as undo. */
  const show = (shown) => void (input.valueAsNumber = value = shown);
  return Object.assign(captioned(label, box("stepper", less, input, more)), { show });
}

/**
 * @param {string} caption
 * @param {HTMLElement} control It carries its own label for screen readers.
 */
export function captioned(caption, control) {
  return box("captioned", h("span", { "aria-hidden": "true" }, caption), control);
}

/**
 * Named figures side by side, and a function that shows new values.
 * @template {string} Name
 * @param {Record<Name, string>} labels
 */
export function figures(labels) {
  const element = h("dl", { class: "figures" });
  /** @type {Record<string, HTMLElement>} */
  const cells = {};
  for (const [name, label] of Object.entries(labels)) {
    cells[name] = h("dd", { "data-figure": name }, "–");
    element.append(h("div", {}, h("dt", {}, label), cells[name]));
  }
  /** @param {Partial<Record<Name, string | number | null>>} values */
  function show(values) {
    for (const [name, value] of Object.entries(values)) {
      const text = `${value ?? "–"}`;
      if (cells[name].textContent !== text) cells[name].textContent = text;
    }
  }
  return { element, show };
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return box("row", ...children);
}

/** @param {string} text */
export function note(text) {
  return h("p", { class: "note" }, text);
}

/** A line that changes, and is read aloud when it does. */
export function statusLine() {
  return h("p", { class: "status", role: "status" });
}
