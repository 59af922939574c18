/** The figures above a game, and what a win earns. */

import { t } from "../i18n/index.js";
import { figures } from "../ui/controls.js";
import { motionIsWelcome } from "../ui/dom.js";
import { SECONDS_TO_ANSWER, Unsolvable } from "./advisor.js";
import { asClock, bestIn, enterScore, markShown, markWon, wasJustShown } from "./bests.js";
import { showWin } from "./win.js";

/** @import { Advisor } from "./advisor.js" */
/** @import { Game } from "./opening.js" */
/** @import { Table } from "./table.js" */
/** @import { Unranked } from "./win.js" */

/** @typedef {{ par: number | null, left: number | null }} Optimum Each is null until proved. */

const MILLISECONDS_TO_ADMIRE = 1100;
const MILLISECONDS_BEFORE_COUNTING = 60;
const MILLISECONDS_A_TICK = 100;

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Table<State>} table
 * @param {Advisor<State>} advisor
 * @param {(words: string) => void} say
 * @param {AbortSignal} signal
 */
export function scoreboard(game, table, advisor, say, signal) {
  const { session } = game;
  const gauged = Object.fromEntries(table.gauges.map((gauge) => [gauge, t(gauge)]));
  const shown = figures({ moves: t("moves"), time: t("time"), ...gauged, best: t("best") });
  const optimum = trackOptimum(game, table, advisor, say, signal);
  celebrateWins(game, table, optimum, signal);
  function draw() {
    const limits = Object.fromEntries(table.gauges.map((gauge) => [gauge, optimum[gauge]]));
    const best = bestIn(table.contest)?.moves;
    shown.show({ moves: session.count, time: asClock(session.seconds), best, ...limits });
  }
  session.watch(draw);
  const ticking = setInterval(draw, MILLISECONDS_A_TICK);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return shown.element;
}

/**
 * The fewest moves from the start, and from the current position.
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Table<State>} table
 * @param {Advisor<State>} advisor
 * @param {(words: string) => void} say
 * @param {AbortSignal} signal
 */
function trackOptimum({ session, start }, { gauges, par }, advisor, say, signal) {
  /** @type {Optimum} */
  const optimum = { par: par ?? null, left: null };
  if (!gauges.length) return optimum;
  const leaveUnknown = () => {}; // A hint would meet the same failure, and explain it.
  /** A board whose par is out of reach would keep the solver busy for nothing after every move. */
  let isCountable = par !== undefined || !gauges.includes("par");
  let whyUnsolvable = "";
  let counting = new AbortController();

  function recount() {
    counting.abort();
    const { signal } = (counting = new AbortController());
    const known = advisor.known(session.state);
    optimum.left = known?.optimal ? session.costOf(known.moves) : null;
    if (session.state === start) optimum.left ??= optimum.par;
    if (whyUnsolvable) say(whyUnsolvable);
    else if (isCountable && session.state !== start) {
      setTimeout(
        () => signal.aborted || count(signal).catch(leaveUnknown),
        MILLISECONDS_BEFORE_COUNTING,
      );
    }
  }

  /** @param {AbortSignal} signal */
  async function count(signal) {
    const plan = await advisor.advise(session, { signal, cutoff: SECONDS_TO_ANSWER });
    if (plan.optimal && !signal.aborted) optimum.left = session.costOf(plan.moves);
  }

  async function findPar() {
    try {
      const { optimal, moves } = await advisor.plan(start, { signal });
      optimum.par = optimal ? moves.length : null;
      isCountable ||= optimal;
    } catch (error) {
      if (error instanceof Unsolvable) whyUnsolvable = error.message;
    }
    if (!signal.aborted) recount();
  }

  session.watch(recount);
  if (par === undefined) findPar();
  signal.addEventListener("abort", () => counting.abort());
  return optimum;
}

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Table<State>} table
 * @param {Optimum} optimum
 * @param {AbortSignal} signal
 */
function celebrateWins(game, { contest, next, par }, optimum, signal) {
  const { session, rules, start } = game;
  let wasSolved = session.solved;
  let { attempts } = session;
  /** @type {number | undefined} */
  let pause;
  /** @type {HTMLDialogElement | undefined} */
  let card;
  session.watch(() => {
    clearTimeout(pause);
    card?.close();
    const isSameAttempt = attempts.earlier === session.attempts.earlier;
    if (session.solved && !wasSolved && isSameAttempt) {
      const unranked = whyUnranked(game);
      if (unranked === "assisted") markShown(rules.key(start));
      if (par !== undefined) markWon(contest);
      const isBest =
        !unranked && enterScore(contest, { moves: session.count, seconds: session.seconds });
      const outcome = { contest, isBest, unranked, par: optimum.par, next };
      const show = () => (card = showWin(session, outcome));
      pause = setTimeout(show, motionIsWelcome() ? MILLISECONDS_TO_ADMIRE : 0);
    }
    ({ solved: wasSolved, attempts } = session);
  });
  signal.addEventListener("abort", () => clearTimeout(pause));
}

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @returns {Unranked}
 */
function whyUnranked({ entry, rules, start }) {
  const { saved, dealt, attempts } = entry();
  if (saved.assisted || saved.setup.follow) return "assisted";
  if (saved.imported) return "imported";
  if (saved.setup.shuffle && !dealt) return "linked";
  if (wasJustShown(rules.key(start))) return "shown";
  return attempts?.earlier.some(({ assisted }) => assisted) ? "assisted" : null;
}
