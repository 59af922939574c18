/** The editor. After every change it says whether the board can be solved, and in how many moves. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { readBoard } from "../server.js";
import { takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { nameField, textDialog } from "../session/sharing.js";
import { historyButtons } from "../session/table.js";
import { button, card, choice, note, statusLine, stepper } from "../ui/controls.js";
import { box } from "../ui/dom.js";
import { onIncomingFiles, requireText } from "../ui/files.js";
import { Hand } from "../ui/hand.js";
import { bench } from "../ui/layout.js";
import { toast } from "../ui/notices.js";
import { KlotskiBoard } from "./board.js";
import { drafting } from "./drafting.js";
import { editable, goalFault } from "./editing.js";
import { describeCell, judge } from "./judging.js";
import { toText } from "./rules.js";
import { openBoard, showInEvolve, takeBoard } from "./screen.js";

/** @import { Phrase } from "../i18n/index.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { Saved } from "../session/saves.js" */
/** @import { Position } from "./rules.js" */

/**
 * A tool makes an edit on one empty cell, or from one cell to another.
 * @typedef {object} Tool
 * @property {(spot: string) => string} [place]
 * @property {string} link
 * @property {Phrase} [help]
 * @property {Phrase} [refusal]
 */

const FIRST_DRAFT = "BAAC/BAAC/DEEF/DGHF/I..J";
const SIDES = { min: 2, max: 8 };

/** @type {(rows: number, cols: number) => Tool} */
const stamper = (rows, cols) => ({
  place: (spot) => `stamp ${spot} ${rows},${cols}`,
  link: "carry",
});

/** @satisfies {Record<string, Tool>} */
const TOOLS = {
  large: stamper(2, 2),
  tall: stamper(2, 1),
  wide: stamper(1, 2),
  small: stamper(1, 1),
  wall: { place: (spot) => `wall ${spot}`, link: "carry" },
  fuse: { link: "fuse", help: "editor.helpFuse", refusal: "editor.cannotFuse" },
  goal: { link: "aim", help: "editor.helpGoal", refusal: "editor.cannotAim" },
};

/**
 * @param {URLSearchParams} _link
 * @param {AbortSignal} signal
 */
export async function show(_link, signal) {
  const first = async () =>
    newGame("editor", JSON.stringify(await readBoard("klotski", FIRST_DRAFT)));
  const kind = { puzzle: /** @type {const} */ ("editor"), rules: drafting, first, load };
  return new Editor(await takeGame(kind, new URLSearchParams(), signal), signal).element;
}

/** @param {Saved} saved Its board is a position, as JSON. */
async function load({ board }) {
  const start = /** @type {Position} */ (JSON.parse(board));
  return { start, cover: (/** @type {Position} */ position) => ({ position }) };
}

class Editor {
  #session;
  /** @type {Tool} */
  #tool = TOOLS.small;
  #judging = new AbortController();
  #board;
  #hand;
  #verdict = statusLine();
  #toolHelp = note(t("editor.helpPlace"));
  #play;

  /**
   * @param {Game<Position>} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    const session = (this.#session = game.session);
    const play = () =>
      openBoard(toText(this.#position), game.setup.name ? { name: game.setup.name } : {});
    this.#play = button(t("editor.play"), "play", play, "primary");
    this.#board = new KlotskiBoard(session.state);
    this.#board.freeze();
    this.#board.element.classList.add("draft");
    this.#board.area.ariaLabel = t("editor.keys");
    this.#hand = new Hand(this.#board.area, () => this.#position);
    this.#listen();
    const [rows, cols] = /** @type {const} */ (["rows", "cols"]).map((side) =>
      stepper(t(side), { ...SIDES, value: session.state[side] }, (value) => {
        const size = { ...session.state, [side]: value };
        session.play(`resize ${size.rows},${size.cols}`);
      }),
    );
    const clear = button(t("editor.clear"), "close", () => session.play("clear"));
    const rails = button(t("editor.rails"), "arrow", () => session.play("rails"));
    const notation = {
      help: t("klotski.notation"),
      verb: t("editor.use"),
      open: (/** @type {Blob} */ text) => this.#paste(text),
    };
    const asText = button(t("share.text"), "text", async () => {
      const board = await readBoard("klotski", toText(this.#position)).catch(() => null);
      textDialog(board?.text ?? "", notation);
    });
    onIncomingFiles(async ([file]) => this.#paste(await requireText(file)), signal);
    this.element = bench({
      title: game.setup.name || t("editor.title"),
      subtitle: t("editor.lead"),
      stage: this.#board.element,
      actions: [
        this.#palette(),
        this.#toolHelp,
        box("verdict", this.#verdict, this.#play),
        box("toolbar", ...historyButtons(game, signal)),
      ],
      cards: [
        card(t("editor.board"), box("pairs", rows, cols, rails, clear)),
        card(t("share.title"), nameField(game, t("editor.title")), asText),
      ],
    });
    session.watch(() => {
      rows.show(session.state.rows);
      cols.show(session.state.cols);
      rails.ariaPressed = `${session.state.rails}`;
      showInEvolve(toText(session.state));
      this.#hand.hold(null);
      this.#judge(session.state);
    });
    signal.addEventListener("abort", () => this.#judging.abort());
  }

  get #position() {
    return this.#session.state;
  }

  /** @param {Blob} text */
  #paste(text) {
    return takeBoard(text, (board) => {
      if (Math.max(board.rows, board.cols) > SIDES.max || board.goal_rows)
        throw new Error(t("editor.beyond", SIDES));
      this.#session.play(`paste ${JSON.stringify(editable(board))}`);
    });
  }

  #palette() {
    const names = /** @type {(keyof typeof TOOLS)[]} */ (Object.keys(TOOLS));
    const options = Object.fromEntries(names.map((name) => [name, t(`editor.${name}`)]));
    const palette = choice(t("editor.tool"), options, "small", (name) => {
      this.#tool = TOOLS[/** @type {keyof typeof TOOLS} */ (name)];
      this.#hand.hold(null);
      this.#toolHelp.textContent = t(this.#tool.help ?? "editor.helpPlace");
    });
    palette.classList.add("palette");
    return palette;
  }

  /** @param {Position} position */
  async #judge(position) {
    this.#judging.abort();
    const { signal } = (this.#judging = new AbortController());
    this.#say(t("progress.thinking"), false);
    const fault = goalFault(position);
    // The library names the pieces. A board that it would refuse is drawn as it is.
    const named = !fault && (await readBoard("klotski", toText(position)).catch(() => null));
    if (signal.aborted) return;
    this.#board.setUp(named || position);
    if (fault) return this.#say(t(`editor.${fault}`), false);
    const wait = (/** @type {string} */ words) => this.#say(words, false);
    const { words, isPlayable } = await judge(position, signal, wait);
    if (!signal.aborted) this.#say(words, isPlayable);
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
    const spot = (/** @type {number} */ cell) => spotOf(this.#position, cell);
    const play = (/** @type {string} */ edit) => this.#session.play(edit);
    /** @type {(from: number, to: number) => void} */
    const drag = (from, to) => {
      const { link, refusal } = this.#tool;
      if (!play(`${link} ${spot(from)} ${spot(to)}`) && refusal) toast(t(refusal));
    };
    this.#hand.listen({
      drag,
      tap: (cell) => {
        const { place } = this.#tool;
        if (place) return play(`erase ${spot(cell)}`) || play(place(`${spot(cell)}`));
        const held = this.#hand.pick(cell);
        if (held !== null) drag(held, cell);
      },
      describe: (cell) => describeCell(this.#position, cell),
    });
  }
}
