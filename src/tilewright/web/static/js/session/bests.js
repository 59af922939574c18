/** Personal bests: the fewest moves and the shortest time in each contest, such as one level. */

import { recall, remember } from "../storage.js";

/** @typedef {{ moves: number, seconds: number }} Score */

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
