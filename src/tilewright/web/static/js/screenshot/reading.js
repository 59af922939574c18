/** What the library reads in a screenshot. */

import { IS_STANDALONE, post, withFiles } from "../server.js";
import { openGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { copyOf, isPicture } from "../ui/files.js";

/** @import { Position } from "../sliding/rules.js" */

/**
 * @typedef {object} Reading
 * @property {Position} board
 * @property {number[]} box
 * @property {boolean} sure
 * @property {string} picture The address of the picture as it will be, with square cells.
 * @property {number[]} [doubtful]
 * @property {{ code: string }[]} [advice]
 * @property {string[]} [notes]
 */

/**
 * @typedef {object} Answer
 * @property {number[]} size
 * @property {string} preview
 * @property {Reading} [reading]
 * @property {{ code: string, message: string, values?: Record<string, any> }} [refusal]
 */

/** @typedef {{ box?: number[], rows?: number, cols?: number, blank?: number[] }} Known */

/** @type {WeakMap<File[], Map<string, Answer>>} So that undo and a swap need no new reading. */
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
    (await post("sliding/screenshot", await withFiles(known, [files[0]], files[1]), signal)).json();
  const answer = readAlready(files, known) ?? (await ask());
  answers.set(files, (answers.get(files) ?? new Map()).set(JSON.stringify(known), answer));
  return answer;
}

/**
 * @param {File[]} files
 * @param {string} [previous] The game that undo goes back to.
 */
export async function open(files, previous) {
  await read(files, {});
  return openGame(newGame("screenshot", ""), { files }, { previous });
}

/**
 * Open a picture that was dropped elsewhere, if it plainly shows a sliding puzzle.
 * @param {File[]} files
 * @returns {Promise<boolean>} Whether it did.
 */
export async function openIfScreenshot(files) {
  if (IS_STANDALONE || files.length > 1 || !isPicture(files[0])) return false;
  const copies = [await copyOf(files[0])];
  const reading = (await read(copies, {}).catch(() => null))?.reading;
  const doubts = reading?.advice?.map(({ code }) => code) ?? [];
  if (!reading || doubts.includes("board_in_doubt")) return false;
  await open(copies);
  return true;
}
