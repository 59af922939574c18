/** What is to be restored: taking files in, asking the server for their pieces, and the grid. */

import { t } from "../i18n/index.js";
import { shuffled } from "../jigsaw/rules.js";
import { toFile } from "../pictures/canvas.js";
import { artwork, pictureTitle } from "../pictures/choosing.js";
import { catalog, post, withFiles } from "../server.js";
import { openGame } from "../session/opening.js";
import { newGame } from "../session/saves.js";
import { button, card, note, row, stepper } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { chooseFiles, PICTURE_TYPES } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { heading } from "../ui/layout.js";
import { paint } from "./board.js";

/** @import { Setup } from "../session/saves.js" */
/** @import { Atlas } from "./board.js" */

/** @typedef {{ piece?: number[], rows?: number, cols?: number, gap?: number }} Grid Corrections. */

/**
 * @typedef {object} Pieces
 * @property {number} count
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} piece Width and height in pixels.
 * @property {boolean} sideways Whether some oblong pieces came turned.
 * @property {{ gap: number, sure: boolean, likely: number[][] } | null} sheet Null for loose ones.
 * @property {string[]} notes
 * @property {Atlas} atlas
 */

const SAMPLE = { rows: 18, cols: 24, side: 48 };
const MOST_IN_A_FIELD = 9999;

/**
 * @param {File[]} files
 * @param {Grid} grid
 * @returns {Promise<Pieces>}
 */
export async function readPieces(files, grid) {
  const pieces = await (await post("jigsaw/pieces", await withFiles({ grid }, files))).json();
  const image = h("img", { src: pieces.atlas.image });
  await image.decode();
  return { ...pieces, atlas: { ...pieces.atlas, image } };
}

/**
 * @param {File[]} files
 * @param {Setup} [setup] Solver options that suit these files.
 */
export function openFiles(files, setup) {
  const inOrder = files.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return openGame(newGame("restore", "{}", setup), inOrder);
}

/** The screen before anything has been dropped. */
export function invitation() {
  const zone = box(
    "dropzone",
    icon("photo"),
    h("p", {}, t("restore.drop")),
    row(...sourceButtons("primary")),
  );
  return box("page", heading(t("restore.title"), t("restore.lead")), zone);
}

/** @param {"plain" | "primary"} look */
export function sourceButtons(look) {
  const choose = () => chooseFiles({ accept: PICTURE_TYPES, multiple: true }, openFiles);
  return [
    button(t("restore.choose"), "photo", choose, look),
    button(t("restore.sample"), "shuffle", openSample),
  ];
}

/**
 * The grid as it was detected, with fields to correct it.
 * @param {Pieces} pieces
 */
export function gridCard({ rows, cols, piece, sheet, notes }) {
  const wanted = { rows, cols, width: piece[0], height: piece[1], gap: sheet?.gap ?? 0 };
  /** @type {keyof typeof wanted} */
  let lastChanged = "rows";
  /**
   * @param {keyof typeof wanted} name
   * @param {number} min
   */
  function number(name, min) {
    return stepper(t(name), { value: wanted[name], min, max: MOST_IN_A_FIELD }, (value) => {
      wanted[name] = value;
      if (name !== "gap") lastChanged = name;
    });
  }
  /** The counts and the piece size each follow from the other, so the one last changed decides. */
  function apply() {
    const { rows, cols, width, height, gap } = wanted;
    if (!sheet) return correct({ [lastChanged]: wanted[lastChanged] });
    const bySize = lastChanged === "width" || lastChanged === "height";
    return correct(bySize ? { piece: [width, height], gap } : { rows, cols, gap });
  }
  const others = (sheet?.likely ?? []).map((size) =>
    button(size.join(" × "), null, () => correct({ piece: size })),
  );
  const sizes = sheet ? [number("width", 2), number("height", 2), number("gap", 0)] : [];
  return card(
    t("restore.grid"),
    note(t(!sheet ? "restore.loose" : sheet.sure ? "restore.sure" : "restore.unsure")),
    sheet?.sure === false && row(...others),
    ...notes.map(note),
    box("pairs", number("rows", 1), number("cols", 1), ...sizes),
    box(
      "pairs",
      button(t("restore.apply"), "levels", apply),
      button(t("restore.detect"), "eye", () => correct({})),
    ),
  );
}

/** @param {Grid} grid */
function correct(grid) {
  return openGame(newGame("restore", JSON.stringify(grid)));
}

/** Scramble a built-in picture into a sheet. The server gets only the sheet, as from anyone. */
async function openSample() {
  const { rows, cols, side } = SAMPLE;
  const { artworks } = await catalog();
  const name = artworks[Math.floor(Math.random() * artworks.length)];
  const picture = await artwork(name);
  const top = (picture.height - rows * side) / 2;
  const image = await createImageBitmap(picture, 0, top, cols * side, rows * side);
  const sheet = h("canvas");
  paint(sheet, { image, cols, cell: [side, side] }, shuffled({ rows, cols }, false), [side, side]);
  const file = new File([await toFile(sheet, "png")], pictureTitle(name));
  return openFiles([file], { start: "random" });
}
