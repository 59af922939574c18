/** Watching the genetic search: its fitness, and its best path beside the exact optimum. */

import { t } from "../i18n/index.js";
import { navigate } from "../navigation.js";
import { catalog, describeProgress, solve } from "../server.js";
import { markShown } from "../session/bests.js";
import { Playback } from "../session/playback.js";
import { Session } from "../session/session.js";
import { gameInHand } from "../shelf/keeping.js";
import { entries } from "../shelf/shelf.js";
import { tab } from "../storage.js";
import { lineChart } from "../ui/chart.js";
import { button, captioned, card, choice, figures, note } from "../ui/controls.js";
import { box, fill, h } from "../ui/dom.js";
import { bench } from "../ui/layout.js";
import { reportFailure, wasCancelled } from "../ui/notices.js";
import { Runner } from "../ui/runner.js";
import { roleOf } from "./art.js";
import { KlotskiBoard } from "./board.js";
import { titleOf } from "./names.js";
import { fromLibrary, readMove, rules, toText } from "./rules.js";
import { planner, readPuzzle } from "./screen.js";

/** @import { Progress } from "../server.js" */
/** @import { Position } from "./rules.js" */

const SECONDS = 4;
const SEEDS = 2 ** 31;
const CLASSIC = "横刀立马";

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function show(link, signal) {
  const { start, title } = await readPuzzle(
    link.get("board") ??
      tab.recall("evolving") ??
      gameInHand("klotski", await entries("klotski"))?.saved.board ??
      CLASSIC,
  );
  const evolution = new Evolution(start, signal);
  const presets = { default: t("evolve.refined"), textbook: t("evolve.textbook") };
  return bench({
    title,
    subtitle: t("evolve.lead"),
    figures: evolution.figures,
    stage: evolution.board,
    actions: [...evolution.controls, box("card", evolution.chart, ...evolution.paths)],
    cards: [
      card(
        t("evolve.settings"),
        await levelMenu(title),
        choice(t("evolve.preset"), presets, chosenPreset(), (preset) =>
          tab.remember("preset", preset),
        ),
      ),
      card(t("help"), note(t("evolve.help"))),
    ],
  });
}

function chosenPreset() {
  return tab.recall("preset") ?? "default";
}

/** @param {string} current */
async function levelMenu(current) {
  const others = (await catalog()).levels.filter((level) => titleOf(level) !== current);
  const options = others.map((level) => h("option", { value: level.names.en }, titleOf(level)));

  const menu = h(
    "select",
    { "aria-label": t("evolve.level") },
    h("option", {}, current),
    ...options,
  );
  menu.onchange = () => navigate(`klotski/evolve?${new URLSearchParams({ board: menu.value })}`);
  return captioned(t("evolve.level"), menu);
}

class Evolution {
  #start;
  #board;
  #session;
  #playback;
  #runner;
  #figures = figures({
    generation: t("evolve.generation"),
    diversity: t("evolve.diversity"),
    length: t("evolve.length"),
    optimum: t("evolve.optimum"),
  });
  #chart = lineChart(t("evolve.fitness"), [t("evolve.best"), t("evolve.mean")], {
    across: t("evolve.generation"),
  });
  #evolved = new Ribbon(t("evolve.evolved"), (moves) => this.#replay(moves));
  #exact = new Ribbon(t("evolve.exact"), (moves) => this.#replay(moves));

  /**
   * @param {Position} start
   * @param {AbortSignal} signal
   */
  constructor(start, signal) {
    this.#start = start;
    this.#board = new KlotskiBoard(start);
    this.#board.element.inert = true;
    this.#session = new Session(rules, start);
    this.#session.watch(() => this.#board.draw(this.#session.state));
    this.#playback = new Playback(this.#session, signal);
    this.#runner = new Runner(t("evolve.go"), "chart", (run) => this.#evolve(run), signal);
    this.board = this.#board.element;
    this.figures = this.#figures.element;
    this.chart = this.#chart.element;
    this.paths = [this.#evolved.element, this.#exact.element];
    this.controls = [this.#runner.element, this.#playback.element];
    this.#findOptimum(signal).catch(reportFailure);
  }

  /** @param {AbortSignal} signal */
  async #findOptimum(signal) {
    const { moves, optimal } = await planner(this.#start, { signal });
    if (!optimal) return;
    this.#exact.show(this.#start, moves);
    this.#figures.show({ optimum: moves.length });
  }

  /** @param {AbortSignal} signal */
  async #evolve(signal) {
    const seed = Math.floor(Math.random() * SEEDS);
    const options = { method: "genetic", preset: chosenPreset(), time_limit: SECONDS, seed };
    const request = { board: toText(this.#start), options, slow_motion: true };
    this.#playback.close();
    this.#chart.clear();
    this.#figures.show({ generation: null, diversity: null });
    this.#showBest([], null);
    const result = await solve("klotski", request, signal, (progress) =>
      this.#hear(progress),
    ).catch((error) => {
      if (!wasCancelled(error)) throw error;
    });
    if (!result) return t(this.#evolved.solves ? "evolve.stopped" : "evolve.stoppedEarly");
    if (result.status !== "solved") return t("evolve.none");
    this.#showBest(result.moves, result.length);
    return t("evolve.found", { n: result.length });
  }

  /** @param {Progress} progress */
  #hear(progress) {
    const { generation, best_fitness, mean_fitness, diversity, length, moves } = progress.details;
    this.#runner.say(moves ? t("evolve.running") : describeProgress(progress));
    if (!moves) return;
    this.#chart.add(generation, [best_fitness, mean_fitness]);
    this.#figures.show({ generation, diversity: `${Math.round(100 * diversity)}%` });
    this.#showBest(moves, length);
  }

  /**
   * @param {Parameters<typeof fromLibrary>[0]} moves
   * @param {number | null} length Null until the path is a solution.
   */
  #showBest(moves, length) {
    this.#figures.show({ length });
    this.#board.draw(this.#evolved.show(this.#start, fromLibrary(moves)));
  }

  /** @param {string[]} moves */
  #replay(moves) {
    this.#runner.stop();
    markShown(rules.key(this.#start));
    this.#session.restart();
    this.#playback.open(moves);
    this.#playback.play();
    this.board.scrollIntoView({ block: "nearest" });
  }
}

/** A path as a row of ticks, one for each move, in the colour of the piece that makes it. */
class Ribbon {
  /** @type {string[]} */
  #moves = [];
  solves = false;
  #ticks = box("ticks");
  #length = h("span");
  #replay;

  /**
   * @param {string} title
   * @param {(moves: string[]) => void} replay
   */
  constructor(title, replay) {
    this.#replay = button(
      t("evolve.replay", { title }),
      "play",
      () => replay(this.#moves),
      "round",
    );
    this.#replay.disabled = true;
    this.element = box("path", h("strong", {}, title), this.#length, this.#ticks, this.#replay);
  }

  /**
   * Returns the position at the path's end.
   * @param {Position} position
   * @param {string[]} moves
   */
  show(position, moves) {
    const ticks = [];
    for (const move of moves) {
      ticks.push(
        h("i", {
          "data-role": roleOf(position.pieces[readMove(position, move).index], position.rails),
        }),
      );
      position = rules.apply(position, move) ?? position;
    }
    fill(this.#ticks, ...ticks);
    this.#moves = moves;
    this.solves = rules.isSolved(position);
    const words = this.solves ? t("moveCount", { n: moves.length }) : t("evolve.unsolved");
    this.#length.textContent = moves.length ? words : "";
    this.#replay.disabled = !moves.length;
    return position;
  }
}
