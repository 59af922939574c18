/** Putting a board that is being made or mended into words. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { promptly, Unsolvable } from "../session/advisor.js";
import { messageOf } from "../ui/notices.js";
import { pieceAt, sizeOf } from "./rules.js";
import { planner } from "./screen.js";

/** @import { Position } from "./rules.js" */

/**
 * Whether a board can be solved, and in how many moves.
 * @param {Position} position
 * @param {AbortSignal} signal
 * @param {(words: string) => void} wait What there is to tell while it works.
 */
export async function judge(position, signal, wait) {
  try {
    const { moves, optimal } = await promptly((ask) => planner(position, ask), signal, wait);
    const phrase = optimal ? "editor.solvable" : "editor.solvableAtMost";
    const words = moves.length ? t(phrase, { n: moves.length }) : t("editor.solved");
    return { words, isPlayable: moves.length > 0, isUnsolvable: false };
  } catch (error) {
    return {
      words: messageOf(error),
      isPlayable: false,
      isUnsolvable: error instanceof Unsolvable,
    };
  }
}

/**
 * @param {Position} position
 * @param {number} cell
 */
export function describeCell(position, cell) {
  const [row, col] = spotOf(position, cell);
  const piece = position.pieces[pieceAt(position, [row, col])];
  const name = piece ? t("editor.piece", sizeOf(piece)) : t("editor.empty");
  return t("placed", { name, row: row + 1, col: col + 1 });
}
