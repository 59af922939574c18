/** Personal bests: the fewest moves and the shortest time in each contest, such as one level. */

import { forget, keys, recall, remember } from "../storage.js";

/** @typedef {{ moves: number, seconds: number }} Score */

const MILLISECONDS_TO_FORGET_A_SOLUTION = 60 * 60 * 1000;

/**
 * @param {string} contest
 * @returns {Score | null}
 */
export function bestIn(contest) {
  const best = recall(`best.${contest}`);
  return Number.isFinite(best?.moves) && Number.isFinite(best?.seconds) ? best : null;
}

/**
 * Enter a score, and tell whether it improves on the best in either way.
 * @param {string} contest
 * @param {Score} score
 */
export function enterScore(contest, { moves, seconds }) {
  const best = bestIn(contest) ?? { moves: Infinity, seconds: Infinity };
  remember(`best.${contest}`, {
    version: 1,
    moves: Math.min(moves, best.moves),
    seconds: Math.min(seconds, best.seconds),
  });
  return moves < best.moves || seconds < best.seconds;
}

/** @param {string} contest It has been won, though perhaps with help. */
export function markWon(contest) {
  remember(`won.${contest}`, true);
}

/** @param {string} contest */
export function wasWon(contest) {
  return Boolean(bestIn(contest) || recall(`won.${contest}`));
}

export function countBests() {
  return bestKeys().length;
}

export function resetBests() {
  [...bestKeys(), ...keys().filter((key) => key.startsWith("won."))].forEach(forget);
}

/** @param {string} board Moves were shown on it, so for a while a win on it proves nothing. */
export function markShown(board) {
  remember("shown", { ...lateShowings(), [board]: Date.now() });
}

/** @param {string} board */
export function wasJustShown(board) {
  return board in lateShowings();
}

/**
 * Three stars at par, two within half as much again, and one for finishing.
 * @param {number} moves
 * @param {number} par
 */
export function starsFor(moves, par) {
  return moves <= par ? 3 : moves <= 1.5 * par ? 2 : 1;
}

/** @param {number} seconds */
export function asClock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

function bestKeys() {
  return keys().filter((key) => key.startsWith("best."));
}

function lateShowings() {
  const since = Date.now() - MILLISECONDS_TO_FORGET_A_SOLUTION;
  return Object.fromEntries(Object.entries(recall("shown") ?? {}).filter(([, at]) => at > since));
}
