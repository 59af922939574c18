/** What is written on each cell of the picture. */

import { range, spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { describeCell } from "../klotski/judging.js";
import { BLANK } from "../sliding/rules.js";
import { asShown, hasTiles } from "./drafts.js";

/** @import { Size } from "../grid.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Mark } from "./overlay.js" */

/**
 * @param {Draft | null} draft With none, any cell may be named as the gap.
 * @param {Size} size
 * @returns {Mark[]}
 */
export function marksFor(draft, size) {
  return range(size.rows * size.cols).map((cell) => {
    const [row, col] = spotOf(size, cell).map((index) => index + 1);
    const isDoubtful = draft?.doubtful.includes(cell);
    if (!draft) return { label: t("shot.markGap", { row, col }) };
    if (!hasTiles(draft)) return { label: describeCell(draft.position, cell), isDoubtful };
    const tile = draft.position.tiles[cell];
    const label = t(draft.kind === "picture" ? "shot.markGap" : "shot.mendCell", { row, col });
    const isGap = tile === BLANK;
    return { label, isDoubtful, isGap, number: isGap ? undefined : asShown(draft, tile) };
  });
}
