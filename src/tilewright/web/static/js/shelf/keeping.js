/** Keeping a game on the shelf while it is played, and knowing which games this tab has in hand. */

import { t } from "../i18n/index.js";
import { tab } from "../storage.js";
import { toast } from "../ui/notices.js";
import { entries, isBegun, newKey, noteClock, put, remove, touch } from "./shelf.js";

/** @import { Puzzle, Setup } from "../session/saves.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Cover, Entry } from "./shelf.js" */

const MILLISECONDS_BETWEEN_CLOCK_NOTES = 1000;

let hasAskedToPersist = false;

/** @template State */
export class Keeper {
  #entry;
  #files;
  #session;
  #cover;
  #isRefused = false;

  /**
   * @param {Entry} entry
   * @param {File[]} files
   * @param {Session<State>} session
   * @param {(state: State) => Cover} cover
   */
  constructor(entry, files, session, cover) {
    this.#entry = entry;
    this.#files = files;
    this.#session = session;
    this.#cover = cover;
  }

  /** @returns {Entry} The game as it is now. */
  get entry() {
    const { history, attempts, state, count, solved } = this.#session;
    const saved = { ...this.#entry.saved, ...history };
    const cover = { ...this.#cover(state), count, solved };
    return { ...this.#entry, saved, attempts, cover, updated: Date.now() };
  }

  /**
   * Save the game now, and after every change until its screen goes.
   * @param {{ isStored?: boolean, isNewAlbum?: boolean }} origin
   * @param {AbortSignal} signal
   */
  async keep({ isStored, isNewAlbum }, signal) {
    const { id, saved } = this.#entry;
    await (isStored && !isNewAlbum ? this.#touch() : this.#save(isNewAlbum));
    signal.throwIfAborted();
    history.replaceState({ game: id }, "");
    tab.remember(`hand.${saved.puzzle}`, id);
    if (!isStored) clearSpares(this.#entry).catch(() => {});

    /** @param {boolean} present */
    const attend = (present) => {
      this.#session.setPresent(present);
      this.#touch();
    };
    this.#session.onChange(() => signal.aborted || this.#save());
    this.#session.setPresent(!document.hidden);
    document.addEventListener("visibilitychange", () => attend(!document.hidden), { signal });
    const noting = setInterval(() => this.#noteClock(), MILLISECONDS_BETWEEN_CLOCK_NOTES);
    signal.addEventListener("abort", () => {
      clearInterval(noting);
      attend(false);
    });
  }

  /**
   * Change choices that leave the board as it is. A game that is given a name is worth keeping.
   * @param {Setup} choices
   */
  choose(choices) {
    Object.assign(this.#entry.saved.setup, choices);
    if (choices.name) this.#entry.precious = true;
    this.#save();
  }

  async #save(isNewAlbum = false) {
    const after = this.#entry.key;
    const entry = (this.#entry = { ...this.entry, key: newKey() });
    this.#bookmark();
    const isKept = await put(entry, this.#files, { after, isNewAlbum });
    if (!isKept && !this.#isRefused && isBegun(entry)) toast(t("shelf.refused"), "failure");
    this.#isRefused = !isKept && isBegun(entry);
    if (hasAskedToPersist || !(isBegun(entry) || entry.album)) return;
    hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  #touch() {
    this.#bookmark();
    this.#noteClock();
    return touch(this.entry);
  }

  #noteClock() {
    const { key, saved } = this.#entry;
    const { seconds } = this.#session.history;
    if (seconds > saved.seconds) noteClock(key, seconds);
  }

  #bookmark() {
    const { id, key } = this.#entry;
    tab.remember(`game.${id}`, { key });
  }
}

/**
 * A game as this tab left it, or as another tab has carried it on since.
 * @param {Entry[]} shelved
 * @param {string | undefined} id
 */
export function findGame(shelved, id) {
  const bookmark = tab.recall(`game.${id}`);
  return shelved.find(({ key }) => key === bookmark?.key) ?? shelved.find((game) => game.id === id);
}

/**
 * The game of a kind that this tab showed last, or else the newest.
 * @param {Puzzle} puzzle
 * @param {Entry[]} shelved
 * @returns {Entry | undefined}
 */
export function gameInHand(puzzle, shelved) {
  return findGame(shelved, tab.recall(`hand.${puzzle}`)) ?? shelved[0];
}

/**
 * A game with no moves gives way to the next of its kind, unless undo may still go back to it.
 * @param {Entry} current
 */
async function clearSpares(current) {
  const all = await entries();
  const needed = new Set([current, ...all.filter(isBegun)].map(({ previous }) => previous));
  const isOnTheWayBack = (/** @type {Entry} */ { id, album }) =>
    needed.has(id) || (current.previous && album === current.album);
  const spares = all.filter(
    (entry) =>
      entry.saved.puzzle === current.saved.puzzle &&
      entry.id !== current.id &&
      entry.updated <= current.updated &&
      !isBegun(entry) &&
      !isOnTheWayBack(entry),
  );
  await remove(spares);
}
