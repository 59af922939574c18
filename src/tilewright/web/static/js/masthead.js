/** What surrounds every screen: the name, the games and their parts, the language and the theme. */

import { language, LANGUAGES, setLanguage, t } from "./i18n/index.js";
import { IS_STANDALONE } from "./server.js";
import { recall, remember } from "./storage.js";
import { button } from "./ui/controls.js";
import { box, fill, h, part } from "./ui/dom.js";
import { icon } from "./ui/icons.js";

/** @import { Phrase } from "./i18n/index.js" */

/** @type {Record<string, Record<string, Phrase>>} Each game's screens, by path. */
const SECTIONS = {
  sliding: { sliding: "tab.play" },
  klotski: {
    klotski: "tab.play",
    "klotski/levels": "tab.levels",
    "klotski/editor": "tab.editor",
    "klotski/evolve": "tab.evolve",
  },
  jigsaw: { jigsaw: "tab.play", restore: "tab.restore" },
};

const NEEDING_THE_LIBRARY = ["klotski/evolve", "restore"];

export const GAMES = /** @type {const} */ (["sliding", "klotski", "jigsaw"]);

/**
 * @param {string} path
 * @param {() => void} redraw
 */
export function drawMasthead(path, redraw) {
  const root = document.documentElement;
  const game = gameAt(path);
  root.lang = language();
  root.dataset.game = game ?? "";
  root.dataset.theme = recall("theme") ?? "";
  document.title = game ? `${t(game)} · Tilewright` : "Tilewright";
  const links = GAMES.map((name) => link(name, t(name), name === game));
  links.push(link("solve", t("tab.screenshot"), path === "solve"));
  fill(
    part("masthead"),
    h(
      "a",
      { class: "brand", href: "#/", "aria-label": "Tilewright" },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", {}, "Tilewright"),
    ),
    sectionTabs(path),
    h(
      "button",
      { class: "button round", popovertarget: "menu", "aria-label": t("menu") },
      icon("menu"),
    ),
    h(
      "div",
      { id: "menu", popover: true },
      h("nav", { class: "games", "aria-label": t("games") }, ...links),
      box("settings", languageMenu(redraw), button(t("theme"), "theme", switchTheme, "round")),
    ),
  );
}

/** @param {string} path */
function sectionTabs(path) {
  const game = gameAt(path);
  const sections = Object.entries(game ? SECTIONS[game] : {}).filter(([to]) => isOffered(to));
  if (!game || sections.length < 2) return null;
  const links = sections.map(([to, label]) => link(to, t(label), to === path));
  return h("nav", { class: "tabs", "aria-label": t(game) }, ...links);
}

/** @param {string} path */
export function isOffered(path) {
  return !(IS_STANDALONE && NEEDING_THE_LIBRARY.includes(path));
}

/** @param {string} path */
function gameAt(path) {
  return GAMES.find((game) => Object.hasOwn(SECTIONS[game], path) && isOffered(path));
}

/**
 * @param {string} path
 * @param {string} label
 * @param {boolean} isCurrent
 */
function link(path, label, isCurrent) {
  return h("a", { href: `#/${path}`, "aria-current": isCurrent && "page" }, label);
}

/** @param {() => void} redraw */
function languageMenu(redraw) {
  const options = Object.entries(LANGUAGES).map(([tag, name]) =>
    h("option", { value: tag, lang: tag, selected: tag === language() }, name),
  );
  function onchange() {
    setLanguage(menu.value);
    redraw();
    part("masthead").querySelector("select")?.focus();
  }
  const menu = h("select", { "aria-label": t("language"), onchange }, ...options);
  return h("label", { class: "language" }, icon("globe"), menu);
}

/** Switching back to what the system prefers forgets the choice, so the system leads again. */
function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = wanted === system ? "" : wanted;
  remember("theme", dataset.theme);
}
