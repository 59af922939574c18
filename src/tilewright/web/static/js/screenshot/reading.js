/** The screenshot in hand, and what the library reads in it. */

import { navigate } from "../navigation.js";
import { IS_STANDALONE, post, withFiles } from "../server.js";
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

/**
 * @typedef {object} Shot
 * @property {File[]} files The screenshot, and perhaps the finished picture.
 * @property {Known} known What the person has said of it.
 * @property {Answer} answer
 */

/** @type {Shot | null} */
let inHand = null;

export function shotInHand() {
  return inHand;
}

/** @param {Shot} shot */
export function hold(shot) {
  inHand = shot;
}

/**
 * @param {File[]} files
 * @param {Known} known
 * @param {AbortSignal} [signal]
 * @returns {Promise<Shot>}
 */
export async function read(files, known, signal) {
  const response = await post(
    "sliding/screenshot",
    await withFiles(known, [files[0]], files[1]),
    signal,
  );
  return { files, known, answer: await response.json() };
}

/** @param {Shot} shot */
export function open(shot) {
  hold(shot);
  return navigate("sliding/screenshot");
}

/**
 * Open a picture that was dropped elsewhere, if it plainly shows a sliding puzzle.
 * @param {File[]} files
 * @returns {Promise<boolean>} Whether it did.
 */
export async function openIfScreenshot(files) {
  if (IS_STANDALONE || files.length > 1 || !isPicture(files[0])) return false;
  const shot = await read([await copyOf(files[0])], {}).catch(() => null);
  const reading = shot?.answer.reading;
  const doubts = reading?.advice?.map(({ code }) => code) ?? [];
  if (!reading || doubts.includes("board_in_doubt")) return false;
  await open(shot);
  return true;
}
