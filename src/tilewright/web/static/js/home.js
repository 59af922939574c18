/** The first screen: the three games, side by side. */

import { t } from "./i18n/index.js";
import { JigsawBoard } from "./jigsaw/board.js";
import { parse } from "./jigsaw/notation.js";
import { KlotskiBoard } from "./klotski/board.js";
import { GAMES } from "./masthead.js";
import { cropped } from "./pictures/canvas.js";
import { artwork } from "./pictures/choosing.js";
import { readBoard } from "./server.js";
import { storedGame } from "./session/opening.js";
import { SlidingBoard } from "./sliding/board.js";
import { box, h } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { heading } from "./ui/layout.js";

const SHOWPIECES = {
  sliding: "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12",
  klotski: "BAAC/BAAC/DEEF/DGHF/I..J",
  jigsaw: "1 2 3 12>/5 6 7 8/9 10 11 4/14v 13 15 16",
};

/**
 * @param {URLSearchParams} _link
 * @param {AbortSignal} signal
 */
export async function show(_link, signal) {
  const square = async (/** @type {string} */ name) =>
    cropped(await artwork(name), { rows: 1, cols: 1 }, signal);
  const [sliding, klotski, lake, koi] = await Promise.all([
    readBoard("sliding", SHOWPIECES.sliding),
    readBoard("klotski", SHOWPIECES.klotski),
    square("lake"),
    square("koi"),
  ]);
  const boards = {
    sliding: new SlidingBoard(sliding, lake),
    klotski: new KlotskiBoard(klotski),
    jigsaw: new JigsawBoard(parse(SHOWPIECES.jigsaw), koi),
  };
  const doors = GAMES.map((game) =>
    h(
      "a",
      { class: "door", href: `#/${game}`, "data-game": game },
      h("div", { class: "showpiece", inert: true }, boards[game].element),
      h("h2", {}, t(`home.${game}`)),
      h("p", {}, t(`home.${game}Lead`)),
      h(
        "span",
        { class: "go" },
        t(storedGame(game)?.played ? "home.continue" : "home.play"),
        icon("arrow"),
      ),
    ),
  );
  return box("home", heading(t("home.title"), t("home.lead")), box("doors", ...doors));
}
