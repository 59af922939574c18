/** The editor. After every change it says whether the board can be solved, and in how many moves. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { describeProgress, readBoard } from "../server.js";
import { openGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { recall, remember } from "../storage.js";
import { button, card, choice, note, statusLine, stepper } from "../ui/controls.js";
import { box } from "../ui/dom.js";
import { Hand } from "../ui/hand.js";
import { bench } from "../ui/layout.js";
import { messageOf, wasCancelled } from "../ui/notices.js";
import { KlotskiBoard } from "./board.js";
import { aim, buildWall, carry, erase, fuse, resize, stamp } from "./editing.js";
import { pieceAt, sizeOf, toText } from "./rules.js";
import { planner } from "./screen.js";

/** @import { Spot } from "../grid.js" */
/** @import { Phrase } from "../i18n/index.js" */
/** @import { Position } from "./rules.js" */

/**
 * A tool works on one empty cell, or from one cell to another.
 * @typedef {object} Tool
 * @property {(position: Position, spot: Spot) => Position | null} [place]
 * @property {(position: Position, from: Spot, to: Spot) => Position | null} link
 * @property {Phrase} [help]
 */

const DRAFT_VERSION = 1;
const FIRST_DRAFT = "BAAC/BAAC/DEEF/DGHF/I..J";
const SIDES = { min: 2, max: 8 };

/** @type {(rows: number, cols: number) => Tool} */
const stamper = (rows, cols) => ({
  place: (position, spot) => stamp(position, spot, { rows, cols }),
  link: carry,
});

/** @satisfies {Record<string, Tool>} */
const TOOLS = {
  large: stamper(2, 2),
  tall: stamper(2, 1),
  wide: stamper(1, 2),
  small: stamper(1, 1),
  wall: { place: buildWall, link: carry },
  fuse: { link: fuse, help: "editor.helpFuse" },
  goal: { link: aim, help: "editor.helpGoal" },
};

/**
 * @param {URLSearchParams} _link
 * @param {AbortSignal} signal
 */
export async function show(_link, signal) {
  const stored = recall("editor");
  const draft =
    stored?.version === DRAFT_VERSION ? stored.position : await readBoard("klotski", FIRST_DRAFT);
  return new Editor(draft, signal).element;
}

class Editor {
  #position;
  /** @type {Tool} */
  #tool = TOOLS.small;
  #judging = new AbortController();
  #board;
  #verdict = statusLine();
  #toolHelp = note(t("editor.helpPlace"));
  #play = button(t("editor.play"), "play", () => this.#openAsGame(), "primary");

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  constructor(position, signal) {
    this.#position = position;
    this.#board = new KlotskiBoard(position);
    this.#board.freeze();
    this.#board.element.classList.add("draft");
    this.#board.area.ariaLabel = t("editor.keys");
    this.#listen();
    const size = (/** @type {"rows" | "cols"} */ side) =>
      stepper(t(side), { ...SIDES, value: position[side] }, (value) => {
        const { rows, cols } = this.#position;
        this.#change(resize(this.#position, { rows, cols, [side]: value }));
      });
    const clear = () => this.#change({ ...this.#position, pieces: [], walls: [] });
    this.element = bench({
      title: t("editor.title"),
      subtitle: t("editor.lead"),
      stage: [this.#board.element],
      actions: [this.#palette(), this.#toolHelp, box("verdict", this.#verdict, this.#play)],
      cards: [
        card(
          t("editor.board"),
          box("pairs", size("rows"), size("cols")),
          button(t("editor.clear"), "close", clear),
        ),
      ],
    });
    this.#change(position);
    signal.addEventListener("abort", () => this.#judging.abort());
  }

  #palette() {
    const names = /** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS));
    const options = Object.fromEntries(names.map((name) => [name, t(`editor.${name}`)]));
    const palette = choice(t("editor.tool"), options, "small", (name) => {
      this.#tool = TOOLS[/** @type {keyof typeof TOOLS} */ (name)];
      this.#toolHelp.textContent = t(this.#tool.help ?? "editor.helpPlace");
    });
    palette.classList.add("palette");
    return palette;
  }

  /** @param {Position | null} position */
  async #change(position) {
    if (!position) return;
    this.#judging.abort();
    const { signal } = (this.#judging = new AbortController());
    this.#position = position;
    remember("editor", { version: DRAFT_VERSION, position });
    this.#say(t("progress.thinking"), false);
    const hasGoal = position.pieces.some(({ goal }) => goal);
    // The library names the pieces. A board that it would refuse is drawn as it is.
    const named = hasGoal && (await readBoard("klotski", toText(position)).catch(() => null));
    if (signal.aborted) return;
    this.#board.setUp(named || position);
    if (!hasGoal) return this.#say(t("editor.noGoal"), false);
    try {
      const { moves } = await planner(position, signal, (progress) =>
        this.#say(describeProgress(progress), false),
      );
      this.#say(
        moves.length ? t("editor.solvable", { n: moves.length }) : t("editor.solved"),
        moves.length > 0,
      );
    } catch (error) {
      if (!wasCancelled(error)) this.#say(messageOf(error), false);
    }
  }

  /**
   * @param {string} words
   * @param {boolean} isPlayable
   */
  #say(words, isPlayable) {
    this.#verdict.textContent = words;
    this.#play.disabled = !isPlayable;
  }

  #listen() {
    const hand = new Hand(this.#board.area, () => this.#position);
    const spot = (/** @type {number} */ cell) => spotOf(this.#position, cell);
    /** @type {(from: number, to: number) => void} */
    const drag = (from, to) => this.#change(this.#tool.link(this.#position, spot(from), spot(to)));
    hand.listen({
      drag,
      tap: (cell) => {
        const { place } = this.#tool;
        const held = place ? null : hand.pick(cell);
        if (held !== null) drag(held, cell);
        if (place)
          this.#change(erase(this.#position, spot(cell)) ?? place(this.#position, spot(cell)));
      },
      describe: (cell) => {
        const piece = this.#position.pieces[pieceAt(this.#position, spot(cell))];
        const [row, col] = spot(cell);
        const name = piece ? t("editor.piece", sizeOf(piece)) : t("editor.empty");
        return t("placed", { name, row: row + 1, col: col + 1 });
      },
    });
  }

  async #openAsGame() {
    const { text } = await readBoard("klotski", toText(this.#position));
    return openGame(newGame("klotski", text));
  }
}
