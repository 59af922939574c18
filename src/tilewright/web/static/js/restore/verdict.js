/** What is said of a restored picture, and what is offered to try next. */

import { adviceIn, t, wordAdvice } from "../i18n/index.js";
import { button, note, row } from "../ui/controls.js";
import { box, fill } from "../ui/dom.js";
import { optionsOf } from "./options.js";
import { doubtfulSeams } from "./rules.js";

/** @import { Advice } from "../i18n/index.js" */
/** @import { Restoration } from "./input.js" */
/** @import { Draft } from "./rules.js" */

/** @param {Restoration} game */
export function verdictOn({ session: { state, last }, pieces }) {
  const n = doubtfulSeams(state).length;
  if (state.verdict?.sure) return t(n ? "restore.sureBut" : "restore.sureOfIt", { n });
  if (state.verdict) return t(n ? "restore.notSure" : "restore.notSureOfWhole", { n });
  if (state.doubts) return t(n ? "restore.mendedBut" : "restore.mended", { n });
  if (/^(set|lay) /.test(last?.move ?? "")) return t("restore.stopped");
  return t(pieces.sheet?.sure === false ? "restore.checkGrid" : "restore.ready");
}

export class Findings {
  #game;
  #solve;
  element = box("findings");

  /**
   * @param {Restoration} game
   * @param {() => unknown} solve
   */
  constructor(game, solve) {
    this.#game = game;
    this.#solve = solve;
  }

  /** @param {Draft} draft */
  show({ verdict, layout, count, owners, doubts }) {
    const missing = doubts && !owners ? layout.length - count : 0;
    this.#list(verdict?.advice ?? [], missing, verdict?.sure === false);
  }

  /** @param {object} result One with no picture. */
  explain(result) {
    this.#list(adviceIn(result), 0, true);
  }

  /**
   * @param {Advice[]} advice
   * @param {number} missing
   * @param {boolean} isUnsure
   */
  #list(advice, missing, isUnsure) {
    const { session, grid, pieces } = this.#game;
    const { pose, pictures } = optionsOf(this.#game);
    const { within, pins } = session.state;
    const isOne = pictures === "one" && !within && !grid.only && !pins.length;
    const mayBeMixed = isOne && (missing > 0 || (isUnsure && !pieces.sheet));
    const mayBeTurned = pose === "upright" && advice.some(({ code }) => code === "try_rotate");
    const notes = advice.filter(({ code }) => code !== "empty_cells").map(wordAdvice);
    if (missing)
      notes.unshift(t(isOne ? "restore.missingOrMixed" : "restore.missing", { n: missing }));
    const offers = [
      mayBeTurned && this.#offer(t("restore.tryTurned"), { pose: "turned" }),
      mayBeMixed && this.#offer(t("restore.trySeveral"), { pictures: "several" }),
    ];
    fill(this.element, offers.some(Boolean) && row(...offers), ...notes.map(note));
  }

  /**
   * @param {string} label
   * @param {Record<string, string>} choices
   */
  #offer(label, choices) {
    return button(label, "solve", () => {
      this.#game.choose(choices);
      this.#solve();
    });
  }
}
