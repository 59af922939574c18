/** Klotski as a game. */

import { language, t } from "../i18n/index.js";
import { addressOf } from "../pictures/canvas.js";
import { fileOf } from "../pictures/kept.js";
import { followAlong } from "../screenshot/following.js";
import { openPuzzle } from "../screenshot/reading.js";
import { catalog, readBoard, Refusal, solve } from "../server.js";
import { requireSolved } from "../session/advisor.js";
import { openGame, takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { gameScreen } from "../session/table.js";
import { tab } from "../storage.js";
import { card, note } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { openDialog, reportFailure } from "../ui/notices.js";
import { diagram } from "./art.js";
import { KlotskiBoard } from "./board.js";
import { handle } from "./handling.js";
import { contestOf, levelCard, openLevel } from "./levels.js";
import { levelNamed, titleOf, unnamed } from "./names.js";
import { fromLibrary, rules, toText } from "./rules.js";

/** @import { Progress } from "../server.js" */
/** @import { Planner } from "../session/advisor.js" */
/** @import { Saved, Setup } from "../session/saves.js" */
/** @import { Position } from "./rules.js" */

const LEVELS_ON_OFFER = 3;
const SECONDS_TO_PERSIST = 60;

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function show(link, signal) {
  const { levels, formats } = await catalog();
  const first = async () => newGame("klotski", levels[0].names.en);
  const identify = (/** @type {string} */ board) => levelNamed(levels, board)?.names.en ?? board;
  const game = await takeGame({ puzzle: "klotski", rules, first, load, identify }, link, signal);
  const { start, level, title, photo, setup } = game;
  const board = new KlotskiBoard(start, photo && `url(${addressOf(photo, signal)})`);
  handle(board, game.session);
  showInEvolve(game.entry().saved.board);

  const playable = levels.filter(({ par }) => par !== null);
  const following = playable.findIndex((other) => other === level) + 1;
  const upcoming = [...playable.slice(following), ...playable].slice(0, LEVELS_ON_OFFER);
  const reading = formats[setup.format ?? game.format]?.[language()];
  const size = t("size", { rows: start.rows, cols: start.cols });
  return gameScreen(
    game,
    {
      title,
      subtitle: `${t(start.rails ? "klotski.rush" : "klotski")} · ${level ? t(`difficulty.${level.difficulty}`) : size}`,
      help: t(start.rails ? "klotski.helpCars" : "klotski.help"),
      board,
      guide: setup.follow ? followAlong(game, board, planner, signal) : undefined,
      aids: [
        reading && note(reading.replace(/[:：]$/, t("fullStop"))),
        start.gates.length > 0 && note(t("klotski.gates")),
      ],
      cards: [card(t("klotski.upcoming"), box("levels", ...upcoming.map(levelCard)))],
      contest: level ? contestOf(level) : `klotski ${toText(start)}`,
      planner,
      gauges: setup.follow ? [] : ["par", "left"],
      par: level?.par ?? undefined,
      notation: {
        help: t("klotski.notation"),
        write: async (position) => (await readBoard("klotski", toText(position))).text,
        open: openBoard,
      },
      next: { label: t("klotski.next"), open: () => openLevel(upcoming[0]) },
      usePhotos: openPuzzle,
    },
    signal,
  );
}

/**
 * @param {Saved} saved
 * @param {File[]} files A board that was read in a picture comes with that, squared up.
 */
async function load({ board, setup }, files) {
  const puzzle = await readPuzzle(board);
  const photo = fileOf(setup.picture, files);
  return { ...puzzle, photo, start: photo ? unnamed(puzzle.start) : puzzle.start };
}

/** @param {string} board The last that this tab played or edited, which is the one to evolve. */
export function showInEvolve(board) {
  tab.remember("evolving", board);
}

/**
 * The board that a text or a level's name stands for.
 * @param {string} text
 */
export async function readPuzzle(text) {
  /** @type {Position & { name: string | null, level: string | null, text: string, format: string }} */
  const read = await readBoard("klotski", text);
  const start = /** @type {Position} */ (read);
  const level = (await catalog()).levels.find(({ names }) => names.en === read.level);
  const ownName = read.name && !(level && levelNamed([level], read.name)) ? read.name : null;
  const name = ownName ?? (level && titleOf(level));
  return {
    start,
    level,
    cover: (/** @type {Position} */ position) => ({ name, position }),
    // What the page wrote itself needs no word on how it was read.
    format: text === read.text ? "" : read.format,
    title: name ?? t("klotski.custom"),
  };
}

/**
 * Play the board in a text.
 * @param {string | Blob} text
 * @param {Setup} [setup]
 */
export function openBoard(text, setup = {}) {
  return takeBoard(text, (board, isAsTyped) => {
    /** @type {Setup} */
    const how =
      isAsTyped && board.format && board.format !== "level" ? { format: board.format } : {};
    return openGame(newGame("klotski", board.text, { ...setup, ...how }), {}, { pasted: true });
  });
}

/**
 * Use the board in a text. If that can be read in several ways, ask which is meant.
 * @param {string | Blob} text
 * @param {(board: Position & { text: string, format: string }, isAsTyped: boolean) => unknown} use
 */
export async function takeBoard(text, use) {
  try {
    await use(await readBoard("klotski", text), text instanceof Blob);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "ambiguous_board")) throw error;
    /** @type {string[]} */
    const grids = error.values.grids;
    const choose = (/** @type {string} */ grid) => {
      dialog.close();
      takeBoard(grid, use).catch(reportFailure);
    };
    const readings = await Promise.all(grids.map((grid, n) => readingButton(grid, n, choose)));
    const dialog = openDialog(
      t("klotski.whichReading"),
      note(t("klotski.ambiguous")),
      box("levels", ...readings),
    );
  }
}

/**
 * @param {string} grid
 * @param {number} index
 * @param {(grid: string) => void} choose
 */
async function readingButton(grid, index, choose) {
  const onclick = () => choose(grid);
  const label = h("strong", {}, t("klotski.reading", { n: index + 1 }));
  return h("button", { class: "level", onclick }, diagram(await readBoard("klotski", grid)), label);
}

/** @type {Planner<Position>} */
export async function planner(position, { signal, onProgress, cutoff, takesFirst }) {
  const options = { method: "auto", time_limit: takesFirst ? SECONDS_TO_PERSIST : null };
  const request = { board: toText(position), options, cutoff };
  const result = await solve("klotski", request, signal, takesFirst ? firstFound : onProgress);
  requireSolved(result);
  return { moves: fromLibrary(result.moves), optimal: result.optimal, seconds: result.seconds };
}

/** @param {Progress} progress */
function firstFound({ details: { length, lower_bound, moves } }) {
  return length && { status: "solved", moves, optimal: length === lower_bound };
}
