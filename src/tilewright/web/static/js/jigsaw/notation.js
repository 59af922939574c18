/**
 * A jigsaw as text: rows of piece numbers from 1, on lines or split by "/". A mark after a number
 * shows where a turned piece's top points, as in "4 1>/3v 2<".
 */

import { inRows } from "../grid.js";
import { t } from "../i18n/index.js";

/** @import { Arrangement } from "./rules.js" */

const MARKS = ["", ">", "v", "<"];

/**
 * @param {Arrangement} arrangement
 * @param {string} [rowBreak]
 */
export function write(arrangement, rowBreak = "\n") {
  const cells = arrangement.layout.map((piece) => `${piece + 1}${MARKS[arrangement.turns[piece]]}`);
  return inRows(arrangement, cells)
    .map((row) => row.join(" "))
    .join(rowBreak);
}

/**
 * @param {string} text
 * @returns {Arrangement}
 */
export function parse(text) {
  const lines = text
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\n\r/]/);
  const rows = lines.map((line) => line.match(/[^\s,;|[\]]+/g) ?? []).filter((row) => row.length);
  const cols = rows[0]?.length ?? 0;
  const uneven = rows.findIndex((row) => row.length !== cols);
  if (uneven >= 0) throw new Error(t("jigsaw.unevenRow", { row: uneven + 1, n: cols }));

  const count = rows.length * cols;
  /** @type {number[]} */
  const turns = [];
  const layout = rows.flat().map((cell) => {
    const [, number, mark] = cell.match(/^(\d+)([>v<]?)$/) ?? [];
    const piece = Number(number) - 1;
    if (!(piece >= 0 && piece < count) || piece in turns) {
      throw new Error(t("jigsaw.badPiece", { cell: cell.slice(0, 20), n: count }));
    }
    turns[piece] = MARKS.indexOf(mark);
    return piece;
  });
  return { rows: rows.length, cols, layout, turns };
}
