/** What was seen in a picture, how far to trust it, and whether the board can be solved. */

import { adviceIn, t, wordAdvice } from "../i18n/index.js";
import { goalFault } from "../klotski/editing.js";
import { judge } from "../klotski/judging.js";
import { mendingSwap, rules } from "../sliding/rules.js";
import { hasTiles } from "./drafts.js";

/** @import { Draft, TileDraft } from "./drafts.js" */
/** @import { Answer } from "./reading.js" */

/** @typedef {{ words: string, notes: string[], isPlayable: boolean }} Verdict */

/**
 * The verdict as far as it is known without a search. Blocks are not playable until `solvedVerdict`.
 * @param {Answer} answer
 * @param {Draft | null} draft
 * @returns {Verdict}
 */
export function verdictOn({ reading, refusal }, draft) {
  if (!draft || !(reading || draft.isCorrected)) {
    const why = draft ? t("shot.byHand") : refusal && wordAdvice({ ...refusal.values, ...refusal });
    const notes = [why ?? "", draft ? "" : t("shot.sayWhich")].filter(Boolean);
    return { words: t("shot.unread"), notes, isPlayable: false };
  }
  const { isCorrected, doubtful } = draft;
  const words = t(
    isCorrected ? "shot.corrected" : draft.reading.sure ? "shot.sure" : "shot.unsure",
  );
  // The page shows such numbers as the picture has them.
  const advice = adviceIn(draft.reading).filter(({ code }) => code !== "counted_from_zero");
  const notes = isCorrected && !doubtful.length ? [] : advice.map(wordAdvice);
  if (!reading && doubtful.length) notes.push(t("shot.byHand"));
  if (hasTiles(draft)) return ofTiles(draft, { words, notes, isPlayable: true });
  if (goalFault(draft.position)) notes.push(t("shot.noGoal"));
  return { words, notes, isPlayable: false };
}

/**
 * The verdict on blocks after a search, or null if `verdictOn` said all that there is to say.
 * @param {Answer} answer
 * @param {Draft | null} draft
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict | null>}
 */
export async function solvedVerdict(answer, draft, signal) {
  if (!draft || hasTiles(draft) || goalFault(draft.position)) return null;
  const { words, notes } = verdictOn(answer, draft);
  const found = await judge(draft.position, signal, () => {});
  if (found.isUnsolvable)
    return { words: t("shot.unsolvable"), notes: [t("shot.badBlocks")], isPlayable: false };
  return { words, notes: found.isPlayable ? notes : [found.words], isPlayable: found.isPlayable };
}

/**
 * @param {TileDraft} draft
 * @param {Verdict} verdict
 * @returns {Verdict}
 */
function ofTiles({ kind, position, isCorrected }, verdict) {
  if (rules.isSolved(position))
    return { ...verdict, notes: [...verdict.notes, t("editor.solved")], isPlayable: false };
  if (!mendingSwap(position)) return verdict;
  const why =
    kind === "numbers" ? "shot.badNumbers" : isCorrected ? "shot.badSwap" : "shot.badDeal";
  return { words: t("shot.unsolvable"), notes: [...verdict.notes, t(why)], isPlayable: false };
}
