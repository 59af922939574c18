/** What the built-in levels and their pieces are called. */

import { language } from "../i18n/index.js";

/** @import { Language } from "../i18n/index.js" */
/** @import { Position } from "./rules.js" */

/**
 * @typedef {object} Level
 * @property {Record<Language, string>} names
 * @property {number | null} par Null for the level that has no solution.
 * @property {"easy" | "medium" | "hard" | "expert" | "impossible"} difficulty
 * @property {Position} board
 */

/** @param {Level} level */
export function titleOf({ names }) {
  return names[language()];
}

/**
 * A board without the traditional cast, for a picture of it may show other generals.
 * @param {Position} position
 * @returns {Position}
 */
export function unnamed(position) {
  return { ...position, pieces: position.pieces.map((piece) => ({ ...piece, names: null })) };
}

/**
 * @param {Level[]} levels
 * @param {string} name In any language.
 */
export function levelNamed(levels, name) {
  return levels.find(({ names }) => Object.values(names).includes(name));
}
