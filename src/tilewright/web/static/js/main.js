/** The page's entry: which screen belongs to which address. */

import * as home from "./home.js";
import { t } from "./i18n/index.js";
import * as jigsaw from "./jigsaw/screen.js";
import * as editor from "./klotski/editor.js";
import * as evolve from "./klotski/evolve.js";
import * as levels from "./klotski/levels.js";
import * as klotski from "./klotski/screen.js";
import { drawMasthead, isOffered } from "./masthead.js";
import { currentAddress, followAddress } from "./navigation.js";
import * as restore from "./restore/screen.js";
import * as screenshot from "./screenshot/screen.js";
import { answerWith, IS_STANDALONE, readCatalog } from "./server.js";
import { adoptEarlierGames } from "./shelf/adopting.js";
import * as sliding from "./sliding/screen.js";
import { adoptEarlierPictures, keepOffline, takeUpdate } from "./standalone/updates.js";
import { button, row } from "./ui/controls.js";
import { box, fill, part } from "./ui/dom.js";
import { focusBoard, heading } from "./ui/layout.js";
import { messageOf } from "./ui/notices.js";

/**
 * A screen returns its element. Its signal is aborted when it goes, which ends all that it began.
 * @typedef {{ show: (link: URLSearchParams, signal: AbortSignal) => Promise<HTMLElement> }} Screen
 */

/** @type {Map<string, Screen>} */
const SCREENS = new Map(
  Object.entries({
    sliding,
    klotski,
    "klotski/levels": levels,
    "klotski/editor": editor,
    "klotski/evolve": evolve,
    jigsaw,
    restore,
    solve: screenshot,
  }).filter(([path]) => isOffered(path)),
);

let visit = new AbortController();
/** @type {string | null} */
let shownPath = null;

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { path, link } = currentAddress();
  const screen = part("screen");
  drawMasthead(path, show);
  screen.ariaBusy = "true";
  if (IS_STANDALONE) await readCatalog().catch(() => {}); // The last one will do.
  if (signal.aborted) return;
  const content = await (SCREENS.get(path) ?? home).show(link, signal).catch(failure);
  if (signal.aborted) return;
  fill(screen, content);
  screen.ariaBusy = null;
  screen.classList.toggle("arriving", path !== shownPath);
  // A new game has removed the button that had the focus, and its board is where to go on.
  if (path === shownPath && document.activeElement === document.body) focusBoard();
  shownPath = path;
  scrollTo(0, 0);
}

/** @param {unknown} error */
function failure(error) {
  const retry = button(t("retry"), "restart", show, "primary");
  return box("page", heading(t("error.title"), messageOf(error)), row(retry));
}

// After a control is tapped, the keys belong to the board again. A key's own click has no count.
part("screen").addEventListener("click", ({ detail, target }) => {
  const control = target instanceof Element && target.closest("button, [type=radio]");
  if (detail && control && !control.closest(".field, dialog")) focusBoard();
});

if (IS_STANDALONE) {
  answerWith((await import("./standalone/routes.js")).answer);
  keepOffline();
  await adoptEarlierPictures().catch(() => {}); // They stay where they are, for the next visit.
}
await adoptEarlierGames();
followAddress(show, async () => (IS_STANDALONE && (await takeUpdate())) || show());
