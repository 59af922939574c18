/** Running the jigsaw solver, and showing its energy and temperature as it goes. */

import { t } from "../i18n/index.js";
import { poseChoice } from "../jigsaw/screen.js";
import { describeProgress, solve, withFiles } from "../server.js";
import { lineChart } from "../ui/chart.js";
import { card, choice, figures } from "../ui/controls.js";
import { Runner } from "../ui/runner.js";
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
  /** @type {Answer | null} The solver's latest layout, which stays if the solve is stopped. */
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
    this.runner = new Runner(t("restore.go"), "solve", (run) => this.#solve(run), signal);
    this.card = this.#optionsCard();
    game.session.watch(() => this.#follow(game.session.state));
  }

  #optionsCard() {
    const options = this.#options;
    const starts = { greedy: t("restore.greedy"), random: t("restore.random") };
    return card(
      t("restore.annealing"),
      this.#chart.element,
      poseChoice(options.pose, (pose) => (options.pose = pose)),
      choice(t("restore.start"), starts, options.start, (start) => (options.start = start)),
    );
  }

  /** @param {Draft} draft Any change to it makes a running solve pointless. */
  #follow(draft) {
    this.#latest = null;
    this.runner.stop();
    this.runner.say("");
    this.runner.relabel(t(draft.pins.length ? "restore.goOn" : "restore.go"));
    this.#figures.show({ doubts: this.#game.session.played ? doubtfulSeams(draft).length : null });
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    const { session, pieces, files } = this.#game;
    this.#chart.clear();
    try {
      const body = await withFiles(this.#request(session.state), files);
      const result = await solve("jigsaw", body, signal, (progress) => this.#hear(progress));
      this.#latest = fromSolver(result, pieces.count);
      this.#figures.show({ energy: brief(result.energy) });
      return verdict(result);
    } finally {
      if (this.#latest) session.play(`set ${JSON.stringify(this.#latest)}`);
    }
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
    this.runner.say(layout ? t("restore.running") : describeProgress(progress));
    if (!layout) return;
    this.#latest = fromSolver(progress.details, this.#game.pieces.count);
    this.#board.element.classList.remove("fresh");
    this.#board.draw({ ...this.#game.session.state, ...this.#latest });
    this.#figures.show({ energy: brief(energy), temperature: brief(temperature) });
    this.#chart.add(this.#reports++, [energy, temperature]);
  }
}

/** @param {{ confidence: number, seconds: number, suggests_turning: boolean }} result */
function verdict({ confidence, seconds, suggests_turning }) {
  const percent = Math.round(100 * confidence);
  const done = t("restore.done", { percent, seconds: seconds.toFixed(1) });
  return suggests_turning ? `${done} ${t("restore.tryTurning")}` : done;
}

/** @param {number} value */
function brief(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: Math.abs(value) < 1 ? 2 : 4 });
}
