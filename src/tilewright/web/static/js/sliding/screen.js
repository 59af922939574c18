/** The sliding picture puzzle. */

import { t } from "../i18n/index.js";
import { cropped } from "../pictures/canvas.js";
import * as pictures from "../pictures/choosing.js";
import { post, readBoard, solve } from "../server.js";
import { requireSolved } from "../session/advisor.js";
import { openGame, takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { gameScreen } from "../session/table.js";
import { button, captioned, card, choice } from "../ui/controls.js";
import { SlidingBoard } from "./board.js";
import { rules } from "./rules.js";

/** @import { Size } from "../grid.js" */
/** @import { Planner } from "../session/advisor.js" */
/** @import { Saved, Setup } from "../session/saves.js" */
/** @import { Position } from "./rules.js" */

const WALK_MOVES_PER_CELL = 2;
const MOST_CELLS_FOR_AN_OPTIMUM = 16;

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function show(link, signal) {
  const first = () => deal({ rows: 3, cols: 3 }, { picture: "lake", shuffle: "uniform" });
  const game = await takeGame({ puzzle: "sliding", rules, first, load }, link, signal);
  const { start, picture, setup } = game;
  const { rows, cols } = start;
  const board = new SlidingBoard(start, await cropped(picture.image, start, signal));
  board.listen(game.session, signal);

  const size = { rows, cols };
  const shuffles = {
    walk: t("shuffle.walk"),
    cycles: t("shuffle.cycles"),
    uniform: t("shuffle.uniform"),
  };
  let shuffle = setup.shuffle in shuffles ? setup.shuffle : "uniform";
  const dealAs = (/** @type {Size} */ wanted) => deal(wanted, { picture: picture.name, shuffle });
  const playAgain = async () => openGame(await dealAs(size));
  const usePhotos = (/** @type {File[]} */ photos) => pictures.usePhotos(game, photos, dealAs);
  const newGameCard = card(
    t("newGame"),
    pictures.sizeSteppers(size),
    captioned(
      t("shuffle"),
      choice(t("shuffle"), shuffles, shuffle, (method) => (shuffle = method)),
    ),
    button(t("shuffle.go"), "shuffle", playAgain, "primary"),
  );

  return gameScreen(
    game,
    {
      title: pictures.pictureTitle(picture.name),
      subtitle: `${t("sliding")} · ${t("size", size)}`,
      help: t("sliding.help"),
      board,
      aids: pictures.viewingAids(board.element, "sliding", signal),
      cards: [newGameCard, await pictures.pictureCard(game, picture.name, usePhotos, signal)],
      // A board that was pasted in may be as easy as one likes, so it competes only with itself.
      contest: `sliding ${setup.shuffle ? `${rows}x${cols} ${setup.shuffle}` : rules.key(start)}`,
      planner,
      gauge: rows * cols <= MOST_CELLS_FOR_AN_OPTIMUM ? "left" : undefined,
      notation: {
        help: t("sliding.notation"),
        write: async (position) => (await readBoard("sliding", JSON.stringify(position))).text,
        open: async (text) => {
          const { text: board } = await readPlayable(text);
          return openGame(newGame("sliding", compact(board), { picture: picture.name }));
        },
      },
      next: { label: t("newGame"), open: playAgain },
      usePhotos,
    },
    signal,
  );
}

/**
 * @param {Size} size
 * @param {Setup} setup
 */
async function deal({ rows, cols }, setup) {
  const length = setup.shuffle === "walk" ? WALK_MOVES_PER_CELL * rows * cols : null;
  const response = await post("sliding/shuffle", { rows, cols, method: setup.shuffle, length });
  return newGame("sliding", compact((await response.json()).text), setup);
}

/**
 * @param {Saved} saved
 * @param {File[]} files
 */
async function load({ board, setup }, files) {
  const { rows, cols, tiles, goal } = await readPlayable(board);
  const picture = await pictures.findPicture(setup.picture, files);
  return { start: /** @type {Position} */ ({ rows, cols, tiles, goal }), picture };
}

/** @param {string | Blob} text */
async function readPlayable(text) {
  const board = await readBoard("sliding", text);
  pictures.checkPlayable(board);
  if (board.mend) throw new Error(t("sliding.unsolvable", { a: board.mend[0], b: board.mend[1] }));
  return board;
}

/** @type {Planner<Position>} */
async function planner(position, signal, onProgress) {
  const result = await solve("sliding", { board: JSON.stringify(position) }, signal, onProgress);
  requireSolved(result);
  return { moves: [...result.path], optimal: result.optimal };
}

/**
 * A board's text on one line where it can be, which makes a shorter link.
 * @param {string} text
 */
function compact(text) {
  if (text.includes("goal")) return text;
  const rows = text.split("\n").map((row) => row.trim().replace(/ +/g, " "));
  return rows.join("/");
}
