/**
 * The shelf: every game that the browser keeps.
 *
 * An *entry* is a game at one moment, and an *album* is the player's own files, which the games
 * that use them share. No entry's moves are ever overwritten: a change is put under a new *key*, in
 * the transaction that deletes the entry it grew from. So if two tabs go on from one entry, each
 * leaves an entry of its own.
 */

import { forget, recall, remember, STORAGE_NAME } from "../storage.js";
import { Database } from "./database.js";

/** @import { Position } from "../klotski/rules.js" */
/** @import { Puzzle, Saved } from "../session/saves.js" */
/** @import { Attempts } from "../session/session.js" */

/**
 * @typedef {object} Cover What the list shows of a game.
 * @property {string} [name] A file's, a board's or a picture's.
 * @property {string} [title] That of a picture which a site's maker added.
 * @property {{ rows: number, cols: number }} [size]
 * @property {string} [thumbnail] A picture's address.
 * @property {Position} [position]
 */

/**
 * @typedef {object} Entry
 * @property {number} version
 * @property {string} id The game's, which stays the same from entry to entry.
 * @property {string} key
 * @property {number} updated
 * @property {Saved} saved
 * @property {string | null} album
 * @property {Cover & { count?: number, solved?: boolean }} cover
 * @property {Attempts} [attempts]
 * @property {boolean} [dealt] Whether this browser shuffled it.
 * @property {boolean} [precious] Whether it is worth keeping even before a move is made.
 * @property {boolean} [pasted] Whether the player brought its board.
 * @property {string} [previous] The game that undo goes back to from this one's start.
 */

const VERSION = 2;

const database = new Database(`${STORAGE_NAME}-shelf`, ["entries", "albums"]);

/** @type {Map<string, { entry: Entry, files: File[], replaced: string[] }>} What was refused. */
const unsaved = new Map();

/**
 * @param {Saved} saved
 * @param {Partial<Entry>} [details]
 * @returns {Entry}
 */
export function newEntry(saved, details) {
  const names = { id: newKey(), key: newKey() };
  return {
    version: VERSION,
    ...names,
    updated: Date.now(),
    saved,
    album: null,
    cover: {},
    ...details,
  };
}

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * The entries, newest first.
 * @param {Puzzle} [puzzle]
 */
export async function entries(puzzle) {
  /** @type {Entry[]} */
  const stored = await database.transact("readonly", (all) => all.getAll()).catch(() => []);
  const held = [...unsaved.values()];
  const replaced = held.flatMap(({ replaced }) => replaced);
  return [...held.map(({ entry }) => entry), ...stored.map((entry) => upgraded(entry, stored))]
    .map(withLatestClock)
    .filter(({ version, key }) => version === VERSION && !replaced.includes(key))
    .filter(({ saved }) => !puzzle || saved.puzzle === puzzle)
    .sort((a, b) => b.updated - a.updated);
}

/**
 * @param {Entry} entry
 * @returns {Promise<File[]>}
 */
export async function filesOf({ album }) {
  if (!album) return [];
  const held = [...unsaved.values()].find(({ entry }) => entry.album === album);
  if (held) return held.files;
  /** @type {Awaited<ReturnType<typeof pack>>[] | undefined} */
  const packed = await database.transact("readonly", (_, albums) => albums.get(album));
  return (packed ?? []).map(({ name, type, bytes }) => new File([bytes], name, { type }));
}

/**
 * Put an entry in the place of the one that it grew from. If the browser refuses, the entry lasts
 * as long as the page does, and the answer is false.
 * @param {Entry} entry
 * @param {File[]} files
 * @param {{ after?: string, isNewAlbum?: boolean }} [origin]
 * @returns {Promise<boolean>}
 */
export async function put(entry, files, { after = "", isNewAlbum = false } = {}) {
  const replaced = [after, ...(unsaved.get(after)?.replaced ?? [])];
  unsaved.delete(after);
  unsaved.set(entry.key, { entry, files, replaced });
  try {
    const packed = isNewAlbum && entry.album && (await Promise.all(files.map(pack)));
    const hasAlbum = await database.transact("readwrite", (all, albums) => {
      if (!unsaved.has(entry.key)) return; // A later entry is about to do all this.
      for (const key of replaced) all.delete(key);
      all.put(entry, entry.key);
      if (packed) albums.put(packed, `${entry.album}`);
      const counting = albums.count(entry.album ?? "");
      all.transaction.commit(); // Or it would wait for the page, which may be closing.
      return counting;
    });
    for (const key of replaced) forget(`clock.${key}`);
    const isLatest = unsaved.delete(entry.key);
    // Another tab may have deleted the game, and its album with it.
    if (isLatest && entry.album && !hasAlbum) return put(entry, files, { isNewAlbum: true });
    return true;
  } catch {
    return false;
  }
}

/**
 * Bring an entry's clock, date and cover up to date, unless it has been replaced.
 * @param {Entry} entry
 */
export async function touch(entry) {
  const held = unsaved.get(entry.key);
  if (held) held.entry = entry;
  const update = (/** @type {IDBObjectStore} */ all) => {
    const counting = all.count(entry.key);
    counting.onsuccess = () => counting.result && all.put(entry, entry.key);
  };
  await database.transact("readwrite", update).catch(() => {});
}

/**
 * A closing page cannot be sure to write to the database, so the clock is also kept beside it.
 * @param {string} key
 * @param {number} seconds
 */
export function noteClock(key, seconds) {
  remember(`clock.${key}`, seconds);
}

/**
 * Delete entries, and the albums that no entry uses.
 * @param {Entry[]} unwanted
 */
export async function remove(unwanted) {
  const keys = unwanted.flatMap(({ key }) => [key, ...(unsaved.get(key)?.replaced ?? [])]);
  for (const key of keys) {
    unsaved.delete(key);
    forget(`clock.${key}`);
  }
  await database.transact("readwrite", (all, albums) => {
    for (const key of keys) all.delete(key);
    const [rest, names] = [all.getAll(), albums.getAllKeys()];
    names.onsuccess = () => {
      const used = new Set(rest.result.map(({ album }) => album));
      for (const album of names.result) if (!used.has(album)) albums.delete(album);
    };
  });
}

/**
 * Whether there is any of the player's work in a game.
 * @param {Entry} entry
 */
export function isBegun({ saved, attempts, precious }) {
  return Boolean(
    precious || saved.moves.length || attempts?.earlier.length || attempts?.later.length,
  );
}

/**
 * An entry of version 1 stayed without a move if no other had its files, and so it still does.
 * @param {Entry} entry
 * @param {Entry[]} all
 * @returns {Entry}
 */
function upgraded(entry, all) {
  if (entry.version !== 1) return entry;
  const keepsAlbum = (/** @type {Entry} */ other) =>
    other.album === entry.album && (isBegun(other) || other.updated > entry.updated);
  const precious = entry.precious || Boolean(entry.album && !all.some(keepsAlbum));
  return { ...entry, version: VERSION, precious };
}

/** @param {Entry} entry */
function withLatestClock(entry) {
  const seconds = recall(`clock.${entry.key}`);
  return seconds > entry.saved?.seconds ? { ...entry, saved: { ...entry.saved, seconds } } : entry;
}

/**
 * Bytes, because Safari's private windows cannot store files.
 * @param {File} file
 */
async function pack(file) {
  return { name: file.name, type: file.type, bytes: await file.arrayBuffer() };
}
