/**
 * How a game reaches its screen. New, pasted, imported, linked and stored games all come as saved
 * games, and one replaces the stored game only after it has been read and replayed without fault.
 */

import { navigate } from "../navigation.js";
import { Unavailable } from "../server.js";
import { recall, recallFiles, remember, rememberFiles } from "../storage.js";
import { reportFailure } from "../ui/notices.js";
import { damaged, fromRecord, newGame, toRecord } from "./saves.js";
import { Session } from "./session.js";

/** @import { Puzzle, Saved, Setup } from "./saves.js" */
/** @import { Rules } from "./session.js" */

/**
 * What the session layer needs to know of a puzzle.
 * @template State, Extras
 * @typedef {object} Kind
 * @property {Puzzle} puzzle
 * @property {Rules<State>} rules
 * @property {() => Promise<Saved>} first The game for a first visit.
 * @property {(saved: Saved, files: File[]) => Promise<Extras & { start: State }>} load
 */

/**
 * @template State
 * @typedef {object} Game
 * @property {Session<State>} session
 * @property {Rules<State>} rules
 * @property {Setup} setup
 * @property {File[]} files
 * @property {() => Saved} snapshot
 */

/** @type {{ saved: Saved, files?: File[] } | null} */
let arriving = null;

/**
 * Go to a game's screen with that game on it.
 * @param {Saved} saved
 * @param {File[]} [files] New pictures of the player's own; otherwise the stored ones stay.
 */
export function openGame(saved, files) {
  arriving = { saved, files };
  return navigate(saved.puzzle);
}

/**
 * The game that a screen should show. It is saved after every change, until the screen goes.
 * @template State, Extras
 * @param {Kind<State, Extras>} kind
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function takeGame(kind, link, signal) {
  const stored = storedGame(kind.puzzle);
  const wanted = arriving ?? { saved: linkedGame(kind.puzzle, link, stored), files: undefined };
  arriving = null;
  for (const { saved, files } of [wanted, { saved: stored, files: undefined }]) {
    try {
      if (saved) return await revive(kind, saved, files, signal);
    } catch (error) {
      // A first game would take the stored one's place, though that may be quite sound.
      if (signal.aborted || (saved === stored && error instanceof Unavailable)) throw error;
      reportFailure(error);
    }
  }
  return revive(kind, await kind.first(), undefined, signal);
}

/**
 * The address of a game's starting board.
 * @param {Saved} saved
 */
export function linkTo({ puzzle, board, setup }) {
  return `#/${puzzle}?${new URLSearchParams({ board, ...setup })}`;
}

/** @param {Puzzle} puzzle */
export function storedGame(puzzle) {
  try {
    return fromRecord(recall(`game.${puzzle}`));
  } catch {
    return null;
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {URLSearchParams} link
 * @param {Saved | null} stored
 */
function linkedGame(puzzle, link, stored) {
  const { board, ...setup } = Object.fromEntries(link);
  if (!board) return null;
  const linked = newGame(puzzle, board, setup);
  return stored && linkTo(stored) === linkTo(linked) ? null : linked;
}

/**
 * @template State, Extras
 * @param {Kind<State, Extras>} kind
 * @param {Saved} saved
 * @param {File[] | undefined} newFiles
 * @param {AbortSignal} signal
 */
async function revive({ puzzle, rules, load }, saved, newFiles, signal) {
  const files = newFiles ?? (await recallFiles(puzzle));
  const loaded = await load(saved, files);
  const session = new Session(rules, loaded.start);
  if (!session.resume(saved)) throw damaged("moves");
  signal.throwIfAborted();
  if (newFiles) await rememberFiles(puzzle, newFiles);
  const snapshot = () => ({ ...saved, ...session.history });
  keepSaved(session, () => remember(`game.${puzzle}`, toRecord(snapshot())), signal);
  return { ...loaded, session, rules, setup: saved.setup, files, snapshot };
}

/**
 * @param {Session<any>} session
 * @param {() => void} save
 * @param {AbortSignal} signal
 */
function keepSaved(session, save, signal) {
  /** @param {boolean} present */
  function attend(present) {
    session.setPresent(present);
    save();
  }
  session.watch(() => signal.aborted || save());
  session.setPresent(!document.hidden);
  document.addEventListener("visibilitychange", () => attend(!document.hidden), { signal });
  signal.addEventListener("abort", () => attend(false));
}
