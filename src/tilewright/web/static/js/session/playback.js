/** Play, pause, step and speed, over the moves that a session has queued. */

import { t } from "../i18n/index.js";
import { button, choice } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";

/** @import { Session } from "./session.js" */

const MILLISECONDS_A_MOVE = 420;
const SPEEDS = [0.5, 1, 3, 20];

export class Playback {
  #session;
  #speed = 1;
  /** @type {number | undefined} */
  #timer;
  /** Where the solution begins, and whether the session's latest change was one of ours. */
  #first = 0;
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
    /** @type {[number, string][]} */
    const speeds = SPEEDS.map((speed) => [speed, `${speed}×`]);
    this.element = box(
      "playback",
      box("transport", this.#back, this.#play, this.#pause, this.#on),
      choice(t("playback.speed"), speeds, this.#speed, (speed) => (this.#speed = speed)),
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
    const [shown, hidden] = this.#timer ? [this.#pause, this.#play] : [this.#play, this.#pause];
    const hadFocus = document.activeElement === hidden;
    shown.hidden = false;
    hidden.hidden = true;
    if (hadFocus) shown.focus();
    this.#back.disabled = done <= 0;
    this.#on.disabled = this.#play.disabled = !ahead;
    this.#progress.value = done / Math.max(1, done + ahead);
    this.#position.textContent = `${done} / ${done + ahead}`;
  }
}
