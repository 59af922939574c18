/** The screen that all three games are played on. Each brings its board and its own cards. */

import { t } from "../i18n/index.js";
import { button, card, note } from "../ui/controls.js";
import { box } from "../ui/dom.js";
import { isPicture, onIncomingFiles, requireText } from "../ui/files.js";
import { onKeys } from "../ui/input.js";
import { bench } from "../ui/layout.js";
import { toast } from "../ui/notices.js";
import { Advisor } from "./advisor.js";
import { helpControls } from "./help.js";
import { linkTo, resumePrevious } from "./opening.js";
import { isSavedGame } from "./saves.js";
import { scoreboard } from "./scoring.js";
import { importGame, sharingCard } from "./sharing.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Planner } from "./advisor.js" */
/** @import { Game } from "./opening.js" */
/** @import { Notation } from "./sharing.js" */

/**
 * @template State
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(state: State) => void} draw
 * @property {(move: string) => string} point Mark a move on the board, and put it in words.
 */

/**
 * @template State
 * @typedef {object} Table
 * @property {string} title
 * @property {string} subtitle
 * @property {string} help
 * @property {Board<State>} board
 * @property {Child[]} [aids] What belongs next to the board.
 * @property {HTMLElement} [guide] It shows and counts the moves, in place of hints and figures.
 * @property {HTMLElement[]} cards
 * @property {string} contest What personal bests are kept for.
 * @property {Planner<State>} planner
 * @property {("par" | "left")[]} gauges Show the optimum from the start, and from every position.
 * @property {number} [par] Given, where it need not be worked out.
 * @property {Notation<State>} notation
 * @property {{ label: string, open: () => unknown }} next What the win screen offers.
 * @property {(photos: File[]) => Promise<unknown>} [usePhotos]
 */

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Table<State>} table
 * @param {AbortSignal} signal
 */
export function gameScreen(game, table, signal) {
  const { session } = game;
  signal.throwIfAborted();
  const advisor = new Advisor(game.rules, table.planner);
  history.replaceState(history.state, "", `#/${linkTo(game.entry().saved)}`);
  session.watch(() => table.board.draw(session.state));
  const help = table.guide ? null : helpControls(game, table.board, advisor, signal);
  const figures = scoreboard(game, table, advisor, help?.say ?? toast, signal);

  onIncomingFiles(async (files) => {
    if (files.some(isPicture) && table.usePhotos) return table.usePhotos(files);
    if (await isSavedGame(files[0])) return importGame(files[0]);
    return table.notation.open(await requireText(files[0]));
  }, signal);

  return bench({
    title: game.setup.name || table.title,
    subtitle: table.subtitle,
    figures: help && figures,
    stage: table.board.element,
    actions: [
      table.guide,
      ...(help?.panels ?? []),
      ...(table.aids ?? []),
      box("toolbar", ...historyButtons(game, signal), ...(help?.buttons ?? [])),
    ],
    cards: [
      ...table.cards,
      sharingCard(game, table.title, table.notation),
      card(t("help"), note(table.help)),
    ],
  });
}

/**
 * Undo, redo and restart, with their keys.
 * @param {Game<any>} game
 * @param {AbortSignal} signal
 */
export function historyButtons(game, signal) {
  const { session } = game;
  const { previous } = game.entry();
  const goBack = () => (session.canUndo ? session.undo() : resumePrevious(game));
  const undo = button(t("undo"), "undo", goBack, "tool");
  const redo = button(t("redo"), "redo", () => session.redo(), "tool");
  const restart = button(t("restart"), "restart", () => session.restart(), "tool");
  session.watch(() => {
    undo.disabled = !session.canUndo && !previous;
    redo.disabled = !session.canRedo;
  });
  const [back, forth] = [() => undo.click(), () => redo.click()];
  onKeys({ "Control+z": back, "Control+y": forth, "Control+Shift+z": forth }, signal);
  return [undo, redo, restart];
}
