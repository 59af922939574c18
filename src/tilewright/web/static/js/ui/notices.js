/** What appears above the screen: toasts and dialogs. */

import { t } from "../i18n/index.js";
import { box, h, part } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

const MILLISECONDS_SHOWN = { news: 3000, failure: 9000 };

/**
 * @param {string} text
 * @param {"news" | "failure"} [kind]
 */
export function toast(text, kind = "news") {
  const element = h("p", { class: `toast ${kind}` }, text);
  element.onclick = () => element.remove();
  part("toasts").replaceChildren(element);
  setTimeout(() => element.remove(), MILLISECONDS_SHOWN[kind]);
}

/** @param {unknown} error */
export function reportFailure(error) {
  if (!wasCancelled(error)) toast(messageOf(error), "failure");
}

/** @param {unknown} error */
export function wasCancelled(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}

/**
 * Open a modal dialog. It belongs to the screen, and so goes when the screen does.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onpointerdown: (/** @type {Event} */ event) => event.target === dialog && close(),
    },
    box(
      "dialog-body",
      h("h2", {}, title),
      ...children,
      h(
        "button",
        { class: "button round", "aria-label": t("close"), onclick: close },
        icon("close"),
      ),
    ),
  );
  part("screen").append(dialog);
  dialog.showModal();
  return dialog;
}
