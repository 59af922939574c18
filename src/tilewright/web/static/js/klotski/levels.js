/** The built-in levels, by difficulty. */

import { t } from "../i18n/index.js";
import { navigate } from "../navigation.js";
import { catalog } from "../server.js";
import { bestIn, starsFor, wasWon } from "../session/bests.js";
import { linkTo } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { stars } from "../session/win.js";
import { box, h } from "../ui/dom.js";
import { heading } from "../ui/layout.js";
import { diagram } from "./art.js";
import { titleOf } from "./names.js";

/** @import { Level } from "./names.js" */

export async function show() {
  const { levels } = await catalog();
  const groups = [...new Set(levels.map(({ difficulty }) => difficulty))].map((difficulty) => {
    const cards = levels.filter((level) => level.difficulty === difficulty).map(levelCard);
    return h("section", {}, h("h2", {}, t(`difficulty.${difficulty}`)), box("levels", ...cards));
  });
  const done = levels.filter((level) => wasWon(contestOf(level))).length;
  const total = levels.filter(({ par }) => par !== null).length;
  return box("page", heading(t("levels.title"), t("levels.lead", { done, total })), ...groups);
}

/** @param {Level} level */
export function levelCard(level) {
  const { par } = level;
  const best = bestIn(contestOf(level));
  return h(
    "button",
    { class: "level", onclick: () => openLevel(level) },
    diagram(level.board),
    h("strong", {}, titleOf(level)),
    h("small", {}, par === null ? t("levels.noPar") : t("levels.par", { n: par })),
    best && par !== null && stars(starsFor(best.moves, par)),
    !best && wasWon(contestOf(level)) && h("small", { class: "won" }, t("levels.helped")),
  );
}

/** @param {Level} level If it was begun, it is resumed. */
export function openLevel({ names }) {
  return navigate(linkTo(newGame("klotski", names.en)));
}

/** @param {Level} level */
export function contestOf({ names }) {
  return `klotski ${names.en}`;
}
