/** Check and correct what was read in a picture of a puzzle, before it becomes a game. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { toText } from "../klotski/rules.js";
import { decode, thumbnailOf } from "../pictures/canvas.js";
import { SIDES } from "../pictures/choosing.js";
import { openFiles } from "../restore/input.js";
import { readBoard } from "../server.js";
import { alterGame, openGame, takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { nameField } from "../session/sharing.js";
import { historyButtons } from "../session/table.js";
import { button, card, choice, note, statusLine, stepper } from "../ui/controls.js";
import { box, fill, h, setStyle } from "../ui/dom.js";
import { chooseFiles, copyOf, onIncomingFiles, PICTURE_TYPES } from "../ui/files.js";
import { bench, heading } from "../ui/layout.js";
import { messageOf, reportFailure } from "../ui/notices.js";
import { BlockView, pictureOfBlocks } from "./blocks.js";
import { goalChoice, kindMenu } from "./choices.js";
import { cornersOf, placeOf } from "./corners.js";
import { draftOf, hasTiles, likelySize } from "./drafts.js";
import { invitation, pictureButtons } from "./invitation.js";
import { marksFor } from "./marks.js";
import { askAbout } from "./mending.js";
import { Overlay } from "./overlay.js";
import { openPuzzle, read, readAlready } from "./reading.js";
import { mendMove, orderOf, rules, swapMove, UNCORRECTED } from "./rules.js";
import { finishedPicture, TileView } from "./tiles.js";
import { solvedVerdict, verdictOn } from "./verdict.js";

/** @import { Game } from "../session/opening.js" */
/** @import { Saved } from "../session/saves.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Mend } from "./mending.js" */
/** @import { Answer, Kind, Known } from "./reading.js" */
/** @import { Corrections } from "./rules.js" */
/** @import { Verdict } from "./verdict.js" */

/** @typedef {Game<Corrections> & { given: Known }} Checking `given` holds before any correction. */

const MILLISECONDS_TO_SETTLE = 250; // A stepper or an arrow key is often pressed several times.

/**
 * @param {URLSearchParams} _link
 * @param {AbortSignal} signal
 */
export async function show(_link, signal) {
  const first = async () => newGame("screenshot", "");
  const kind = { puzzle: /** @type {const} */ ("screenshot"), rules, first, load };
  const game = await takeGame(kind, new URLSearchParams(), signal);
  const from = game.files.length ? game : undefined;
  onIncomingFiles((files) => openPuzzle(files, { from }), signal);
  if (!from) return box("page", heading(t("shot.title"), t("shot.lead")), invitation());
  return new Checker(game, await read(game.files, knownIn(game), signal), signal).element;
}

/**
 * @param {Saved} saved
 * @param {File[]} files
 */
async function load({ board }, [file]) {
  const cover = file ? { name: file.name, thumbnail: thumbnailOf(await decode(file)) } : {};
  return { start: UNCORRECTED, given: JSON.parse(board || "{}"), cover: () => cover };
}

/** @param {Checking} game */
function knownIn({ given, session }) {
  return { ...given, ...session.state.known };
}

