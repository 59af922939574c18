/** The page's languages. In a phrase, `{name}` is a blank, and `|` parts singular from plural. */

import { recall, remember } from "../storage.js";
import en from "./en.js";
import simplified from "./zh-hans.js";
import traditional from "./zh-hant.js";

/** @typedef {keyof typeof en} Phrase */
/** @typedef {keyof typeof LANGUAGES} Language */

export const LANGUAGES = { en, "zh-Hans": simplified, "zh-Hant": traditional };

let current = firstSpoken([`${recall("language")}`, ...navigator.languages]);

export function language() {
  return current;
}

/** @param {string} tag */
export function setLanguage(tag) {
  current = firstSpoken([tag]);
  remember("language", current);
}

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} [blanks]
 */
export function t(phrase, blanks = {}) {
  const [singular, plural = singular] = LANGUAGES[current][phrase].split("|");
  return (blanks.n === 1 ? singular : plural).replace(/{(\w+)}/g, (_, name) => `${blanks[name]}`);
}

/**
 * @param {string} name
 * @returns {name is Phrase}
 */
export function isPhrase(name) {
  return Object.hasOwn(en, name);
}

/**
 * @param {string[]} tags
 * @returns {Language}
 */
function firstSpoken(tags) {
  const tag = tags.find((candidate) => /^(en|zh)\b/i.test(candidate)) ?? "en";
  if (/^en/i.test(tag)) return "en";
  return /^zh-(hant|tw|hk|mo)\b/i.test(tag) ? "zh-Hant" : "zh-Hans";
}
