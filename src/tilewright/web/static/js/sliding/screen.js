/** The sliding picture puzzle. */

import { adviceIn, t, wordAdvice } from "../i18n/index.js";
import { cropped } from "../pictures/canvas.js";
import * as pictures from "../pictures/choosing.js";
import { followAlong } from "../screenshot/following.js";
import { openIfBoard } from "../screenshot/reading.js";
import { readBoard, solve } from "../server.js";
import { requireSolved } from "../session/advisor.js";
import { openGame, takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { gameScreen } from "../session/table.js";
import { SlidingBoard } from "./board.js";
import { compact, deal, newGameCard } from "./dealing.js";
import { lineRules, rules } from "./rules.js";

/** @import { Planner } from "../session/advisor.js" */
/** @import { Saved } from "../session/saves.js" */
/** @import { Position } from "./rules.js" */

export { deal };
export const FIRST_CHOICES = { rows: 3, cols: 3, shuffle: "uniform" };

const MOST_CELLS_FOR_AN_OPTIMUM = 16;
const SECONDS_TO_PLAN_LINES = 10; // Each move that is saved is one fewer to copy into another game.

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function show(link, signal) {
  const first = async () => deal(FIRST_CHOICES, await pictures.firstPicture("sliding"));
  const game = await takeGame({ puzzle: "sliding", rules, first, load }, link, signal);
  const { start, picture, setup } = game;
  const { rows, cols } = start;
  const board = new SlidingBoard(start, await cropped(picture.image, start, signal));
  board.listen(game.session, signal);

  const choices = { rows, cols, shuffle: setup.shuffle ?? "uniform" };
  const dealer = pictures.dealer(game, choices, (chosen) => deal(chosen, picture.name));

  return gameScreen(
    game,
    {
      title: picture.title,
      subtitle: `${t("sliding")} · ${t("size", { rows, cols })}`,
      help: t("sliding.help"),
      board,
      guide: setup.follow ? followAlong(game, board, linePlanner, signal) : undefined,
      aids: [
        pictures.viewingAids(
          board.element,
          setup.follow === "numbers" ? "numbers" : "sliding",
          signal,
        ),
        pictures.standInNote(game, picture.name),
      ],
      cards: [
        newGameCard(choices, dealer.playAgain),
        await pictures.pictureCard(game, picture.name, dealer, signal),
      ],
      // A board that was pasted in may be as easy as one likes, so it competes only with itself.
      contest: `sliding ${setup.shuffle ? `${rows}x${cols} ${setup.shuffle}` : rules.key(start)}`,
      planner,
      gauges: rows * cols <= MOST_CELLS_FOR_AN_OPTIMUM && !setup.follow ? ["left"] : [],
      notation: {
        help: t("sliding.notation"),
        write: async (position) => (await readBoard("sliding", JSON.stringify(position))).text,
        open: async (text) => {
          const { text: board } = await readPlayable(text);
          return openGame(
            newGame("sliding", compact(board), { picture: picture.name }),
            { from: game },
            { pasted: true },
          );
        },
      },
      next: { label: t("newGame"), open: dealer.playAgain },
      usePhotos: async (photos) => (await openIfBoard(photos)) || dealer.usePhotos(photos),
    },
    signal,
  );
}

/**
 * @param {Saved} saved
 * @param {File[]} had
 */
async function load({ board, setup }, had) {
  const { rows, cols, tiles, goal } = await readPlayable(board);
  const { picture, files } = await pictures.findPicture(setup.picture, had);
  return {
    start: /** @type {Position} */ ({ rows, cols, tiles, goal }),
    picture,
    files,
    rules: setup.follow ? lineRules : rules,
    cover: pictures.coverOf(picture, { rows, cols }),
  };
}

/** @param {string | Blob} text */
async function readPlayable(text) {
  const board = await readBoard("sliding", text);
  pictures.checkPlayable(board);
  if (!board.mend) return board;
  const verdict = t("sliding.unsolvable", { a: board.mend[0], b: board.mend[1] });
  throw new Error([verdict, ...adviceIn(board).map(wordAdvice)].join(" "));
}

/** @type {Planner<Position>} */
async function planner(position, { signal, onProgress, cutoff }) {
  const result = await solve(
    "sliding",
    { board: JSON.stringify(position), cutoff },
    signal,
    onProgress,
  );
  requireSolved(result);
  return { moves: [...result.path], optimal: result.optimal };
}

/** @type {Planner<Position>} */
async function linePlanner(position, { signal, onProgress }) {
  const options = { metric: "multi" };
  const request = { board: JSON.stringify(position), options, cutoff: SECONDS_TO_PLAN_LINES };
  const result = await solve("sliding", request, signal, onProgress);
  requireSolved(result);
  return { moves: result.path.match(/(.)\1*/g), optimal: result.optimal };
}
