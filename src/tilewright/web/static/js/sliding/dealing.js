/** New sliding games: by a grade, which says how long the shortest solution is, or by a method. */

import { t } from "../i18n/index.js";
import { sizeSteppers } from "../pictures/choosing.js";
import { IS_STANDALONE, post } from "../server.js";
import { newGame } from "../session/saves.js";
import { button, card, choice, note } from "../ui/controls.js";

/** @import { Size } from "../grid.js" */
/** @typedef {Size & { shuffle: string }} Choices */

/** @type {Record<string, number[] | undefined>} Shares of the shortest solution of a random board. */
const GRADES = { easy: [0.25, 0.4], middling: [0.55, 0.75], hard: [1, 1.15] };
const SHUFFLES = /** @type {const} */ (["easy", "middling", "hard", "walk", "cycles", "uniform"]);
const MOST_CELLS_TO_GRADE = IS_STANDALONE ? 9 : 16; // Beyond this, a proof takes too long.
const WALK_MOVES_PER_CELL = 2;

/**
 * @param {Choices} choices
 * @param {string} picture
 */
export async function deal(choices, picture) {
  const { rows, cols } = choices;
  const shuffle = shuffleFor(choices);
  const length = shuffle === "walk" ? WALK_MOVES_PER_CELL * rows * cols : null;
  const moves = optimumFor({ rows, cols, shuffle });
  const how = moves ? { moves: moves.join("-") } : { method: shuffle, length };
  const { text } = await (await post("sliding/shuffle", { rows, cols, ...how })).json();
  return newGame("sliding", compact(text), { picture, shuffle });
}

/**
 * @param {Choices} choices The card's controls change them.
 * @param {() => unknown} play
 */
export function newGameCard(choices, play) {
  const labels = Object.fromEntries(SHUFFLES.map((name) => [name, t(`shuffle.${name}`)]));
  const shuffles = choice(t("shuffle"), labels, choices.shuffle, (name) => {
    choices.shuffle = name;
    explain();
  });
  const promise = note("");
  function explain() {
    const isGradable = choices.rows * choices.cols <= MOST_CELLS_TO_GRADE;
    for (const input of shuffles.querySelectorAll("input"))
      input.disabled = input.value in GRADES && !isGradable;
    shuffles.show(shuffleFor(choices));
    const [least, most] = optimumFor({ ...choices, shuffle: shuffleFor(choices) }) ?? [];
    const otherwise = isGradable
      ? t("shuffle.byChance")
      : t("shuffle.ungraded", { n: MOST_CELLS_TO_GRADE });
    promise.textContent = least ? t("shuffle.graded", { least, most }) : otherwise;
  }
  explain();
  shuffles.classList.add("in-threes");
  const go = button(t("shuffle.go"), "shuffle", play, "primary");
  return card(t("newGame"), sizeSteppers(choices, explain), shuffles, promise, go);
}

/**
 * A board's text on one line where it can be, which makes a shorter link.
 * @param {string} text
 */
export function compact(text) {
  if (text.includes("goal")) return text;
  const rows = text.split("\n").map((row) => row.trim().replace(/ +/g, " "));
  return rows.join("/");
}

/** @param {Choices} choices On a board too large to grade, the nearest method stands in. */
function shuffleFor({ rows, cols, shuffle }) {
  if (!SHUFFLES.some((name) => name === shuffle)) return "uniform";
  if (!(shuffle in GRADES) || rows * cols <= MOST_CELLS_TO_GRADE) return shuffle;
  return shuffle === "easy" ? "walk" : "uniform";
}

/** @param {Choices} choices The least and the most moves of a grade's shortest solutions. */
function optimumFor({ rows, cols, shuffle }) {
  // Near the mean for random boards, such as 22 on 3 by 3 and 53 on 4 by 4.
  const usual = 0.45 * (rows * cols - 1) * (rows + cols) - 1;
  return GRADES[shuffle]?.map((share) => Math.round(share * usual));
}