class Checker {
  #game;
  #signal;
  #asking = new AbortController();
  /** @type {Draft | null} Null while there is none that can be trusted. */
  #draft = null;
  #overlay;
  #tiles = new TileView({
    onCell: (cell) => this.#tap(cell),
    onSwap: (one, other) => this.#swap(one, other),
  });
  /** @type {BlockView | undefined} */
  #blocks;
  #boardView = box("view board");
  #views;
  #status = statusLine();
  #findings = box("findings");
  #help = h("p", { class: "note view-help" });
  #go = button(t("shot.go"), "play", () => this.#play(), "primary");
  #kinds = kindMenu((kind) => this.#sayKind(kind));
  #sides = this.#sideSteppers();
  #goals = goalChoice((name) => this.#mend([`goal ${name}`], []));
  #viewChoice = choice(
    t("shot.view"),
    { board: t("shot.viewBoard"), corners: t("shot.viewCorners") },
    "board",
    (view) => this.#turnTo(view),
  );
  #reference = button(t("shot.reference"), "plus", () => this.#addReference());

  /**
   * @param {Checking} game
   * @param {Answer} firstAnswer
   * @param {AbortSignal} signal
   */
  constructor(game, firstAnswer, signal) {
    this.#game = game;
    this.#signal = signal;
    this.#overlay = new Overlay(firstAnswer, {
      onCorners: (corners) => {
        game.choose({ view: "corners" }); // A first reading must not take them from under a finger.
        this.#say({ ...placeOf(corners), blank: undefined });
      },
      onCell: (cell) => this.#tap(cell),
    });
    this.#views = box("views", box("view corners", this.#overlay.element), this.#boardView);
    setStyle(this.#views, { "--picture-share": `${firstAnswer.size[0] / firstAnswer.size[1]}fr` });
    const [undo, redo] = historyButtons(game, signal);
    this.element = bench({
      title: game.setup.name || t("shot.title"),
      subtitle: "",
      stage: this.#views,
      actions: [
        this.#help,
        box("verdict", this.#status, this.#go),
        this.#findings,
        this.#goals.element,
        box("what-and-where", this.#kinds, this.#viewChoice),
        box("toolbar", undo, redo, ...pictureButtons(game)),
      ],
      cards: [
        card(
          t("shot.board"),
          box("pairs", ...Object.values(this.#sides)),
          button(t("shot.findAgain"), "eye", () => game.session.play("forget")),
          this.#reference,
          nameField(game, t("shot.title")),
        ),
      ],
    });
    game.session.watch(() => this.#follow());
  }

  /** Draw the session's state, after asking the library about it if that is needed. */
  async #follow() {
    const { files } = this.#game;
    const known = knownIn(this.#game);
    this.#asking.abort();
    const wanted = AbortSignal.any([this.#signal, (this.#asking = new AbortController()).signal]);
    try {
      let answer = readAlready(files, known);
      if (!answer) {
        this.#drawWaiting(known);
        await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_SETTLE));
        answer = await read(files, known, wanted);
        wanted.throwIfAborted();
      }
      this.#draw(answer, known);
      const verdict = await solvedVerdict(answer, this.#draft, wanted);
      if (verdict && !wanted.aborted) this.#tell(verdict);
    } catch (error) {
      if (!wanted.aborted)
        this.#tell({ words: t("shot.unread"), notes: [messageOf(error)], isPlayable: false });
    }
  }

  /** @param {Known} known */
  #drawWaiting(known) {
    this.#draft = null;
    this.#boardView.inert = true;
    const { rows, cols } = { ...this.#overlay.grid, ...known };
    this.#drawGrid(cornersIn(known) ?? this.#overlay.corners, { rows, cols }, []);
    this.#tell({ words: t("shot.reading"), notes: [], isPlayable: false });
  }

  /**
   * @param {Answer} answer
   * @param {Known} known
   */
  #draw(answer, known) {
    const { state } = this.#game.session;
    const draft = (this.#draft = draftOf(answer, state));
    const kind = draft?.kind ?? (typeof known.kind === "string" ? known.kind : null);
    const { rows, cols } = draft?.position ?? likelySize(answer, state);
    const found = (answer.reading ?? answer.unread)?.corners ?? [];
    // The library may look beside corners that were given. They stay until it is sure of others.
    const corners = (!answer.reading?.sure && cornersIn(known)) || found;
    const mayHaveGap = kind === "picture" || answer.refusal?.code === "no_gap";
    const marks = draft || mayHaveGap ? marksFor(draft, { rows, cols }) : [];
    this.#drawGrid(corners, { rows, cols }, marks);
    if (draft) this.#drawBoard(draft);
    this.#boardView.hidden = this.#viewChoice.hidden = !draft;
    this.#boardView.inert = false;
    this.#kinds.value = kind ?? "";
    this.#reference.hidden = Boolean(kind && kind !== "picture");
    this.#goals.show(draft);
    this.#drawView(this.#game.setup.view ?? (answer.reading ? "board" : "corners"));
    const seen = kind && `${t(`shot.kind.${kind}`)} · ${t("size", { rows, cols })}`;
    this.element.querySelector("hgroup p")?.replaceChildren(seen ?? t("shot.check"));
    this.#tell(verdictOn(answer, draft));
  }

  /** @type {Overlay["draw"]} */
  #drawGrid(corners, size, marks) {
    this.#overlay.draw(corners, size, marks);
    this.#sides.rows.show(size.rows);
    this.#sides.cols.show(size.cols);
  }

  /** @param {Draft} draft */
  #drawBoard(draft) {
    if (hasTiles(draft)) this.#tiles.draw(draft);
    else (this.#blocks ??= new BlockView(draft, (cell) => this.#tap(cell))).draw(draft);
    const view = hasTiles(draft) ? this.#tiles : this.#blocks;
    if (!view?.element.parentNode) fill(this.#boardView, view?.element);
    setStyle(this.#views, { "--board-share": `${draft.position.cols / draft.position.rows}fr` });
  }

  /** @param {string} wanted A phone has room for the board or for the whole picture. */
  #drawView(wanted) {
    const view = this.#boardView.hidden ? "corners" : wanted;
    const kind = this.#draft?.kind;
    const mending = kind === "picture" ? "shot.swapHelp" : "shot.tapHelp";
    const placing = kind === "picture" ? "shot.gapHelp" : "shot.cornersHelp";
    this.#viewChoice.show(view);
    this.element.dataset.view = view;
    fill(
      this.#help,
      h("span", { class: "corners" }, t(placing)),
      kind && h("span", { class: "board" }, t(mending)),
    );
  }

  /** @param {string} view */
  #turnTo(view) {
    this.#game.choose({ view });
    this.#drawView(view);
  }

  /** @param {Verdict} verdict */
  #tell({ words, notes, isPlayable }) {
    this.#status.textContent = words;
    fill(this.#findings, ...notes.map(note));
    this.#go.disabled = !isPlayable;
  }

  /** @param {Known} changes */
  #say(changes) {
    const { session } = this.#game;
    session.play(`say ${JSON.stringify({ ...session.state.known, ...changes })}`);
  }

  /** @param {Known} changes They are about the grid that is showing, which is therefore held. */
  #sayOfGrid(changes) {
    this.#say({ ...placeOf(this.#overlay.corners), ...this.#overlay.grid, ...changes });
  }

  /** @type {Mend} */
  #mend = (edits, cells) => {
    const draft = this.#draft;
    if (draft) this.#game.session.play(mendMove(draft.kind, draft.position, { edits, cells }));
  };

  /** @param {number} cell */
  #tap(cell) {
    if (this.#draft && this.#draft.kind !== "picture") askAbout(this.#draft, cell, this.#mend);
    else this.#sayOfGrid({ kind: "picture", blank: spotOf(this.#overlay.grid, cell) });
  }

  /** @type {(one: number, other: number) => void} */
  #swap(one, other) {
    const { session } = this.#game;
    const board = this.#draft?.reading.board;
    if (board) session.play(swapMove(board, orderOf(board, session.state), one, other));
  }

  /** @param {Kind | "jigsaw"} kind */
  #sayKind(kind) {
    if (kind !== "jigsaw")
      return this.#say({ kind, rows: undefined, cols: undefined, blank: undefined });
    this.#follow(); // It puts the menu back, in case the picture is refused.
    openFiles([this.#game.files[0]], this.#game).catch(reportFailure);
  }

  #sideSteppers() {
    const [rows, cols] = /** @type {const} */ (["rows", "cols"]).map((side) =>
      stepper(t(side), { ...SIDES, value: SIDES.min }, (count) =>
        this.#sayOfGrid({ [side]: count, blank: undefined }),
      ),
    );
    return { rows, cols };
  }

  async #play() {
    const draft = this.#draft;
    if (!draft) return;
    const [puzzle, board, picture] = hasTiles(draft)
      ? /** @type {const} */ (["sliding", JSON.stringify(draft.position), finishedPicture(draft)])
      : /** @type {const} */ (["klotski", toText(draft.position), pictureOfBlocks(draft)]);
    const { text } = await readBoard(puzzle, board);
    const name = this.#game.setup.name || t(`shot.kind.${draft.kind}`);
    const follow = draft.kind === "numbers" ? "numbers" : "on";
    const saved = newGame(puzzle, text, { picture: "own", follow, name });
    return openGame(saved, { files: [await picture] }, { previous: this.#game.entry().id });
  }

  #addReference() {
    chooseFiles({ accept: PICTURE_TYPES }, async ([reference]) => {
      const both = [this.#game.files[0], await copyOf(reference)];
      await read(both, knownIn(this.#game)); // One that is refused is not kept.
      return alterGame(this.#game, {}, both);
    });
  }
}

/** @param {Known} known */
function cornersIn({ box, corners }) {
  return corners ?? (box && cornersOf(box));
}
