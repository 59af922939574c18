/** Running the jigsaw solver, showing its energy and temperature as it goes, and its verdict. */

import { t, wordAdvice } from "../i18n/index.js";
import { describeProgress, solve, withFiles } from "../server.js";
import { brief, lineChart } from "../ui/chart.js";
import { card, figures, note } from "../ui/controls.js";
import { box, fill } from "../ui/dom.js";
import { Runner } from "../ui/runner.js";
import { fromResult, fromTables } from "./answers.js";
import { regrid } from "./input.js";
import { optionsOf, startChoice } from "./options.js";
import { doubtfulSeams, moveFor, pinsOf } from "./rules.js";

/** @import { Progress } from "../server.js" */
/** @import { RestoreBoard } from "./board.js" */
/** @import { Restoration } from "./input.js" */
/** @import { Answer, Draft } from "./rules.js" */

const SECONDS_FROM_SCRATCH = 12;

export class Annealing {
  #game;
  #board;
  /** @type {Answer | null} The solver's latest layout, which stays if the solve is stopped. */
  #latest = null;
  #reports = 0;
  #figures = figures({
    energy: t("energy"),
    temperature: t("temperature"),
    doubts: t("restore.doubts"),
  });
  #chart = lineChart(t("restore.chart"), [t("energy"), t("temperature")], { ownScales: true });
  advice = box("findings");

  /**
   * @param {Restoration} game
   * @param {RestoreBoard} board
   * @param {AbortSignal} signal
   */
  constructor(game, board, signal) {
    this.#game = game;
    this.#board = board;
    this.figures = this.#figures.element;
    this.runner = new Runner(t("restore.go"), "solve", (run) => this.#solve(run), signal);
    this.card = card(t("restore.annealing"), this.#chart.element, startChoice(game));
    game.session.watch(() => this.#follow(game.session.state));
  }

  /** @param {Draft} draft Any change to it makes a running solve pointless. */
  #follow(draft) {
    this.#latest = null;
    this.runner.stop();
    this.runner.say(verdictOn(draft));
    this.runner.relabel(t(draft.pins.length && !draft.parts ? "restore.goOn" : "restore.go"));
    this.#figures.show({ doubts: draft.doubts && doubtfulSeams(draft).length });
    fill(this.advice, ...adviceOn(draft).map(note));
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    const { session, pieces, sources, grid } = this.#game;
    this.#chart.clear();
    fill(this.advice);
    try {
      const { reference, ...request } = this.#request(session.state);
      const body = await withFiles(request, sources, reference ? this.#game.reference : undefined);
      const result = await solve("jigsaw", body, signal, (progress) => this.#hear(progress));
      if (result.status !== "solved") return t("restore.gaveUp");
      const answer = fromResult(result, result.cuts?.count ?? pieces.count);
      this.#figures.show({ energy: brief(result.energy) });
      this.#latest = result.cuts ? null : answer;
      if (result.cuts) {
        const frame = answer.parts ? {} : { rows: answer.rows, cols: answer.cols };
        await regrid(
          this.#game,
          { cuts: result.cuts, ...frame, reference: grid.reference },
          answer,
        );
      }
      return verdictOn(answer);
    } finally {
      if (this.#latest) session.play(moveFor(this.#latest));
      else this.#board.draw(session.state);
    }
  }

  /** @param {Draft} draft */
  #request(draft) {
    const { pose, face, pictures, start } = optionsOf(this.#game);
    const { reference, ...grid } = this.#game.grid;
    const pins = draft.parts ? [] : pinsOf(draft);
    const isSeveral = pictures === "several" && !pins.length && !grid.only;
    const options = {
      // Pins name cells, so with pins the picture must keep its present rows and columns.
      ...(pins.length ? { rows: draft.rows, cols: draft.cols } : {}),
      pins,
      rotate: pose === "turned" || pins.some(([, , , turns]) => turns),
      mirror: face === "flipped" || pins.some(([, , , , isFlipped]) => isFlipped),
      pictures: isSeveral ? "auto" : null,
      start,
      time_limit: start === "random" ? SECONDS_FROM_SCRATCH : null,
      seed: this.#game.session.played,
    };
    const slow_motion = start === "random";
    return { grid, options, slow_motion, recut: true, reference: Boolean(reference) && !isSeveral };
  }

  /** @param {Progress} progress */
  #hear(progress) {
    const { energy, temperature, layout } = progress.details;
    this.runner.say(layout ? t("restore.running") : describeProgress(progress));
    if (!layout) return;
    this.#figures.show({ energy: brief(energy), temperature: brief(temperature) });
    this.#chart.add(this.#reports++, [energy, temperature]);
    // The solver may be trying another grid, or one of several pictures.
    const { count } = this.#game.pieces;
    if (layout.flat().filter((/** @type {number} */ piece) => piece >= 0).length !== count) return;
    this.#latest = fromTables(progress.details, count);
    this.#board.element.classList.remove("fresh");
    this.#board.draw({ ...this.#game.session.state, drops: undefined, ...this.#latest });
  }
}

/** @param {Answer} answer */
function verdictOn({ verdict }) {
  if (!verdict) return "";
  const figures = {
    percent: Math.floor(100 * verdict.confidence),
    seconds: Number(verdict.seconds).toFixed(1),
  };
  return t(verdict.sure ? "restore.sureOfIt" : "restore.notSure", figures);
}

/** @param {Draft} draft */
function adviceOn({ verdict, layout, count, parts, doubts }) {
  const missing = layout.length - count;
  const advice = (verdict?.advice ?? [])
    .filter(({ code }) => code !== "empty_cells")
    .map(wordAdvice);
  return doubts && missing && !parts ? [t("restore.missing", { n: missing }), ...advice] : advice;
}
