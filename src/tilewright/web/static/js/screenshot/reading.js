/** What the library reads in a picture, and which screen that leads to. */

import { t } from "../i18n/index.js";
import { openFiles, openReadFiles, openSolved, readFiles } from "../restore/input.js";
import { IS_STANDALONE, post, Refusal, withFiles } from "../server.js";
import { openGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { copyOf, isPicture, isZip } from "../ui/files.js";

/** @import { Position as Blocks } from "../klotski/rules.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { Position as Tiles } from "../sliding/rules.js" */

/** @typedef {(typeof KINDS)[number]} Kind */
/** @typedef {number[][]} Corners Each (x, y), clockwise from the top left. */

/**
 * @typedef {object} Reading
 * @property {Kind} kind
 * @property {Tiles} board Of a sliding puzzle.
 * @property {Blocks} [position] Of the others.
 * @property {Corners} corners
 * @property {boolean} sure
 * @property {string} picture Its address. Tiles are as they will be, and blocks as they are now.
 * @property {any[]} [doubtful] Tiles, or the spots of blocks.
 * @property {{ code: string }[]} [advice]
 * @property {string[]} [notes]
 */

/**
 * @typedef {object} Answer
 * @property {number[]} size
 * @property {string} preview
 * @property {Reading} [reading]
 * @property {{ corners: Corners, picture: string }} [unread] With no reading: a place, squared up.
 * @property {{ code: string, message: string, values?: Record<string, any> }} [refusal]
 * @property {object} [jigsaw] Its result, since only solving one shows it to be a jigsaw.
 */

/**
 * @typedef {object} Known
 * @property {Kind | readonly Kind[]} [kind]
 * @property {number[]} [box]
 * @property {Corners} [corners]
 * @property {number} [rows]
 * @property {number} [cols]
 * @property {number[]} [blank]
 */

export const KINDS = /** @type {const} */ (["numbers", "picture", "klotski", "rush"]);

/** This spares the server from trying the picture as a jigsaw. */
const ANY_BOARD = { kind: KINDS };

/** @type {WeakMap<File[], Map<string, Answer>>} So that undo and mending need no new reading. */
const answers = new WeakMap();

/**
 * @param {File[]} files
 * @param {Known} known
 */
export function readAlready(files, known) {
  return answers.get(files)?.get(JSON.stringify(known));
}

/**
 * @param {File[]} files The screenshot, and perhaps the finished picture.
 * @param {Known} known What the person has said of it.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function read(files, known, signal) {
  const ask = async () =>
    (await post("screenshot", await withFiles(known, [files[0]], files[1]), signal)).json();
  const answer = readAlready(files, known) ?? (await ask());
  answers.set(files, (answers.get(files) ?? new Map()).set(JSON.stringify(known), answer));
  return answer;
}

/**
 * Open whichever puzzle some files show.
 * @param {File[]} given
 * @param {object} [options]
 * @param {Game<any>} [options.from] The game that undo goes back to.
 * @param {(openAnyway: (() => unknown) | null) => unknown} [options.ask] For when they plainly show
 *   none. It is given the way to mark a board by hand, if they are one picture.
 */
export async function openPuzzle(given, { from, ask } = {}) {
  if (IS_STANDALONE) throw new Error(t("shot.needsLibrary"));
  if (!given.some((file) => isPicture(file) || isZip(file))) throw new Error(t("shot.notAPicture"));
  if (given.some(isZip) || (given.length > 1 && !ask)) return openFiles(given, from);
  if (given.length > 1) {
    const taken = await readFiles(given).catch(ifRefused);
    return taken?.pieces.table ? openReadFiles(taken.files, from) : ask?.(null);
  }
  const files = [await copyOf(given[0])];
  const { reading, jigsaw } = await read(files, {});
  if (jigsaw) return openSolved(files, jigsaw, from);
  const open = () => openReading(files, {}, from);
  return reading || !ask ? open() : ask(open);
}

/**
 * Open a picture that was meant as a game's photo, if it plainly shows a board.
 * @param {File[]} given
 * @returns {Promise<boolean>} Whether it did.
 */
export async function openIfBoard(given) {
  if (IS_STANDALONE || given.length > 1 || !isPicture(given[0])) return false;
  const files = [await copyOf(given[0])];
  const reading = (await read(files, ANY_BOARD).catch(() => null))?.reading;
  if (!reading || reading.advice?.some(({ code }) => code === "board_in_doubt")) return false;
  await openReading(files, ANY_BOARD);
  return true;
}

/**
 * Open a picture that was taken for a jigsaw.
 * @param {File} file
 * @param {Game<any>} from
 */
export function openAsBoard(file, from) {
  return openReading([file], ANY_BOARD, from);
}

/**
 * @param {File[]} files
 * @param {Known} known What holds before any correction.
 * @param {Game<any>} [from]
 */
async function openReading(files, known, from) {
  await read(files, known);
  const saved = newGame("screenshot", JSON.stringify(known));
  return openGame(saved, { files }, { previous: from?.entry().id });
}

/** @param {unknown} error */
function ifRefused(error) {
  if (error instanceof Refusal) return null;
  throw error;
}
