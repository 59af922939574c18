/** The next few moves in large type, for someone who makes them in another game as well. */

import { t } from "../i18n/index.js";
import { solve } from "../server.js";
import { requireSolved } from "../session/advisor.js";
import { markShown } from "../session/bests.js";
import { rules } from "../sliding/rules.js";
import { announce, box, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isForField } from "../ui/input.js";
import { messageOf, wasCancelled } from "../ui/notices.js";

/** @import { Direction } from "../grid.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { SlidingBoard } from "../sliding/board.js" */
/** @import { Position } from "../sliding/rules.js" */

const MOVES_SHOWN = 4;
const SECONDS_TO_PLAN = 10;

/**
 * @param {Game<Position> & { start: Position }} game
 * @param {SlidingBoard} board
 * @param {AbortSignal} signal
 */
export function followAlong({ session, start }, board, signal) {
  /** @type {Map<string, string[]>} The moves that are left, from each position on a known way. */
  const ways = new Map();
  let planning = new AbortController();
  const moves = box("moves");
  const caption = h("small");
  const element = h("button", { class: "follow", onclick: advance }, moves, caption);

  function advance() {
    const [move] = ways.get(rules.key(session.state)) ?? [];
    if (!move) return draw();
    session.play(move);
  }

  function draw() {
    planning.abort();
    const way = session.solved ? [] : ways.get(rules.key(session.state));
    element.hidden = session.solved;
    fill(moves, ...(way ?? []).slice(0, MOVES_SHOWN).map(drawMove));
    caption.textContent = way ? t("follow.left", { n: way.length }) : t("progress.thinking");
    if (way?.length) announce(board.point(way[0]));
    if (way) return;
    plan(session.state).then(draw, (error) => {
      if (!wasCancelled(error)) caption.textContent = messageOf(error);
    });
  }

  /** @param {Position} position */
  async function plan(position) {
    const wanted = AbortSignal.any([signal, (planning = new AbortController()).signal]);
    const options = { metric: "multi" };
    const request = { board: JSON.stringify(position), options, cutoff: SECONDS_TO_PLAN };
    const result = await solve("sliding", request, wanted);
    requireSolved(result);
    markShown(rules.key(start));
    /** @type {string[]} */
    const slides = result.path.match(/(.)\1*/g);
    slides.forEach((move, done) => {
      ways.set(rules.key(position), slides.slice(done));
      position = rules.apply(position, move) ?? position;
    });
  }

  /** @param {KeyboardEvent} event On a button or a link, these keys press that. */
  function press(event) {
    const isTaken = isForField(event) || document.activeElement?.matches("button:not(.tile), a");
    if (isTaken || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    advance();
  }

  document.addEventListener("keydown", press, { signal });
  // After the board's own listener, whose drawing would wipe out the mark on the next tiles.
  queueMicrotask(() => session.watch(draw));
  return element;
}

/** @param {string} move */
function drawMove(move) {
  const way = /** @type {Direction} */ (move[0]);
  const words = move.length > 1 ? `${t(`way.${way}`)} ×${move.length}` : t(`way.${way}`);
  return h("span", { "data-way": way }, icon("arrow"), words);
}
