/** The next few moves in large type, for someone who makes them in another game as well. */

import { t } from "../i18n/index.js";
import { Advisor, promptly } from "../session/advisor.js";
import { markShown } from "../session/bests.js";
import { announce, box, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isForField } from "../ui/input.js";
import { messageOf, wasCancelled } from "../ui/notices.js";

/** @import { Direction } from "../grid.js" */
/** @import { Planner } from "../session/advisor.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { Board } from "../session/table.js" */

const MOVES_SHOWN = 4;

/**
 * @template State
 * @param {Game<State> & { start: State }} game
 * @param {Board<State> & { faceOf: (state: State, move: string) => HTMLElement | null }} board
 * @param {Planner<State>} planner
 * @param {AbortSignal} signal
 */
export function followAlong({ session, rules, start }, board, planner, signal) {
  const advisor = new Advisor(rules, planner);
  let planning = new AbortController();
  const steps = box("moves");
  const caption = h("small");
  const element = h("button", { class: "follow", onclick: advance }, steps, caption);

  function advance() {
    const [move] = advisor.known(session.state)?.moves ?? [];
    if (!move) return draw();
    session.play(move);
  }

  function draw() {
    planning.abort();
    const moves = advisor.known(session.state)?.moves;
    element.hidden = session.solved;
    fill(steps, ...drawSteps(moves?.slice(0, MOVES_SHOWN) ?? []));
    say(moves ? t("follow.left", { n: moves.length }) : t("progress.thinking"));
    if (moves?.length) announce(board.point(moves[0]));
    if (moves) return;
    plan().then(draw, (error) => wasCancelled(error) || say(messageOf(error)));
  }

  /** @param {string[]} moves */
  function drawSteps(moves) {
    let { state } = session;
    return moves.map((move) => {
      const step = box("step", board.faceOf(state, move), drawPath(move));
      state = rules.apply(state, move) ?? state;
      return step;
    });
  }

  async function plan() {
    const { state } = session;
    const wanted = AbortSignal.any([signal, (planning = new AbortController()).signal]);
    await promptly((inquiry) => advisor.plan(state, inquiry), wanted, say);
    markShown(rules.key(start));
  }

  /** @param {string} words */
  function say(words) {
    caption.textContent = words;
  }

  /** @param {KeyboardEvent} event On a button or a link, these keys press that. */
  function press(event) {
    const isOnControl = document.activeElement?.matches("button:not(.tile, .piece), a");
    if (isForField(event) || isOnControl || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    advance();
  }

  document.addEventListener("keydown", press, { signal });
  // After the board's own listener, whose drawing would wipe out the mark on the next piece.
  queueMicrotask(() => session.watch(draw));
  return element;
}

/** @param {string} move An arrow for each straight run of it. */
function drawPath(move) {
  const arrows = (move.match(/([UDLR])\1*/g) ?? []).map((run) => {
    const way = /** @type {Direction} */ (run[0]);
    const word = h("span", { class: "unseen" }, t(`way.${way}`));
    return h("span", { "data-way": way }, icon("arrow"), word, run.length > 1 && `×${run.length}`);
  });
  return box("ways", ...arrows);
}
