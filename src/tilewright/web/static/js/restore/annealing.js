/** Running the jigsaw solver, and showing its energy and temperature as it goes. */

import { t } from "../i18n/index.js";
import { poseChoice } from "../jigsaw/screen.js";
import { describeProgress, solve, withFiles } from "../server.js";
import { lineChart } from "../ui/chart.js";
import { button, card, choice, figures, statusLine } from "../ui/controls.js";
import { messageOf, wasCancelled } from "../ui/notices.js";
import { doubtfulSeams, fromSolver, pinsOf } from "./rules.js";

/** @import { Progress } from "../server.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { RestoreBoard } from "./board.js" */
/** @import { Grid, Pieces } from "./input.js" */
/** @import { Answer, Draft } from "./rules.js" */

const SECONDS_FROM_SCRATCH = 12;

export class Annealing {
  #game;
  #board;
  /** @type {AbortController | null} */
  #run = null;
  /** @type {Answer | null} */
  #latest = null;
  #reports = 0;
  /** @type {Record<string, string>} */
  #options;
  #figures = figures({
    energy: t("energy"),
    temperature: t("temperature"),
    doubts: t("restore.doubts"),
  });
  #chart = lineChart(t("restore.chart"), [t("energy"), t("temperature")], { ownScales: true });
  #go = button(t("restore.go"), "solve", () => this.#solve(), "primary");
  #stop = button(t("stop"), "stop", () => this.#run?.abort());
  #status = statusLine();

  /**
   * @param {Game<Draft> & { grid: Grid, pieces: Pieces }} game
   * @param {RestoreBoard} board
   * @param {AbortSignal} signal
   */
  constructor(game, board, signal) {
    this.#game = game;
    this.#board = board;
    const isTurned = game.pieces.sideways || game.session.state.turns.some(Boolean);
    this.#options = { pose: isTurned ? "turned" : "upright", start: "greedy", ...game.setup };
    this.figures = this.#figures.element;
    this.controls = [this.#go, this.#stop, this.#status];
    this.card = this.#optionsCard();
    this.#setRun(null);
    game.session.watch(() => this.#follow(game.session.state));
    signal.addEventListener("abort", () => this.#discardRun());
  }

  get running() {
    return this.#run !== null;
  }

  #optionsCard() {
    /** @type {[string, string][]} */
    const starts = [
      ["greedy", t("restore.greedy")],
      ["random", t("restore.random")],
    ];
    return card(
      t("restore.annealing"),
      this.#chart.element,
      poseChoice(this.#options.pose, (pose) => (this.#options.pose = pose)),
      choice(
        t("restore.start"),
        starts,
        this.#options.start,
        (start) => (this.#options.start = start),
      ),
    );
  }

  /** @param {Draft} draft */
  #follow(draft) {
    this.#discardRun();
    this.#status.textContent = "";
    this.#figures.show({ doubts: this.#game.session.played ? doubtfulSeams(draft).length : null });
    const label = /** @type {Element} */ (this.#go.lastElementChild);
    label.textContent = t(draft.pins.length ? "restore.goOn" : "restore.go");
  }

  async #solve() {
    const { session, pieces, files } = this.#game;
    const run = new AbortController();
    this.#setRun(run);
    this.#chart.clear();
    let words = "";
    try {
      const body = await withFiles(this.#request(session.state), files);
      const result = await solve("jigsaw", body, run.signal, (progress) => this.#hear(progress));
      this.#latest = fromSolver(result, pieces.count);
      this.#figures.show({ energy: brief(result.energy) });
      words = t("restore.done", {
        percent: Math.round(100 * result.confidence),
        seconds: result.seconds.toFixed(1),
      });
      if (result.suggests_turning) words += ` ${t("restore.tryTurning")}`;
    } catch (error) {
      if (!wasCancelled(error)) words = messageOf(error);
    }
    const answer = this.#latest;
    this.#setRun(null);
    if (answer) session.play(`set ${JSON.stringify(answer)}`);
    this.#status.textContent = words;
  }

  /** @param {Draft} draft */
  #request(draft) {
    const { pose, start } = this.#options;
    const pins = pinsOf(draft);
    // Pins name cells, so with pins the picture must keep its present rows and columns.
    const frame = pins.length ? { rows: draft.rows, cols: draft.cols } : {};
    const rotate = pose === "turned" || pins.some(([, , , turns]) => turns);
    const time_limit = start === "random" ? SECONDS_FROM_SCRATCH : null;
    const seed = this.#game.session.played;
    const options = { ...frame, pins, rotate, start, time_limit, seed };
    return { grid: this.#game.grid, options, slow_motion: start === "random" };
  }

  /** @param {Progress} progress */
  #hear(progress) {
    const { energy, temperature, layout } = progress.details;
    this.#status.textContent = layout ? t("restore.running") : describeProgress(progress);
    if (!layout) return;
    this.#latest = fromSolver(progress.details, this.#game.pieces.count);
    this.#board.element.classList.remove("fresh");
    this.#board.draw({ ...this.#game.session.state, ...this.#latest });
    this.#figures.show({ energy: brief(energy), temperature: brief(temperature) });
    this.#chart.add(this.#reports++, [energy, temperature]);
  }

  #discardRun() {
    this.#latest = null;
    this.#run?.abort();
  }

  /** @param {AbortController | null} run */
  #setRun(run) {
    this.#run = run;
    this.#latest = null;
    this.#go.hidden = run !== null;
    this.#stop.hidden = run === null;
  }
}

/** @param {number} value */
function brief(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: Math.abs(value) < 1 ? 2 : 4 });
}
