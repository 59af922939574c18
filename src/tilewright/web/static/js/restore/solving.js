/**
 * Running the jigsaw solver. Each layout that it reports is played into the session, in place of
 * its last, so what shows during a solve is what is saved, downloaded, or left by a stop.
 */

import { t, wordMessage } from "../i18n/index.js";
import { describeProgress, solve, withFiles } from "../server.js";
import { newKey } from "../shelf/shelf.js";
import { brief, lineChart } from "../ui/chart.js";
import { figures } from "../ui/controls.js";
import { box } from "../ui/dom.js";
import { closeSheet } from "../ui/layout.js";
import { wasCancelled } from "../ui/notices.js";
import { Runner } from "../ui/runner.js";
import { fromResult, fromTables } from "./answers.js";
import { gridFor, recutGrid, regrid } from "./input.js";
import { optionsOf } from "./options.js";
import { moveFor, pinsOf, runOf } from "./rules.js";
import { picturesIn } from "./several.js";
import { Findings, verdictOn } from "./verdict.js";

/** @import { Progress } from "../server.js" */
/** @import { Restoration } from "./input.js" */

const SECONDS_FROM_SCRATCH = 12;

export class Solver {
  #game;
  /** Any change to the session but our own makes a running solve pointless. */
  #isPlaying = false;
  #reports = 0;
  #figures = figures({ energy: t("energy"), temperature: t("temperature") });
  #chart = lineChart(t("restore.chart"), [t("energy"), t("temperature")], { ownScales: true });
  /** For someone who has asked to watch it work from chaos. */
  gauges = box("card gauges", this.#figures.element, this.#chart.element);

  /**
   * @param {Restoration} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game;
    this.runner = new Runner(t("restore.go"), "solve", (run) => this.#restore(run), signal);
    this.findings = new Findings(game, () => this.runner.start());
    game.session.watch(() => {
      const { state } = game.session;
      this.runner.relabel(t(state.pins.length ? "restore.goOn" : "restore.go"));
      this.findings.show(state);
      if (this.#isPlaying) return;
      this.runner.stop();
      this.runner.say(verdictOn(game));
    });
  }

  /** @param {AbortSignal} signal */
  async #restore(signal) {
    const { owners, pins } = this.#game.session.state;
    closeSheet();
    this.#chart.clear();
    this.#figures.show({ energy: null, temperature: null });
    try {
      const failure = await (owners && pins.length ? this.#solveEach(signal) : this.#solve(signal));
      return failure ?? verdictOn(this.#game);
    } catch (error) {
      if (wasCancelled(error)) return verdictOn(this.#game);
      throw error;
    }
  }

  /** @param {AbortSignal} signal Pins belong to one picture, so each that has some is solved alone. */
  async #solveEach(signal) {
    const { session } = this.#game;
    for (let index = 0; index < picturesIn(session.state).length; index++) {
      const { owner, only } = picturesIn(session.state)[index];
      if (!only.some((piece) => session.state.pins.includes(piece))) continue;
      this.#play(`open ${owner}`);
      const failure = await this.#solve(signal);
      this.#play("close");
      if (failure) return failure;
    }
    return `${t("restore.solvedEach")} ${verdictOn(this.#game)}`;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<string | undefined>} Why there is no picture, if there is none.
   */
  async #solve(signal) {
    const game = this.#game;
    const { session } = game;
    const { count, pins, within } = session.state;
    const isSeveral = optionsOf(game).pictures === "several" && !within && !game.grid.only;
    if (isSeveral && pins.length) return t("restore.pinsWithSeveral");
    const run = newKey();
    const reference = isSeveral ? undefined : game.reference;
    const body = await withFiles(this.#request(isSeveral), game.sources, reference);
    const result = await solve("jigsaw", body, signal, (progress) => {
      if (!signal.aborted) this.#hear(progress, run);
    });
    signal.throwIfAborted();
    if (result.status !== "solved" || result.cuts) this.#takeBack(run);
    if (result.status !== "solved") {
      this.findings.explain(result);
      const isLate = /^(time_limit|stopped)/.test(result.code ?? "time_limit");
      const reason = isLate ? null : wordMessage({ ...result.values, ...result });
      return reason
        ? t("restore.notRestored", { reason })
        : t(isLate ? "restore.gaveUp" : "restore.noPicture");
    }
    const answer = fromResult(result, result.cuts?.count ?? count);
    this.#figures.show({ energy: brief(result.energy) });
    if (!result.cuts) return void this.#play(moveFor(answer, run));
    await regrid(game, recutGrid(result), answer);
  }

  /** @param {boolean} isSeveral */
  #request(isSeveral) {
    const { state, played } = this.#game.session;
    const { pose, face, start } = optionsOf(this.#game);
    const pins = pinsOf(state);
    const options = {
      // Pins name cells, so with pins the picture must keep its present rows and columns.
      ...(pins.length ? { rows: state.rows, cols: state.cols } : {}),
      pins,
      rotate: pose === "turned" || pins.some(([, , , turns]) => turns),
      mirror: face === "flipped" || pins.some(([, , , , isFlipped]) => isFlipped),
      pictures: isSeveral ? "auto" : null,
      start,
      time_limit: start === "random" ? SECONDS_FROM_SCRATCH : null,
      seed: played,
    };
    const grid = gridFor(this.#game, state);
    return { grid, options, slow_motion: start === "random", recut: true };
  }

  /**
   * @param {Progress} progress
   * @param {string} run
   */
  #hear(progress, run) {
    const { energy, temperature, layout } = progress.details;
    this.runner.say(layout ? t("restore.running") : describeProgress(progress));
    if (!layout) return;
    this.#figures.show({ energy: brief(energy), temperature: brief(temperature) });
    this.#chart.add(this.#reports++, [energy, temperature]);
    // The solver may be trying another grid, or one of several pictures.
    const { count } = this.#game.session.state;
    if (layout.flat().filter((/** @type {number} */ piece) => piece >= 0).length === count)
      this.#play(moveFor(fromTables(progress.details, count), run));
  }

  /** @param {string} move */
  #play(move) {
    this.#quietly(() => this.#game.session.play(move));
  }

  /** @param {string} run Its layouts came to nothing. */
  #takeBack(run) {
    const { session } = this.#game;
    if (runOf(session.last?.move ?? "") !== run) return;
    this.#quietly(() => {
      session.undo();
      session.queue([]);
    });
  }

  /** @param {() => unknown} change */
  #quietly(change) {
    this.#isPlaying = true;
    change();
    this.#isPlaying = false;
  }
}
