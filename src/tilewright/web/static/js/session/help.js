/** The Hint and Solve buttons, and what they say. */

import { t } from "../i18n/index.js";
import { button, statusLine } from "../ui/controls.js";
import { box } from "../ui/dom.js";
import { onKeys } from "../ui/input.js";
import { messageOf, wasCancelled } from "../ui/notices.js";
import { promptly } from "./advisor.js";
import { markShown } from "./bests.js";
import { Playback } from "./playback.js";

/** @import { Advisor, Plan } from "./advisor.js" */
/** @import { Game } from "./opening.js" */
/** @import { Board } from "./table.js" */

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Board<State>} board
 * @param {Advisor<State>} advisor
 * @param {AbortSignal} signal
 */
export function helpControls({ session, rules, start }, board, advisor, signal) {
  const status = statusLine();
  const say = (/** @type {string} */ words) => void (status.textContent = words);
  const playback = new Playback(session, signal);
  let asking = new AbortController();
  let isShortest = false;
  const cancel = button(t("cancel"), "close", () => asking.abort());

  /** @param {string} words */
  function wait(words) {
    say(words);
    cancel.hidden = false;
  }

  /** @param {(plan: Plan) => void} use */
  async function ask(use) {
    asking.abort();
    const mine = (asking = new AbortController());
    playback.close();
    try {
      const plan = await promptly((inquiry) => advisor.advise(session, inquiry), mine.signal, wait);
      mine.signal.throwIfAborted();
      session.markAssisted();
      markShown(rules.key(start));
      use(plan);
    } catch (error) {
      if (asking === mine) say(wasCancelled(error) ? "" : messageOf(error));
    }
    if (asking !== mine) return;
    cancel.hidden = true;
    if (status.textContent) status.scrollIntoView({ block: "nearest" });
  }

  /** @param {Plan} plan */
  function giveHint({ moves, optimal }) {
    const advice = board.point(moves[0]);
    const n = session.costOf(moves);
    if (moves.length === 1) say(t("hint.last", { advice }));
    else say(optimal ? t("hint.withCount", { advice, n }) : advice);
  }

  /** @param {Plan} plan */
  function playSolution({ moves, optimal }) {
    isShortest = optimal;
    playback.open(moves);
    playback.play();
    sayWhatIsLeft();
  }

  function sayWhatIsLeft() {
    const { moves, played } = session.history;
    if (playback.element.hidden || session.solved) return say("");
    const n = session.costOf(moves.slice(played));
    say(t(isShortest ? "solver.shortest" : "solver.found", { n }));
  }

  const hint = button(t("hint"), "hint", () => ask(giveHint), "tool");
  const solve = button(t("solve"), "solve", () => ask(playSolution), "tool");
  session.watch(() => {
    asking.abort();
    hint.disabled = solve.disabled = session.solved;
    cancel.hidden = true;
    sayWhatIsLeft();
  });
  signal.addEventListener("abort", () => asking.abort());
  onKeys({ h: () => hint.click(), Escape: () => asking.abort() }, signal);
  return { buttons: [hint, solve], panels: [playback.element, box("advice", status, cancel)], say };
}
