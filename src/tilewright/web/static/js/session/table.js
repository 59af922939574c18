/** The screen that all three games are played on. Each brings its board and its own cards. */

import { t } from "../i18n/index.js";
import { describeProgress } from "../server.js";
import { button, figures, note, statusLine } from "../ui/controls.js";
import { box, motionIsWelcome } from "../ui/dom.js";
import { isPicture, onIncomingFiles } from "../ui/files.js";
import { onKeys } from "../ui/input.js";
import { bench } from "../ui/layout.js";
import { messageOf, wasCancelled } from "../ui/notices.js";
import { Advisor } from "./advisor.js";
import { asClock, bestIn, enterScore } from "./bests.js";
import { linkTo } from "./opening.js";
import { Playback } from "./playback.js";
import { isSavedGame } from "./saves.js";
import { importGame, sharingCard } from "./sharing.js";
import { showWin } from "./win.js";

/** @import { Plan, Planner } from "./advisor.js" */
/** @import { Game } from "./opening.js" */
/** @import { Session } from "./session.js" */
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
 * @property {HTMLElement} [aids] Controls that belong just under the board.
 * @property {HTMLElement[]} cards
 * @property {string} contest What personal bests are kept for.
 * @property {Planner<State>} planner
 * @property {"par" | "left"} [gauge] Show the optimum from the start, or from every position.
 * @property {number} [par] Given, where it need not be worked out.
 * @property {Notation<State>} notation
 * @property {{ label: string, open: () => unknown }} next What the win screen offers.
 * @property {(photos: File[]) => Promise<unknown>} [usePhotos]
 */

const MILLISECONDS_TO_ADMIRE = 1100;
const MILLISECONDS_BEFORE_COUNTING = 60;
const MILLISECONDS_A_TICK = 100;

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Table<State>} table
 * @param {AbortSignal} signal
 */
export function gameScreen(game, table, signal) {
  const { session } = game;
  const advisor = new Advisor(game.rules, table.planner);
  history.replaceState(null, "", linkTo(game.snapshot()));
  session.watch(() => table.board.draw(session.state));
  const optimum = trackOptimum(game, table, advisor, signal);
  celebrateWins(session, table, optimum, signal);

  onIncomingFiles(async (files) => {
    const photos = files.filter(isPicture);
    if (photos.length && table.usePhotos) return table.usePhotos(photos);
    return (await isSavedGame(files[0])) ? importGame(files[0]) : table.notation.open(files[0]);
  }, signal);

  return bench({
    title: table.title,
    subtitle: table.subtitle,
    figures: scoreboard(session, table, optimum, signal),
    stage: [table.board.element, table.aids],
    actions: actions(session, table.board, advisor, signal),
    cards: [...table.cards, sharingCard(game, table.notation), note(table.help)],
  });
}

/**
 * Undo, redo and restart, with their keys.
 * @param {Session<any>} session
 * @param {AbortSignal} signal
 */
export function historyButtons(session, signal) {
  const undo = button(t("undo"), "undo", () => session.undo(), "tool");
  const redo = button(t("redo"), "redo", () => session.redo(), "tool");
  const restart = button(t("restart"), "restart", () => session.restart(), "tool");
  session.watch(() => {
    undo.disabled = !session.played;
    redo.disabled = !session.ahead;
  });
  const [back, forth] = [() => undo.click(), () => redo.click()];
  onKeys({ "Control+z": back, "Control+y": forth, "Control+Shift+z": forth }, signal);
  return [undo, redo, restart];
}

/**
 * @template State
 * @param {Session<State>} session
 * @param {Board<State>} board
 * @param {Advisor<State>} advisor
 * @param {AbortSignal} signal
 */
