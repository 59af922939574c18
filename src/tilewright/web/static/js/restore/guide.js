/** For someone at a table: a piece is shown at once in the finished puzzle and in its photograph. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { button, statusLine } from "../ui/controls.js";
import { box } from "../ui/dom.js";
import { assemblyOrder } from "./cardboard.js";
import { spun } from "./mending.js";
import { Photographs } from "./photographs.js";

/** @import { RestoreBoard } from "./board.js" */
/** @import { Table } from "./cardboard.js" */
/** @import { Restoration } from "./input.js" */

/**
 * The setup's `step` is how far the walk has come, which looking up another piece does not change.
 * @param {Restoration} game
 * @param {Table} table
 * @param {RestoreBoard} board
 */
export function guide(game, table, board) {
  const { session, pieces } = game;
  const kept = Number(game.setup.step);
  let step = Number.isInteger(kept) && kept > 0 && kept <= pieces.count ? kept : 0;
  /** @type {number | null} A piece that was tapped since the last step. */
  let tapped = null;
  const photographs = new Photographs(table, lookUp);
  const stage = box("cardboard", box("half", board.element), photographs.element);
  const [width, height] = table.photographs[0].size;
  stage.classList.toggle("upright", height > width);
  const place = statusLine();
  const back = button(t("cardboard.previous"), "stepBack", () => walk(-1), "round");
  const next = button(t("cardboard.next"), "stepOn", () => walk(1), "primary");
  const controls = box("walk", place, back, next);

  /** @param {number} piece */
  function lookUp(piece) {
    tapped = piece < pieces.count ? piece : null;
    draw();
  }

  /** @param {number} by */
  function walk(by) {
    [step, tapped] = [step + by, null];
    game.choose({ step: `${step}` });
    draw();
  }

  function draw() {
    const view = spun(session.state);
    const isSolved = view.doubts !== null;
    const piece = isSolved ? (tapped ?? assemblyOrder(view)[step - 1] ?? null) : null;
    stage.classList.toggle("unsolved", !session.played);
    controls.hidden = !isSolved;
    back.disabled = step === 0;
    next.disabled = step === pieces.count;
    board.mark(piece);
    photographs.mark(piece === null ? null : { piece, turns: view.turns[piece] });
    if (piece === null) return void (place.textContent = t("cardboard.begin"));
    const [row, col] = spotOf(view, view.layout.indexOf(piece)).map((index) => index + 1);
    const words = tapped === null ? "cardboard.step" : "cardboard.place";
    place.textContent = t(words, { row, col, step, count: pieces.count });
  }

  board.onFind = lookUp;
  session.watch(draw);
  return { stage, controls };
}
