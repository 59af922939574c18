/** Asking what is really in a cell that was tapped. */

import { cellAt, range, spotOf, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { cellsOf, pieceAt, sizeOf } from "../klotski/rules.js";
import { crop } from "../pictures/tiles.js";
import { BLANK } from "../sliding/rules.js";
import { button, note, row } from "../ui/controls.js";
import { box, h, setStyle } from "../ui/dom.js";
import { openDialog } from "../ui/notices.js";
import { asShown, faceOf, hasTiles } from "./drafts.js";

/** @import { Direction, Size, Spot } from "../grid.js" */
/** @import { Piece, Position } from "../klotski/rules.js" */
/** @import { BlockDraft, Draft, TileDraft } from "./drafts.js" */

/** @typedef {(edits: string[], settledCells: number[]) => void} Mend */

const PICTURE = "var(--picture)";
const SIZES = { klotski: ["1,1", "2,1", "1,2", "2,2"], rush: ["1,2", "2,1", "1,3", "3,1"] };

/**
 * @param {Draft} draft
 * @param {number} cell
 * @param {Mend} mend
 */
export function askAbout(draft, cell, mend) {
  /** @type {Mend} */
  function choose(edits, cells) {
    dialog.close();
    mend(edits, cells);
  }
  const dialog = hasTiles(draft)
    ? openDialog(t("shot.whichNumber"), ...numberChoices(draft, cell, choose))
    : openDialog(t("shot.whichPiece"), ...blockChoices(draft, cell, choose));
  setStyle(dialog, { "--picture": `url(${draft.reading.picture})` });
}

/**
 * @param {TileDraft} draft
 * @param {number} cell
 * @param {Mend} choose
 */
function numberChoices(draft, cell, choose) {
  const { position } = draft;
  const keys = [...range(position.tiles.length).slice(1), BLANK].map((tile) => {
    const label = tile === BLANK ? t("shot.gap") : `${asShown(draft, tile)}`;
    const key = button(label, null, () => choose([`write ${cell} ${tile}`], [cell]));
    key.autofocus = tile === position.tiles[cell];
    key.ariaPressed = `${key.autofocus}`;
    return key;
  });
  const face = crop(PICTURE, position, spotOf(position, faceOf(draft, cell)));
  return [box("asked-about", face, note(t("shot.numberHelp"))), box("keypad", ...keys)];
}

/**
 * Each block that could cover the cell is offered as that part of the picture.
 * @param {BlockDraft} draft
 * @param {number} cell
 * @param {Mend} choose
 */
function blockChoices({ kind, position }, cell, choose) {
  const spot = spotOf(position, cell);
  const piece = position.pieces[pieceAt(position, spot)];
  const indexes = (/** @type {Spot[]} */ spots) => spots.map(([r, c]) => r * position.cols + c);
  const blocks = blocksOver(position, spot, SIZES[kind]).map((block) => {
    const [cells, size] = [cellsOf(block), sizeOf(block)];
    const isThere = `${cells}` === `${piece && cellsOf(piece)}`;
    const edits = [
      ...cells.map((at) => `erase ${at}`),
      `stamp ${cells[0]} ${size.rows},${size.cols}`,
    ];
    const [top, left] = block.corner;
    const props = {
      "aria-label": t("placed", { name: t("editor.piece", size), row: top + 1, col: left + 1 }),
      "aria-pressed": `${isThere}`,
      autofocus: isThere,
      onclick: () => choose(isThere ? [] : edits, indexes(cells)),
    };
    return h("button", props, crop(PICTURE, position, block.corner, size));
  });
  const others = [
    button(t("editor.empty"), null, () => choose([`erase ${spot}`], [cell])),
    button(t("editor.wall"), null, () => choose([`erase ${spot}`, `wall ${spot}`], [cell])),
  ];
  const exits = Object.entries(piece ? exitsFor(position, piece) : {}).map(([way, goal]) => {
    const label = t(`shot.exit${/** @type {Direction} */ (way)}`);
    const exit = button(label, "arrow", () => choose([`aim ${piece.corner} ${goal}`], []));
    exit.dataset.way = way;
    exit.ariaPressed = `${`${piece.goal}` === `${goal}`}`;
    return exit;
  });
  return [
    box("block-choices", ...blocks),
    row(...others),
    piece && note(t("shot.getsOut")),
    piece && box("pairs", ...exits),
  ];
}

/**
 * The rectangles of these sizes that cover a spot and lie on the board.
 * @param {Size} board
 * @param {Spot} spot
 * @param {string[]} sizes
 * @returns {Pick<Piece, "corner" | "shape">[]}
 */
function blocksOver(board, [row, col], sizes) {
  const blocks = sizes.flatMap((size) => {
    const [rows, cols] = size.split(",").map(Number);
    const shape = range(rows * cols).map((cell) => spotOf({ rows, cols }, cell));
    /** @type {Spot[]} */
    const corners = shape.map(([down, right]) => [row - down, col - right]);
    return corners.toReversed().map((corner) => ({ corner, shape }));
  });
  return blocks.filter((block) => cellsOf(block).every((at) => cellAt(board, ...at) !== null));
}

/**
 * For each side, where a piece would end: at the end of its lane, or in the middle of that side.
 * @param {Position} position
 * @param {Piece} piece
 */
function exitsFor(position, piece) {
  const { rows, cols } = sizeOf(piece);
  const spare = [position.rows - rows, position.cols - cols];
  const lane = position.rails ? piece.corner : spare.map((cells) => Math.floor(cells / 2));
  const ways = !position.rails ? "UDLR" : rows > cols ? "UD" : "LR";
  const goalFor = (/** @type {string} */ way) =>
    STEPS[way].map((step, axis) => (step ? Number(step > 0) * spare[axis] : lane[axis]));
  return Object.fromEntries([...ways].map((way) => [way, goalFor(way)]));
}
