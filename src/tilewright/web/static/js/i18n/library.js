/** The library's refusals and notes, worded from its catalogue as `core/messages.py` words them. */

import { ENTRIES, GLOSSARIES } from "./catalogue.js";

/** @import { Advice, Language } from "./index.js" */

const MARKS = /([{}])\1|{(\w+)(!r)?(?::([^}]*))?}/g;
const OPTIONS = /`([^`]+)`/g;
const LONGEST_TERM = 500;

/**
 * A message's words; null if the catalogue has none, or the message lacks a value for them.
 * @param {Advice} said
 * @param {Language} language
 * @returns {string | null}
 */
export function worded({ code, message, ...values }, language) {
  const entry = code !== "other" && Object.hasOwn(ENTRIES, code) ? ENTRIES[code] : {};
  let template = entry.page?.[language] ?? entry[language];
  if (!template) return language === "en" ? message : null;
  if (values.place) {
    const placed = ENTRIES.with_place[language] ?? "{place}: {}";
    template = placed.split("{}").join(template);
  }
  let isWhole = true;
  const words = template
    .replace(OPTIONS, "$1")
    .replace(MARKS, (_, brace, name, repr, format = "") => {
      const filling = brace ?? filled(values[name], format, language);
      isWhole &&= filling !== null;
      return repr ? `'${filling}'` : filling;
    });
  return isWhole ? words : language === "en" ? message : null;
}

/**
 * @param {any} value
 * @param {string} format
 * @param {Language} language
 */
function filled(value, format, language) {
  if (value === undefined) return null;
  if (value?.code) return worded(value, language) ?? null;
  if (format.startsWith("@")) return translated(`${value}`, format.slice(1), language);
  return format.startsWith(",") ? Math.round(value).toLocaleString("en") : `${value}`;
}

/**
 * @param {string} term
 * @param {string} glossary
 * @param {Language} language
 * @returns {string}
 */
function translated(term, glossary, language) {
  if (term.length > LONGEST_TERM) return term;
  for (const [pattern, [simplified, traditional]] of Object.entries(GLOSSARIES[glossary])) {
    const parts = new RegExp(`^(?:${pattern})$`).exec(term)?.slice(1);
    if (parts)
      return (language === "zh-Hans" ? simplified : traditional).replace(/{}/g, () =>
        translated(`${parts.shift()}`, glossary, language),
      );
  }
  return term;
}
