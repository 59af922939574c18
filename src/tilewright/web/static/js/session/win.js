/** The win card. It takes its place among the controls, so the finished board stays in view. */

import { range } from "../grid.js";
import { t } from "../i18n/index.js";
import { button, figures, note, row } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { focusBoard } from "../ui/layout.js";
import { asClock, bestIn, starsFor } from "./bests.js";

/** @import { Session } from "./session.js" */

/** @typedef {"assisted" | "shown" | "imported" | "linked" | null} Unranked */

const CONFETTI = 28;

/**
 * @param {Session<any>} session
 * @param {object} outcome
 * @param {string} outcome.contest
 * @param {boolean} outcome.isBest
 * @param {Unranked} outcome.unranked Why it cannot be one.
 * @param {number | null} outcome.par The fewest moves possible, where that is known.
 * @param {{ label: string, open: () => unknown }} outcome.next
 */
export function showWin(session, { contest, isBest, unranked, par, next }) {
  const { count, seconds } = session;
  const assisted = unranked === "assisted" || unranked === "shown";
  const best = bestIn(contest);
  /** @type {Record<string, string>} */
  const labels = { moves: t("moves"), time: t("time"), ...(par && { par: t("par") }) };
  const tally = figures(labels);
  tally.show({ moves: count, time: asClock(seconds), ...(par && { par }) });
  const onward = button(next.label, "arrow", next.open, "primary");
  onward.autofocus = true;
  const again = button(t("win.again"), "restart", () => session.restart());
  const title = t(count === par && !assisted ? "win.perfect" : "win.title");
  const onkeydown = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && card.close();
  const onclose = () => {
    card.remove();
    focusBoard();
  };
  /** @type {HTMLDialogElement} */
  const card = h(
    "dialog",
    { class: "win", "aria-label": title, onkeydown, onclose },
    h(
      "header",
      {},
      box("seal", t("win.seal"), !assisted && confetti()),
      h("h2", {}, title),
      !assisted && par !== null && stars(starsFor(count, par)),
      button(t("close"), "close", () => card.close(), "round"),
    ),
    tally.element,
    isBest && h("p", { class: "ribbon" }, t("win.newBest")),
    unranked && note(t(`win.${unranked}`)),
    best && !isBest && note(t("win.best", { n: best.moves, time: asClock(best.seconds) })),
    row(again, onward),
  );
  document.querySelector(".actions")?.prepend(card);
  card.show();
  return card;
}

/** @param {number} earned */
export function stars(earned) {
  const marks = range(3).map((n) => h("span", { class: n < earned && "earned" }, icon("star")));
  const label = t("stars", { n: earned });
  return h("span", { class: "stars", role: "img", "aria-label": label }, ...marks);
}

function confetti() {
  const scraps = range(CONFETTI).map((index) =>
    h("i", { style: { "--angle": `${index / CONFETTI}turn`, "--reach": 0.5 + Math.random() } }),
  );
  return box("confetti", ...scraps);
}
