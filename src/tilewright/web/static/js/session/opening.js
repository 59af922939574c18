/**
 * How a game reaches its screen. New, pasted, imported, linked and shelved games all come as
 * entries for the shelf, where a new one goes only after it has been read and replayed without
 * fault. None takes the place of one that has been begun.
 */

import { t } from "../i18n/index.js";
import { navigate } from "../navigation.js";
import { Unavailable } from "../server.js";
import { findGame, gameInHand, Keeper } from "../shelf/keeping.js";
import { entries, filesOf, newEntry, newKey } from "../shelf/shelf.js";
import { reportFailure, toast } from "../ui/notices.js";
import { damaged, newGame } from "./saves.js";
import { Session } from "./session.js";

/** @import { Cover, Entry } from "../shelf/shelf.js" */
/** @import { Puzzle, Saved, Setup } from "./saves.js" */
/** @import { Rules } from "./session.js" */

/**
 * What the session layer needs to know of a puzzle.
 * @template State, Extras
 * @typedef {object} Kind
 * @property {Puzzle} puzzle
 * @property {Rules<State>} rules
 * @property {() => Promise<Saved>} first The game for a first visit.
 * @property {(saved: Saved, files: File[]) => Promise<Extras & Loaded<State>>} load
 * @property {(board: string) => string} [identify] Equal for the names of one board.
 */

/**
 * @template State
 * @typedef {object} Loaded
 * @property {State} start
 * @property {(state: State) => Cover} cover
 * @property {File[]} [files] Those that it needs from now on, if it has gained one.
 * @property {Rules<State>} [rules] Its own, if they are not its kind's.
 */

/**
 * @template State
 * @typedef {object} Game
 * @property {Session<State>} session
 * @property {Rules<State>} rules
 * @property {Setup} setup
 * @property {File[]} files
 * @property {() => Entry} entry The game as it is now.
 * @property {(choices: Setup) => void} choose Change its setup, without drawing it afresh.
 */

/** @typedef {{ entry: Entry, files?: File[], isStored?: boolean, isNewAlbum?: boolean }} Arrival */

/** @type {Partial<Record<Puzzle, string>>} The screens that are not called what their games are. */
const PATHS = { editor: "klotski/editor", screenshot: "solve" };

/** @type {Arrival | null} It waits until it is shown or refused, so that it can be tried again. */
let arriving = null;
addEventListener("hashchange", () => (arriving = null));

/**
 * Go to a game's screen with a new game on it.
 * @param {Saved} saved
 * @param {object} [origin]
 * @param {File[]} [origin.files] New pictures of the player's own.
 * @param {Game<any>} [origin.from] The game whose pictures it shares, if it brings none.
 * @param {Partial<Entry>} [details]
 */
export function openGame(saved, { files, from } = {}, details = {}) {
  const album = files?.length ? newKey() : (from?.entry().album ?? null);
  const entry = newEntry(saved, { album, ...details });
  return arrive({ entry, files: files ?? from?.files, isNewAlbum: Boolean(files) });
}

/**
 * Go on with a game under other choices. If new files would displace its own, it goes on as a copy.
 * @param {Game<any>} game
 * @param {Partial<Saved>} changes
 * @param {File[]} [files]
 */
export function alterGame(game, changes, files) {
  const entry = game.entry();
  Object.assign(entry.saved, changes, { setup: { ...game.setup, ...changes.setup } });
  const displaces = files && game.files.some((file) => !files.includes(file));
  if (displaces) Object.assign(entry, { id: newKey(), key: newKey() });
  if (files) entry.album = newKey();
  return arrive({ entry, files: files ?? game.files, isNewAlbum: Boolean(files) });
}

/** @param {Entry} entry */
export function resumeGame(entry) {
  return arrive({ entry, isStored: true });
}

/**
 * Go back to the game that this one was begun from.
 * @param {Game<any>} game
 */
export async function resumePrevious(game) {
  const previous = findGame(await entries(), game.entry().previous);
  return previous ? resumeGame(previous) : toast(t("shelf.gone"));
}

/**
 * The game that a screen should show. It is saved after every change, until the screen goes.
 * @template State, Extras
 * @param {Kind<State, Extras>} kind
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function takeGame(kind, link, signal) {
  const given = arriving?.entry.saved.puzzle === kind.puzzle ? arriving : null;
  const shelved = await entries(kind.puzzle);
  const inHand = gameInHand(kind.puzzle, shelved);
  const visited = findGame(shelved, history.state?.game);
  const wanted = given ?? stored(visited) ?? linkedGame(kind, link, shelved);
  for (const arrival of [wanted, wanted?.entry.id === inHand?.id ? null : stored(inHand)]) {
    if (!arrival) continue;
    try {
      const game = await revive(kind, arrival, signal);
      arriving = null;
      return game;
    } catch (error) {
      if (signal.aborted || error instanceof Unavailable) throw error;
      arriving = null;
      reportFailure(error);
    }
  }
  return revive(kind, { entry: newEntry(await kind.first(), { dealt: true }) }, signal);
}

/**
 * The address of a game's starting board.
 * @param {Saved} saved
 */
export function linkTo({ puzzle, board, setup }) {
  return `${puzzle}?${new URLSearchParams({ board, ...setup })}`;
}

/** @param {Arrival} arrival */
function arrive(arrival) {
  arriving = arrival;
  const { puzzle } = arrival.entry.saved;
  return navigate(PATHS[puzzle] ?? puzzle, arrival.isStored ? { game: arrival.entry.id } : null);
}

/**
 * @param {Entry | undefined} entry
 * @returns {Arrival | undefined}
 */
function stored(entry) {
  return entry && { entry, isStored: true };
}

/**
 * The unfinished game on a link's board, or else a new one.
 * @param {Kind<any, any>} kind
 * @param {URLSearchParams} link
 * @param {Entry[]} shelved
 * @returns {Arrival | undefined}
 */
function linkedGame({ puzzle, identify = String }, link, shelved) {
  const { board, ...setup } = Object.fromEntries(link);
  if (!board) return undefined;
  const mark = (/** @type {Saved} */ { board, setup: { name: _, ...setup } }) =>
    JSON.stringify([identify(board), Object.entries(setup).sort()]);
  const linked = newGame(puzzle, board, setup);
  const alike = shelved.filter(({ saved }) => mark(saved) === mark(linked));
  const unfinished = alike.find(({ cover }) => !cover.solved);
  return stored(unfinished) ?? { entry: newEntry(linked, { album: alike[0]?.album ?? null }) };
}

/**
 * @template State, Extras
 * @param {Kind<State, Extras>} kind
 * @param {Arrival} arrival
 * @param {AbortSignal} signal
 */
async function revive(kind, { entry, files: given, ...origin }, signal) {
  const { saved, attempts } = entry;
  const had = given ?? (await filesOf(entry));
  const loaded = await kind.load(saved, had);
  const { rules = kind.rules, files = had } = loaded;
  const session = new Session(rules, loaded.start);
  if (!session.resume(saved, attempts)) throw damaged("moves");
  signal.throwIfAborted();
  const album = files === had ? entry.album : newKey();
  const keeper = new Keeper({ ...entry, album }, files, session, loaded.cover);
  await keeper.keep({ ...origin, isNewAlbum: origin.isNewAlbum || files !== had }, signal);
  return {
    ...loaded,
    session,
    rules,
    files,
    setup: saved.setup,
    entry: () => keeper.entry,
    choose: (/** @type {Setup} */ choices) => keeper.choose(choices),
  };
}
