/**
 * Solutions for hints, the automatic solve and the count of moves left.
 *
 * A solution is kept, and serves for every position along it. So following hints needs no
 * further requests, and always finishes, even where the solutions are not the shortest.
 */

import { t } from "../i18n/index.js";

/** @import { Progress } from "../server.js" */
/** @import { Rules } from "./session.js" */

/** @typedef {{ moves: string[], optimal: boolean }} Plan */

/**
 * @template State
 * @typedef {(state: State, signal: AbortSignal, onProgress: (progress: Progress) => void)
 *   => Promise<Plan>} Planner
 */

/** @template State */
export class Advisor {
  #rules;
  #planner;
  /** @type {Map<string, { plan: Plan, depth: number }>} Each position's plan, and its place in it. */
  #waypoints = new Map();

  /**
   * @param {Rules<State>} rules
   * @param {Planner<State>} planner
   */
  constructor(rules, planner) {
    this.#rules = rules;
    this.#planner = planner;
  }

  /**
   * @param {State} state
   * @returns {Plan | null}
   */
  known(state) {
    if (this.#rules.isSolved(state)) return { moves: [], optimal: true };
    const found = this.#waypoints.get(this.#rules.key(state));
    return found ? { ...found.plan, moves: found.plan.moves.slice(found.depth) } : null;
  }

  /**
   * @param {State} state
   * @param {AbortSignal} signal
   * @param {(progress: Progress) => void} [onProgress]
   */
  async plan(state, signal, onProgress = () => {}) {
    const known = this.known(state);
    if (known) return known;
    const plan = await this.#planner(state, signal, onProgress);
    signal.throwIfAborted();
    for (const [depth, move] of plan.moves.entries()) {
      const key = this.#rules.key(state);
      if (!this.#waypoints.get(key)?.plan.optimal) this.#waypoints.set(key, { plan, depth });
      state = this.#rules.apply(state, move) ?? state;
    }
    return plan;
  }
}

/**
 * Say why a result holds no solution, if it does not.
 * @param {{ status: string }} result
 */
export function requireSolved({ status }) {
  if (status === "unsolvable") throw new Error(t("solver.unsolvable"));
  if (status !== "solved") throw new Error(t("solver.gaveUp"));
}
