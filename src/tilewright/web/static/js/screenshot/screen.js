/** Check and correct what was read in a screenshot, before it becomes a game. */

import { adviceIn, t, wordAdvice } from "../i18n/index.js";
import { decode, thumbnailOf } from "../pictures/canvas.js";
import { SIDES } from "../pictures/choosing.js";
import { readBoard } from "../server.js";
import { alterGame, openGame, takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { nameField } from "../session/sharing.js";
import { historyButtons } from "../session/table.js";
import { mendingSwap } from "../sliding/rules.js";
import { button, card, note, row, statusLine, stepper } from "../ui/controls.js";
import { box, fill, h } from "../ui/dom.js";
import { chooseFiles, copyOf, isPicture, onIncomingFiles, PICTURE_TYPES } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { bench, heading } from "../ui/layout.js";
import { messageOf, wasCancelled } from "../ui/notices.js";
import { Finished, finishedPicture } from "./finished.js";
import { Overlay } from "./overlay.js";
import { open, read, readAlready } from "./reading.js";
import { orderOf, renumbered, rules, swapMove, UNCORRECTED } from "./rules.js";

/** @import { Game } from "../session/opening.js" */
/** @import { Saved } from "../session/saves.js" */
/** @import { Answer, Known, Reading } from "./reading.js" */
/** @import { Corrections } from "./rules.js" */

const USUAL_GRID = { rows: 4, cols: 4 };
const SHARE_OF_A_FIRST_BOX = 0.7;
const MILLISECONDS_TO_SETTLE = 250; // A stepper or an arrow key is often pressed several times.

/**
 * @param {URLSearchParams} _link
 * @param {AbortSignal} signal
 */
export async function show(_link, signal) {
  const first = async () => newGame("screenshot", "");
  const kind = { puzzle: /** @type {const} */ ("screenshot"), rules, first, load };
  const game = await takeGame(kind, new URLSearchParams(), signal);
  const { files, session } = game;

  /** @param {File[]} given */
  async function receive([file]) {
    if (!isPicture(file)) throw new Error(t("shot.notAPicture"));
    return open([await copyOf(file)], files.length ? game.entry().id : undefined);
  }
  onIncomingFiles(receive, signal);
  const choose = () => chooseFiles({ accept: PICTURE_TYPES }, receive);
  if (files.length)
    return checking(game, await read(files, session.state.known, signal), choose, signal);
  const chooser = button(t("shot.choose"), "photo", choose, "primary");
  const zone = box("dropzone", icon("photo"), h("p", {}, t("shot.drop")), row(chooser));
  return box("page", heading(t("shot.title"), t("shot.lead")), zone);
}

/**
 * @param {Saved} _saved
 * @param {File[]} files
 */
async function load(_saved, [file]) {
  const cover = file ? { name: file.name, thumbnail: thumbnailOf(await decode(file)) } : {};
  return { start: UNCORRECTED, cover: () => cover };
}

/**
 * @param {Game<Corrections>} game
 * @param {Answer} firstAnswer
 * @param {() => void} chooseAnother
 * @param {AbortSignal} signal
 */
function checking(game, firstAnswer, chooseAnother, signal) {
  const { session, files } = game;
  let grid = USUAL_GRID;
  let asking = new AbortController();
  /** @type {{ reading: Reading, order: number[] } | null} Null while it cannot be trusted. */
  let shown = null;

  /** @param {Known} changes */
  const say = (changes) =>
    session.play(`say ${JSON.stringify({ ...session.state.known, ...changes })}`);
  const overlay = new Overlay(firstAnswer, {
    onBox: (box) => say({ box, blank: undefined }),
    onGap: (blank) => say({ box: overlay.box, ...grid, blank }),
  });
  const counts = /** @type {const} */ (["rows", "cols"]).map((name) =>
    stepper(t(name), { ...SIDES, value: grid[name] }, (count) =>
      say({ box: overlay.box, ...grid, [name]: count, blank: undefined }),
    ),
  );
  const finished = new Finished((one, other) => {
    if (shown) session.play(swapMove(shown.reading.board, shown.order, one, other));
  });
  const status = statusLine();
  const findings = box("findings");
  const go = button(t("shot.go"), "play", play, "primary");
  const pictureCard = card(t("shot.finished"), finished.element, note(t("shot.swapHelp")));

  async function follow() {
    const { known } = session.state;
    asking.abort();
    const answer = readAlready(files, known);
    if (answer) return showAnswer(answer);
    const wanted = AbortSignal.any([signal, (asking = new AbortController()).signal]);
    showGrid({ ...grid, ...known }, known.box ?? overlay.box);
    showVerdict(t("shot.reading"), [], null);
    await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_TO_SETTLE));
    try {
      showAnswer(await read(files, known, wanted));
    } catch (error) {
      if (!wasCancelled(error)) showVerdict(t("shot.unread"), [messageOf(error)], null);
    }
  }

  /** @param {Answer} answer */
  function showAnswer({ reading, refusal, size }) {
    const { known } = session.state;
    pictureCard.hidden = !reading;
    if (reading) return showReading(reading);
    const values = refusal?.values ?? {};
    showGrid({ ...USUAL_GRID, ...values, ...known }, known.box ?? values.box ?? middleOf(size));
    showVerdict(t("shot.unread"), refusal ? [wordAdvice({ ...values, ...refusal })] : [], null);
  }

  /** @param {Reading} reading */
  function showReading(reading) {
    const order = orderOf(reading.board, session.state);
    const position = renumbered(reading.board, order);
    const isAsRead = `${order}` === `${reading.board.goal}`;
    const isUnsolvable = mendingSwap(position) !== null;
    const verdict = !isAsRead ? "shot.corrected" : reading.sure ? "shot.sure" : "shot.unsure";
    const advice = isAsRead ? adviceIn(reading).map(wordAdvice) : [];
    if (isUnsolvable) advice.push(t(isAsRead ? "shot.badDeal" : "shot.badSwap"));
    finished.draw(reading, order);
    showGrid(position, reading.box, position.tiles);
    showVerdict(t(isUnsolvable ? "shot.unsolvable" : verdict), advice, { reading, order });
    go.disabled = isUnsolvable;
  }

  /** @type {(size: typeof grid, area: number[], tiles?: number[]) => void} */
  function showGrid({ rows, cols }, area, tiles) {
    overlay.draw(area, (grid = { rows, cols }), tiles);
    counts[0].show(rows);
    counts[1].show(cols);
  }

  /** @type {(words: string, advice: string[], result: typeof shown) => void} */
  function showVerdict(words, advice, result) {
    status.textContent = words;
    fill(findings, ...advice.map(note));
    go.disabled = !(shown = result);
  }

  async function play() {
    if (!shown) return;
    const { reading, order } = shown;
    const { text } = await readBoard("sliding", JSON.stringify(renumbered(reading.board, order)));
    const name = game.setup.name || t("shot.title");
    const saved = newGame("sliding", text, { picture: "own", follow: "on", name });
    const picture = await finishedPicture(reading, order);
    return openGame(saved, { files: [picture] }, { previous: game.entry().id });
  }

  function addReference() {
    chooseFiles({ accept: PICTURE_TYPES }, async ([reference]) => {
      const both = [files[0], await copyOf(reference)];
      await read(both, session.state.known); // One that is refused is not kept.
      return alterGame(game, {}, both);
    });
  }

  session.watch(follow);
  const [undo, redo] = historyButtons(game, signal);
  return bench({
    title: game.setup.name || t("shot.title"),
    subtitle: t("shot.check"),
    stage: overlay.element,
    actions: [
      box("verdict", status, go),
      findings,
      box("toolbar", undo, redo, button(t("shot.another"), "photo", chooseAnother, "tool")),
      pictureCard,
    ],
    cards: [
      card(
        t("shot.board"),
        note(t("shot.boardHelp")),
        box("pairs", ...counts),
        button(t("shot.findAgain"), "eye", () => session.play("forget")),
        button(t("shot.reference"), "plus", addReference),
        nameField(game, t("shot.title")),
      ),
    ],
  });
}

/** @param {number[]} size */
function middleOf([width, height]) {
  const side = SHARE_OF_A_FIRST_BOX * Math.min(width, height);
  return [(width - side) / 2, (height - side) / 2, side, side];
}
