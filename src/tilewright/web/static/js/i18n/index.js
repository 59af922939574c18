/**
 * The page's languages. Each screen has a file here, with every phrase in English, Simplified and
 * Traditional Chinese. In a phrase, `{name}` is a blank, and `|` parts singular from plural.
 */

import { recall, remember } from "../storage.js";
import cardboard from "./cardboard.js";
import common from "./common.js";
import editor from "./editor.js";
import errors from "./errors.js";
import evolve from "./evolve.js";
import home from "./home.js";
import jigsaw from "./jigsaw.js";
import klotski from "./klotski.js";
import { worded } from "./library.js";
import playing from "./playing.js";
import restore from "./restore.js";
import screenshot from "./screenshot.js";
import sliding from "./sliding.js";

/** @typedef {Record<string, [en: string, simplified: string, traditional: string]>} Phrases */
/** @typedef {keyof typeof PHRASES} Phrase */
/** @typedef {keyof typeof LANGUAGES} Language */
/** @typedef {{ code: string, message: string } & Record<string, any>} Advice Or a refusal. */

export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

export const PHRASES = {
  ...cardboard,
  ...common,
  ...editor,
  ...errors,
  ...evolve,
  ...home,
  ...jigsaw,
  ...klotski,
  ...playing,
  ...restore,
  ...screenshot,
  ...sliding,
};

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
  const [singular, plural = singular] = inThisLanguage(PHRASES[phrase]).split("|");
  return (blanks.n === 1 ? singular : plural).replace(/{(\w+)}/g, (_, name) => `${blanks[name]}`);
}

/**
 * A record's notes, each with its code and values.
 * @param {{ advice?: { code: string }[], notes?: string[] }} record
 * @returns {Advice[]}
 */
export function adviceIn({ advice = [], notes = [] }) {
  return advice.map((entry, index) => ({ ...entry, message: notes[index] }));
}

/** @param {Advice} advice */
export function wordAdvice(advice) {
  return wordMessage(advice) ?? t("library.otherNote", { code: advice.code });
}

/**
 * What the library said, in the page's language; null if the page has no words for it.
 * @param {Advice} said
 * @returns {string | null}
 */
export function wordMessage(said) {
  const words = worded(said, current);
  // In the catalogue a refusal is a clause, which the command line leaves without a full stop.
  return words && current !== "en" ? words.replace(/[^。？]$/, "$&。") : words;
}

/**
 * @param {string} name
 * @returns {name is Phrase}
 */
export function isPhrase(name) {
  return Object.hasOwn(PHRASES, name);
}

/** @param {string[]} wordings */
function inThisLanguage(wordings) {
  return wordings[Object.keys(LANGUAGES).indexOf(current)];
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
