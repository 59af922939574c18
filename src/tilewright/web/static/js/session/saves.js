/**
 * The saved game, as the shelf holds it and as it is exported.
 * Its form is checked here. Its board and moves are checked by replaying them, in `opening.js`.
 */

import { t } from "../i18n/index.js";
import { NO_HISTORY } from "./session.js";

/** @import { History } from "./session.js" */

/** @typedef {(typeof PUZZLES)[number] | "editor" | "screenshot"} Puzzle */
/** @typedef {Record<string, string>} Setup Choices beside the board, such as its picture. */
/** @typedef {History & { puzzle: Puzzle, board: string, setup: Setup }} Saved */

const FORMAT = "tilewright-game";
const VERSION = 1;
const PUZZLES = /** @type {const} */ (["sliding", "klotski", "jigsaw", "restore"]);
const MOST_MOVES = 100_000;
const MOST_MEGABYTES = 300; // The largest upload, in Base64.

/**
 * @param {Puzzle} puzzle
 * @param {string} board
 * @param {Setup} [setup]
 * @returns {Saved}
 */
export function newGame(puzzle, board, setup = {}) {
  return { puzzle, board, setup, ...NO_HISTORY };
}

/**
 * @param {any} record
 * @returns {Saved}
 */
export function fromRecord(record) {
  if (record?.format !== FORMAT) throw new Error(t("error.notAGame"));
  const { version, puzzle, board, setup, moves, played, seconds, assisted } = record;
  if (version > VERSION) throw new Error(t("error.newerGame", { version }));
  check("version", version === VERSION);
  check("puzzle", PUZZLES.includes(puzzle));
  check("board", isText(board));
  check("setup", setup?.constructor === Object && Object.values(setup).every(isText));
  check("moves", Array.isArray(moves) && moves.length <= MOST_MOVES && moves.every(isText));
  check("played", Number.isInteger(played) && played >= 0 && played <= moves.length);
  check("seconds", Number.isFinite(seconds) && seconds >= 0);
  check("assisted", typeof assisted === "boolean");
  return { puzzle, board, setup, moves, played, seconds, assisted };
}

/**
 * @param {Saved} saved
 * @param {File[]} files The player's own pictures.
 */
export async function toFile(saved, files) {
  const packed = files.map(async (file) => ({ name: file.name, data: await toBase64(file) }));
  const record = { format: FORMAT, version: VERSION, ...saved, imported: undefined };
  const text = JSON.stringify({ ...record, files: await Promise.all(packed) });
  return new File([text, "\n"], `tilewright-${saved.puzzle}.json`, { type: "application/json" });
}

/** @param {File} file */
export async function fromFile(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(t("error.tooLarge", { n: MOST_MEGABYTES }));
  }
  const record = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  const saved = fromRecord(record);
  try {
    return { saved, files: /** @type {File[]} */ ((record.files ?? []).map(unpack)) };
  } catch {
    throw damaged("files");
  }
}

/**
 * Whether a file means to be a saved game, as opposed to a board's text.
 * @param {File} file
 */
export async function isSavedGame(file) {
  return (await file.slice(0, 1000).text()).includes(FORMAT);
}

/** @param {string} field */
export function damaged(field) {
  return new Error(t("error.damagedGame", { field }));
}

/**
 * @param {string} field
 * @param {boolean} isSound
 */
function check(field, isSound) {
  if (!isSound) throw damaged(field);
}

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string";
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function toBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {{ name: string, data: string }} packed */
function unpack({ name, data }) {
  const letters = atob(data);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return new File([bytes], name);
}
