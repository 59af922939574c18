/** A button that starts a long search and then stops it, beside a line that tells how it goes. */

import { t } from "../i18n/index.js";
import { button, statusLine, switchButtons } from "./controls.js";
import { box } from "./dom.js";
import { messageOf, wasCancelled } from "./notices.js";

/** @import { IconName } from "./icons.js" */

export class Runner {
  /** @type {AbortController | null} */
  #run = null;
  #go;
  #search;
  #stop = button(t("stop"), "stop", () => this.stop());
  #status = statusLine();

  /**
   * @param {string} label
   * @param {IconName} symbol
   * @param {(signal: AbortSignal) => Promise<string>} search Returns what to say at its end.
   * @param {AbortSignal} signal
   */
  constructor(label, symbol, search, signal) {
    this.#search = search;
    this.#go = button(label, symbol, () => this.#carryOut(), "primary");
    this.#stop.hidden = true;
    this.element = box("runner", this.#go, this.#stop, this.#status);
    signal.addEventListener("abort", () => this.stop());
  }

  get running() {
    return this.#run !== null;
  }

  start() {
    this.#go.click();
  }

  stop() {
    this.#run?.abort();
  }

  /** @param {string} words */
  say(words) {
    if (this.#status.textContent !== words) this.#status.textContent = words;
  }

  /** @param {string} label */
  relabel(label) {
    this.#go.lastElementChild?.replaceChildren(label);
  }

  /** @param {string | null} obstacle Why it cannot start just now, if it cannot. */
  block(obstacle) {
    this.#go.disabled = obstacle !== null;
    if (obstacle) this.say(obstacle);
  }

  async #carryOut() {
    this.#run = new AbortController();
    switchButtons(this.#go, this.#stop);
    this.say(t("progress.thinking"));
    const explain = (/** @type {unknown} */ error) => (wasCancelled(error) ? "" : messageOf(error));
    this.say(await this.#search(this.#run.signal).catch(explain));
    this.#run = null;
    switchButtons(this.#stop, this.#go);
  }
}
