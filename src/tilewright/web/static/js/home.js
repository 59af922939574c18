/** The first screen: a place for a picture of any puzzle, the three games, and the shelf. */

import { t } from "./i18n/index.js";
import { JigsawBoard } from "./jigsaw/board.js";
import { parse } from "./jigsaw/notation.js";
import * as jigsawGame from "./jigsaw/screen.js";
import { KlotskiBoard } from "./klotski/board.js";
import { GAMES } from "./masthead.js";
import { cropped } from "./pictures/canvas.js";
import { artwork, firstPicture, openPhotos } from "./pictures/choosing.js";
import { openFiles } from "./restore/input.js";
import { invitation } from "./screenshot/invitation.js";
import { openPuzzle } from "./screenshot/reading.js";
import { catalog, IS_STANDALONE, readBoard } from "./server.js";
import { countBests, resetBests } from "./session/bests.js";
import { resumeGame } from "./session/opening.js";
import { isSavedGame } from "./session/saves.js";
import { importGame } from "./session/sharing.js";
import { shelfList, shelvedGames } from "./shelf/list.js";
import { SlidingBoard } from "./sliding/board.js";
import * as slidingGame from "./sliding/screen.js";
import { button, note, row } from "./ui/controls.js";
import { box, h } from "./ui/dom.js";
import { chooseFiles, isPicture, isZip, onIncomingFiles } from "./ui/files.js";
import { icon } from "./ui/icons.js";
import { heading } from "./ui/layout.js";
import { openDialog } from "./ui/notices.js";

/** @import { IconName } from "./ui/icons.js" */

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
  const square = async (/** @type {"sliding" | "jigsaw"} */ puzzle) =>
    cropped(await artwork(await firstPicture(puzzle)), { rows: 1, cols: 1 }, signal);
  const [sliding, klotski, slidingPicture, jigsawPicture, { levels }, shelved] = await Promise.all([
    readBoard("sliding", SHOWPIECES.sliding),
    readBoard("klotski", SHOWPIECES.klotski),
    square("sliding"),
    square("jigsaw"),
    catalog(),
    shelvedGames(),
  ]);
  const boards = {
    sliding: new SlidingBoard(sliding, slidingPicture),
    klotski: new KlotskiBoard(klotski),
    jigsaw: new JigsawBoard(parse(SHOWPIECES.jigsaw), jigsawPicture),
  };
  const doors = GAMES.map((game) => {
    const underWay = shelved.find(
      ({ saved, cover }) => saved.puzzle === game && saved.played && !cover.solved,
    );
    /** @param {Event} event The game that this tab showed last may be another, and finished. */
    function onclick(event) {
      if (!underWay) return;
      event.preventDefault();
      resumeGame(underWay);
    }
    return h(
      "a",
      { class: "door", href: `#/${game}`, "data-game": game, onclick },
      h("div", { class: "showpiece", inert: true }, boards[game].element),
      h("h2", {}, t(`home.${game}`)),
      h("p", {}, t(IS_STANDALONE && game === "jigsaw" ? "home.jigsawByHand" : `home.${game}Lead`)),
      h("span", { class: "go" }, t(underWay ? "home.continue" : "home.play"), icon("arrow")),
    );
  });
  onIncomingFiles(receive, signal);
  const choose = () => chooseFiles({ accept: ".json" }, ([file]) => importGame(file));
  return box(
    "home",
    heading(t("home.title"), t("home.lead")),
    !IS_STANDALONE && invitation(),
    box("doors", ...doors),
    IS_STANDALONE && invitation(),
    shelfList(shelved, levels),
    row(button(t("share.import"), "upload", choose), countBests() > 0 && resetButton()),
  );
}

/** @param {File[]} files */
async function receive(files) {
  if (await isSavedGame(files[0])) return importGame(files[0]);
  if (!files.some((file) => isPicture(file) || isZip(file))) throw new Error(t("home.notForHome"));
  if (IS_STANDALONE && files.some(isPicture)) return askWhatFor(files, null);
  return openPuzzle(files, { ask: (markByHand) => askWhatFor(files, markByHand) });
}

/**
 * @param {File[]} files Pictures in which no puzzle was seen.
 * @param {(() => unknown) | null} markByHand
 */
function askWhatFor(files, markByHand) {
  /** @type {(label: string, symbol: IconName, action: () => unknown) => HTMLElement} */
  const option = (label, symbol, action) =>
    button(label, symbol, () => {
      dialog.close();
      return action();
    });
  /** @type {(label: string, game: typeof slidingGame | typeof jigsawGame) => HTMLElement} */
  const offer = (label, { FIRST_CHOICES, deal }) =>
    option(label, "play", () =>
      openPhotos(files, FIRST_CHOICES, (size) => deal({ ...FIRST_CHOICES, ...size }, "own")),
    );
  const dialog = openDialog(
    t("home.whichGame"),
    note(t(IS_STANDALONE ? "shot.needsLibrary" : "shot.noneSeen")),
    row(
      offer(t("home.sliding"), slidingGame),
      offer(t("home.jigsaw"), jigsawGame),
      !IS_STANDALONE && option(t("restore.title"), "solve", () => openFiles(files)),
      markByHand && option(t("shot.markByHand"), "eye", markByHand),
    ),
  );
}

function resetButton() {
  const reset = button(t("bests.reset"), "restart", () => {
    const confirm = () => {
      resetBests();
      dialog.close();
      reset.remove();
    };
    const buttons = [
      button(t("cancel"), null, () => dialog.close()),
      button(t("bests.go"), null, confirm, "primary"),
    ];
    const dialog = openDialog(
      t("bests.reset"),
      note(t("bests.confirm", { n: countBests() })),
      row(...buttons),
    );
  });
  return reset;
}
