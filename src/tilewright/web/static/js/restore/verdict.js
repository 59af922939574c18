/** What is said of a restored picture, and what is offered to try next. */

import { adviceIn, t, wordAdvice } from "../i18n/index.js";
import { button, note, row } from "../ui/controls.js";
import { box, fill } from "../ui/dom.js";
import { isWhole } from "./cardboard.js";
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
  if (pieces.table) return t("cardboard.ready");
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
  show(draft) {
    const { verdict, layout, count, owners, doubts } = draft;
    const { table, advice } = this.#game.pieces;
    const isInGroups =
      table && (!isWhole(draft) || verdict?.advice.some(({ code }) => code === "in_groups"));
    const missing = doubts && !owners && !isInGroups ? layout.length - count : 0;
    this.#list(verdict?.advice ?? (table ? advice : []), missing, verdict?.sure === false);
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
    const isOne = pictures === "one" && !pieces.table && !within && !grid.only && !pins.length;
    const mayBeMixed = isOne && (missing > 0 || (isUnsure && !pieces.sheet));
    const mayBeTurned = pose === "upright" && advice.some(({ code }) => code === "try_rotate");
    const notes = advice
      .filter(({ code }) => code !== "empty_cells")
      .map((each) => this.#word(each));
    if (missing)
      notes.unshift(t(isOne ? "restore.missingOrMixed" : "restore.missing", { n: missing }));
    const offers = [
      mayBeTurned && this.#offer(t("restore.tryTurned"), { pose: "turned" }),
      mayBeMixed && this.#offer(t("restore.trySeveral"), { pictures: "several" }),
    ];
    fill(this.element, offers.some(Boolean) && row(...offers), ...notes.map(note));
  }

  /** @param {Advice} advice */
  #word(advice) {
    const photographs = this.#game.pieces.table?.photographs;
    if (!photographs || advice.code !== "pieces_touch") return wordAdvice(advice);
    // The library gets a lone photograph as bytes, without its name.
    const names = photographs.length > 1 ? advice.names : photographs[0].name;
    return `${wordAdvice({ ...advice, names })} ${t("cardboard.unread")}`;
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
