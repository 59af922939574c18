/** The jigsaw as a game. The page cut the picture itself, so its hints need no solver. */

import { t } from "../i18n/index.js";
import { cropped } from "../pictures/canvas.js";
import * as pictures from "../pictures/choosing.js";
import { openGame, takeGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { gameScreen } from "../session/table.js";
import { button, card, choice } from "../ui/controls.js";
import { JigsawBoard } from "./board.js";
import { looksOf } from "./likeness.js";
import { parse, write } from "./notation.js";
import { rules, shuffled, wayHome } from "./rules.js";

/** @import { Size } from "../grid.js" */
/** @import { Saved } from "../session/saves.js" */

export const FIRST_CHOICES = { rows: 4, cols: 4, shuffle: "upright" };

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function show(link, signal) {
  const first = async () => deal(FIRST_CHOICES, await pictures.firstPicture("jigsaw"));
  const game = await takeGame({ puzzle: "jigsaw", rules, first, load }, link, signal);
  const { start, picture, setup } = game;
  const { rows, cols } = start;
  const board = new JigsawBoard(start, await cropped(picture.image, start, signal));
  const turning = start.turns.some(Boolean);
  board.listen(game.session, turning);

  const choices = { rows, cols, shuffle: turning ? "turned" : "upright" };
  const dealer = pictures.dealer(game, choices, (chosen) => deal(chosen, picture.name));
  const newGameCard = card(
    t("newGame"),
    pictures.sizeSteppers(choices),
    poseChoice(choices.shuffle, (pose) => (choices.shuffle = pose)),
    button(t("jigsaw.cut"), "shuffle", dealer.playAgain, "primary"),
  );

  return gameScreen(
    game,
    {
      title: picture.title,
      subtitle: `${t("jigsaw")} · ${t("pieces", { n: rows * cols })}`,
      help: t(turning ? "jigsaw.helpTurning" : "jigsaw.help"),
      board,
      aids: [
        pictures.viewingAids(board.element, "jigsaw", signal),
        pictures.standInNote(game, picture.name),
      ],
      cards: [newGameCard, await pictures.pictureCard(game, picture.name, dealer, signal)],
      contest: `jigsaw ${setup.shuffle ? `${rows}x${cols} ${setup.shuffle}` : rules.key(start)}`,
      planner: async (arrangement) => wayHome(arrangement),
      gauges: ["left"],
      notation: {
        help: t("jigsaw.notation"),
        write: (arrangement) => write(arrangement),
        open: async (text) => {
          const board = write(readPlayable(await text.text()), "/");
          return openGame(
            newGame("jigsaw", board, { picture: picture.name }),
            { from: game },
            { pasted: true },
          );
        },
      },
      next: { label: t("newGame"), open: dealer.playAgain },
      usePhotos: dealer.usePhotos,
    },
    signal,
  );
}

/**
 * @param {string} chosen
 * @param {(pose: string) => void} onChange
 */
export function poseChoice(chosen, onChange) {
  const poses = { upright: t("jigsaw.upright"), turned: t("jigsaw.turned") };
  return choice(t("jigsaw.poses"), poses, chosen, onChange);
}

/**
 * @param {Size & { shuffle: string }} choices
 * @param {string} picture
 */
export async function deal({ shuffle, ...size }, picture) {
  return newGame("jigsaw", write(shuffled(size, shuffle === "turned"), "/"), { picture, shuffle });
}

/**
 * @param {Saved} saved
 * @param {File[]} had
 */
async function load({ board, setup }, had) {
  const plain = readPlayable(board);
  const { picture, files } = await pictures.findPicture(setup.picture, had);
  const alike = { ...plain, looks: looksOf(picture.image, plain, plain.turns.some(Boolean)) };
  // A picture with nothing on it is played by the numbers.
  const start = rules.isSolved(alike) ? plain : alike;
  return { start, picture, files, cover: pictures.coverOf(picture, start) };
}

/** @param {string} text */
function readPlayable(text) {
  const arrangement = parse(text);
  pictures.checkPlayable(arrangement);
  return arrangement;
}
