/** What is to be restored: taking files in, asking the server for their pieces, and the grid. */

import { adviceIn, t } from "../i18n/index.js";
import { shuffled } from "../jigsaw/rules.js";
import { toFile } from "../pictures/canvas.js";
import { artwork, pictureTitle } from "../pictures/choosing.js";
import { catalog, post, withFiles } from "../server.js";
import { openGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { button, row } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { chooseFiles, copyOf, isPicture, isZip, PICTURE_TYPES } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { heading } from "../ui/layout.js";
import { fromResult } from "./answers.js";
import { paint } from "./board.js";
import { moveFor } from "./rules.js";

/** @import { Advice } from "../i18n/index.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { Setup } from "../session/saves.js" */
/** @import { Atlas } from "./board.js" */
/** @import { Table } from "./cardboard.js" */
/** @import { Answer, Draft } from "./rules.js" */

/**
 * @typedef {object} Grid How the files are to be read. Whatever it leaves out is detected.
 * @property {number[]} [piece]
 * @property {number} [rows]
 * @property {number} [cols]
 * @property {number} [gap]
 * @property {number[]} [box] Where the sheet lies in a larger picture.
 * @property {object} [cuts] The exact ones that a solve settled on.
 * @property {number[]} [only] The pieces of one picture among several.
 * @property {boolean} [reference] Whether the last file shows the finished picture.
 */

/**
 * @typedef {object} Sheet
 * @property {number} gap
 * @property {boolean} sure
 * @property {number[][]} likely
 * @property {number[]} box
 * @property {number[]} size Of the picture that it lies in.
 * @property {string} preview
 */

/**
 * @typedef {Game<Draft> & { grid: Grid, pieces: Pieces, sources: File[], reference?: File }} Restoration
 *   Its files are the pieces' sources, and then any reference.
 */

/**
 * @typedef {object} Pieces
 * @property {number} count
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} piece Width and height in pixels.
 * @property {boolean} sideways Whether some oblong pieces came turned.
 * @property {Sheet | null} sheet Null for loose ones.
 * @property {Table | null} table Only for photographs of a cardboard jigsaw.
 * @property {Advice[]} advice
 * @property {Atlas} atlas
 */

const MOST_NAMES_IN_A_TITLE = 2;
const SAMPLE = { rows: 18, cols: 24, side: 48 };

/** @type {{ files: File[], grid: string, pieces: Pieces } | null} */
let lastRead = null;

/**
 * Files are read before their screen is opened, so that a refusal disturbs nothing. The screen then
 * finds them read already.
 * @param {File[]} files
 * @param {Grid} grid
 * @returns {Promise<Pieces>}
 */
export async function readPieces(files, grid) {
  if (lastRead?.files === files && lastRead.grid === JSON.stringify(grid)) return lastRead.pieces;
  const read = await (await post("jigsaw/pieces", await withFiles({ grid }, files))).json();
  const image = await decoded(read.atlas.image);
  if (read.table) read.table.cutouts.image = await decoded(read.table.cutouts.image);
  const scale = read.atlas.cell[1] / read.piece[1];
  const pieces = { ...read, advice: adviceIn(read), atlas: { ...read.atlas, image, scale } };
  lastRead = { files, grid: JSON.stringify(grid), pieces };
  return pieces;
}

/** @param {string} src */
async function decoded(src) {
  const image = h("img", { src });
  await image.decode();
  return image;
}

/**
 * The `grid` of a request about a draft, which may be one opened picture.
 * @param {Restoration} game
 * @param {Draft} draft
 */
export function gridFor({ grid: { reference: _, ...grid } }, { within }) {
  return { ...grid, only: within?.only ?? grid.only };
}

/** @param {File[]} files What they are called together: by their folder, if they share one. */
export function titleOf(files) {
  const names = files.map(({ name }) => name.split("/")[0]);
  const distinct = [...new Set(names)];
  if (distinct.length <= MOST_NAMES_IN_A_TITLE) return distinct.join(t("comma"));
  return t("restore.files", { name: names[0], n: files.length - 1 });
}

/**
 * @param {File[]} files
 * @param {Game<any>} [game] The one that undo goes back to.
 * @param {Setup} [setup] Solver options that suit these files.
 */
export async function openFiles(files, game, setup) {
  return openReadFiles((await readFiles(files)).files, game, setup);
}

/**
 * Copies of the useful files, in order, and their pieces.
 * @param {File[]} files
 */
export async function readFiles(files) {
  const useful = files.filter((file) => isPicture(file) || isZip(file));
  const inOrder = (useful.length ? useful : files).toSorted((a, b) =>
    a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  await withFiles({}, inOrder); // Too many bytes are refused before they are read.
  const copies = await Promise.all(inOrder.map(copyOf));
  return { files: copies, pieces: await readPieces(copies, {}) };
}

/** @type {(files: File[], game?: Game<any>, setup?: Setup) => Promise<void>} From `readFiles`. */
export function openReadFiles(files, game, setup) {
  return openGame(newGame("restore", "{}", setup), { files }, { previous: game?.entry().id });
}

/**
 * Open a picture with the result of a solve that has been done already.
 * @param {File[]} files
 * @param {any} result
 * @param {Game<any>} [game] The one that undo goes back to.
 */
export async function openSolved(files, result, game) {
  if (result.status !== "solved") return openFiles(files, game);
  const grid = result.cuts ? recutGrid(result) : {};
  const { count } = await readPieces(files, grid);
  const moves = [moveFor(fromResult(result, count))];
  const saved = { ...newGame("restore", JSON.stringify(grid)), moves, played: moves.length };
  return openGame(saved, { files }, { previous: game?.entry().id });
}

/**
 * The grid of a result for which the solver cut the sheet another way.
 * @param {any} result
 * @returns {Grid}
 */
export function recutGrid({ cuts, layout, pictures = [], left_out = [] }) {
  const isSeveral = pictures.length > 1 || left_out.length;
  return isSeveral ? { cuts } : { cuts, rows: layout.length, cols: layout[0].length };
}

/** The screen before anything has been dropped. */
export function invitation() {
  const zone = box(
    "dropzone",
    icon("photo"),
    h("p", {}, t("restore.drop")),
    row(...sourceButtons()),
  );
  return box("page", heading(t("restore.title"), t("restore.lead")), zone);
}

/** @param {Game<any>} [game] The one that is open. */
export function sourceButtons(game) {
  const choose = () =>
    chooseFiles({ accept: `${PICTURE_TYPES},.zip`, multiple: true }, (files) =>
      openFiles(files, game),
    );
  return [
    button(t("restore.choose"), "photo", choose, game ? "plain" : "primary"),
    button(t("restore.sample"), "shuffle", () => openSample(game)),
  ];
}

/**
 * Begin again with the same files, cut another way. Undo comes back.
 * @param {Restoration} game
 * @param {Grid} grid
 * @param {Answer} [answer] The layout to begin with.
 */
export async function regrid(game, grid, answer) {
  await readPieces(game.sources, grid);
  const board = JSON.stringify({ ...grid, reference: game.grid.reference });
  const moves = answer ? [moveFor(answer)] : [];
  const saved = {
    ...newGame("restore", board, { ...game.setup }),
    moves,
    played: moves.length,
  };
  return openGame(saved, { from: game }, { previous: game.entry().id });
}

/**
 * Scramble a built-in picture into a sheet. The server gets only the sheet, as from anyone.
 * @param {Game<any>} [game]
 */
async function openSample(game) {
  const { rows, cols, side } = SAMPLE;
  const { artworks } = await catalog();
  const name = artworks[Math.floor(Math.random() * artworks.length)];
  const picture = await artwork(name);
  const top = (picture.height - rows * side) / 2;
  const image = await createImageBitmap(picture, 0, top, cols * side, rows * side);
  const sheet = h("canvas");
  paint(sheet, { image, cols, cell: [side, side] }, shuffled({ rows, cols }, false), [side, side]);
  const file = new File([await toFile(sheet, "png")], pictureTitle(name));
  return openFiles([file], game, { start: "random" });
}
