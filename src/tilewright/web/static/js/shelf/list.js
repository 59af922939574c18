/** The shelf as the home page lists it. */

import { language, t } from "../i18n/index.js";
import { diagram } from "../klotski/art.js";
import { levelNamed, titleOf } from "../klotski/names.js";
import { pictureTitle } from "../pictures/choosing.js";
import { resumeGame } from "../session/opening.js";
import { button, note, switchButtons } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { entries, filesOf, isBegun, put, remove } from "./shelf.js";

/** @import { Level } from "../klotski/names.js" */
/** @import { Entry } from "./shelf.js" */

/** The games that are worth listing: unfinished ones first, and then the newest. */
export async function shelvedGames() {
  const all = await entries();
  const rank = (/** @type {Entry} */ { cover }) => Number(cover.solved ?? false);
  const overtaken = new Set(all.map(({ previous }) => previous));
  return all
    .filter((entry) => isBegun(entry) || (isOwn(entry) && !overtaken.has(entry.id)))
    .sort((a, b) => rank(a) - rank(b));
}

/** @param {Entry} entry Whether the player brought its board or its picture. */
function isOwn({ saved: { setup }, album, pasted }) {
  return pasted || (album && (setup.picture ?? "own") === "own");
}

/**
 * @param {Entry[]} games
 * @param {Level[]} levels
 */
export function shelfList(games, levels) {
  if (!games.length) return null;
  const items = games.map((entry) => item(entry, nameOf(entry, levels)));
  return h(
    "section",
    { class: "shelf", "aria-label": t("shelf.title") },
    h("h2", {}, t("shelf.title")),
    h("ul", {}, ...items),
    note(t("shelf.help")),
  );
}

/**
 * @param {Entry} entry
 * @param {string} name
 */
function item(entry, name) {
  const { thumbnail, position } = entry.cover;
  const picture = position ? diagram(position) : thumbnail && h("img", { src: thumbnail, alt: "" });
  const words = h("span", {}, h("strong", {}, name), ...facts(entry).map((f) => h("small", {}, f)));
  const resume = h(
    "button",
    { class: "resume", onclick: () => resumeGame(entry) },
    h("span", { class: "unseen" }, t("shelf.resume")),
    box("cover", picture || icon("levels")),
    words,
  );
  /** @type {File[]} */
  let files = [];
  const discard = button(t("shelf.delete", { name }), "bin", discardGame, "round");
  const keep = button(t("shelf.undelete", { name }), "undo", keepGame, "round");
  keep.hidden = true;

  async function discardGame() {
    files = await filesOf(entry);
    const all = await entries();
    const alike = all.filter((other) => other.album === entry.album && !isBegun(other));
    await remove([entry, ...(entry.album ? alike : [])]);
    resume.disabled = true;
    switchButtons(discard, keep);
  }
  async function keepGame() {
    await put(entry, files, { isNewAlbum: true });
    resume.disabled = false;
    switchButtons(keep, discard);
  }
  return h("li", {}, resume, discard, keep);
}

/**
 * @param {Entry} entry
 * @param {Level[]} levels
 */
function nameOf({ saved: { puzzle, board, setup }, cover }, levels) {
  if (setup.name) return setup.name;
  if (puzzle === "sliding" || puzzle === "jigsaw")
    return cover.title ?? pictureTitle(cover.name ?? setup.picture ?? puzzle);
  const level = puzzle === "klotski" && levelNamed(levels, board);
  return level
    ? titleOf(level)
    : cover.name ||
        t(puzzle === "klotski" || puzzle === "editor" ? "klotski.custom" : "picture.own");
}

/** @param {Entry} entry */
function facts({ saved: { puzzle, played }, cover: { size, count = played, solved }, updated }) {
  const isGame = puzzle === "sliding" || puzzle === "klotski" || puzzle === "jigsaw";
  const kind = t(isGame ? puzzle : `tab.${puzzle}`);
  const progress = isGame && t(solved ? "shelf.solved" : "moveCount", { n: count });
  const when = new Date(updated).toLocaleString(language(), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return [
    [kind, size && `${size.rows} × ${size.cols}`, progress].filter(Boolean).join(" · "),
    when,
  ];
}
