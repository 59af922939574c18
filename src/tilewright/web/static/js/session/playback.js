/** Play, pause, step and speed, over the moves that a session has queued. */

import { t } from "../i18n/index.js";
import { button, choice, switchButtons } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";

/** @import { Session } from "./session.js" */

const MILLISECONDS_A_MOVE = 420;
const SPEEDS = { "0.5x": "0.5×", "1x": "1×", "3x": "3×", "20x": "20×" };

export class Playback {
  #session;
  #speed = 1;
  /** @type {number | undefined} */
  #timer;
  /** How many moves had been played when the solution began. */
  #first = 0;
  /** Any change to the session but our own steps means that the player has taken over. */
  #stepping = false;
  #play = button(t("playback.play"), "play", () => this.play(), "round");
  #pause = button(t("playback.pause"), "pause", () => this.pause(), "round");
  #back = button(t("playback.back"), "stepBack", () => this.#stepByHand(-1), "round");
  #on = button(t("playback.on"), "stepOn", () => this.#stepByHand(1), "round");
  #progress = h("progress", { "aria-label": t("playback.progress") });
  #position = h("span", { class: "position" });

  /**
   * @param {Session<any>} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    this.element = box(
      "playback",
      box("transport", this.#back, this.#play, this.#pause, this.#on),
      choice(t("playback.speed"), SPEEDS, "1x", (speed) => (this.#speed = parseFloat(speed))),
      box("track", this.#progress, this.#position),
    );
    session.watch(() => this.#stepping || this.close());
    signal.addEventListener("abort", () => this.close());
  }

  /**
   * Show the controls, paused before the first of these moves.
   * @param {string[]} moves
   */
  open(moves) {
    this.#session.queue(moves);
    this.#first = this.#session.played;
    this.element.hidden = false;
    this.element.scrollIntoView({ block: "nearest" });
    this.#draw();
  }

  close() {
    this.pause();
    this.element.hidden = true;
  }

  play() {
    clearTimeout(this.#timer);
    const advance = () => {
      this.#step(1);
      if (this.#session.ahead) this.play();
      else this.pause();
    };
    this.#timer = setTimeout(advance, MILLISECONDS_A_MOVE / this.#speed);
    this.#draw();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#draw();
  }

  /** @param {1 | -1} way */
  #stepByHand(way) {
    this.#step(way);
    this.pause();
  }

  /** @param {1 | -1} way */
  #step(way) {
    this.#stepping = true;
    if (way > 0) this.#session.redo();
    else this.#session.undo();
    this.#stepping = false;
  }

  #draw() {
    const { played, ahead } = this.#session;
    const done = played - this.#first;
    if (this.#timer) switchButtons(this.#play, this.#pause);
    else switchButtons(this.#pause, this.#play);
    this.#back.disabled = done <= 0;
    this.#on.disabled = this.#play.disabled = !ahead;
    this.#progress.value = done / Math.max(1, done + ahead);
    this.#position.textContent = `${done} / ${done + ahead}`;
  }
}