function actions(session, board, advisor, signal) {
  const playback = new Playback(session, signal);
  const status = statusLine();
  let asking = new AbortController();
  const cancel = button(t("cancel"), "close", () => asking.abort());

  /** @param {(plan: Plan) => string} use Returns what to say. */
  async function ask(use) {
    asking.abort();
    const mine = (asking = new AbortController());
    playback.close();
    let words = "";
    try {
      const plan = await advisor.plan(session.state, mine.signal, (progress) => {
        status.textContent = describeProgress(progress);
        cancel.hidden = false;
      });
      session.assisted = true;
      words = use(plan);
    } catch (error) {
      if (!wasCancelled(error)) words = messageOf(error);
    }
    status.textContent = words;
    cancel.hidden = true;
  }

  /** @param {Plan} plan */
  function giveHint({ moves, optimal }) {
    const advice = board.point(moves[0]);
    return optimal ? t("hint.withCount", { advice, n: moves.length }) : advice;
  }

  /** @param {Plan} plan */
  function playSolution({ moves, optimal }) {
    playback.open(moves);
    playback.play();
    return t(optimal ? "solver.shortest" : "solver.found", { n: moves.length });
  }

  const hint = button(t("hint"), "hint", () => ask(giveHint), "tool");
  const solve = button(t("solve"), "solve", () => ask(playSolution), "tool");
  session.watch(() => {
    asking.abort();
    hint.disabled = solve.disabled = session.solved;
    cancel.hidden = true;
    if (playback.element.hidden) status.textContent = "";
  });
  signal.addEventListener("abort", () => asking.abort());
  onKeys({ h: () => hint.click(), Escape: () => asking.abort() }, signal);
  const toolbar = box("toolbar", ...historyButtons(session, signal), hint, solve);
  return [toolbar, playback.element, box("advice", status, cancel)];
}

/**
 * The fewest moves from the start and from the current position, each null until it is proved.
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Table<State>} table
 * @param {Advisor<State>} advisor
 * @param {AbortSignal} signal
 */
function trackOptimum({ session, start }, { gauge, par }, advisor, signal) {
  /** @param {Plan | null} plan */
  const provedLength = (plan) => (plan?.optimal ? plan.moves.length : null);
  const optimum = { par: par ?? null, left: () => provedLength(advisor.known(session.state)) };
  const leaveUnknown = () => {}; // A hint would meet the same failure, and explain it.
  if (gauge && par === undefined) {
    advisor.plan(start, signal).then((plan) => (optimum.par = provedLength(plan)), leaveUnknown);
  }
  if (gauge !== "left") return optimum;

  let counting = new AbortController();
  session.watch(() => {
    counting.abort();
    const stale = (counting = new AbortController()).signal;
    const count = () => stale.aborted || advisor.plan(session.state, stale).catch(leaveUnknown);
    if (session.state !== start || optimum.par) setTimeout(count, MILLISECONDS_BEFORE_COUNTING);
  });
  signal.addEventListener("abort", () => counting.abort());
  return optimum;
}

/** @typedef {ReturnType<typeof trackOptimum>} Optimum */

/**
 * @param {Session<any>} session
 * @param {Table<any>} table
 * @param {Optimum} optimum
 * @param {AbortSignal} signal
 */
function scoreboard(session, { gauge, contest }, optimum, signal) {
  /** @type {Record<string, string>} */
  const gauged = gauge ? { [gauge]: t(gauge) } : {};
  const shown = figures({ moves: t("moves"), time: t("time"), ...gauged, best: t("best") });
  function draw() {
    const limit = gauge && { [gauge]: gauge === "par" ? optimum.par : optimum.left() };
    const best = bestIn(contest)?.moves;
    shown.show({ moves: session.count, time: asClock(session.seconds), best, ...limit });
  }
  session.watch(draw);
  const ticking = setInterval(draw, MILLISECONDS_A_TICK);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return shown.element;
}

/**
 * @param {Session<any>} session
 * @param {Table<any>} table
 * @param {Optimum} optimum
 * @param {AbortSignal} signal
 */
function celebrateWins(session, { contest, next }, optimum, signal) {
  let wasSolved = session.solved;
  /** @type {number | undefined} */
  let pause;
  session.watch(() => {
    clearTimeout(pause);
    if (session.solved && !wasSolved) {
      const score = { moves: session.count, seconds: session.seconds };
      const isBest = !session.assisted && enterScore(contest, score);
      const show = () => showWin(session, { contest, isBest, par: optimum.par, next });
      pause = setTimeout(show, motionIsWelcome() ? MILLISECONDS_TO_ADMIRE : 0);
    }
    wasSolved = session.solved;
  });
  signal.addEventListener("abort", () => clearTimeout(pause));
}
