/**
 * A board in the editor, as a game whose moves are edits, so that they are undone and kept like any
 * others. An edit is a verb and pairs of numbers: "stamp 3,1 2,2", "carry 0,0 4,1" or "clear". A
 * pasted board is "paste" and its position as JSON.
 */

import { aim, buildWall, carry, erase, fuse, resize, stamp } from "./editing.js";

/** @import { Spot } from "../grid.js" */
/** @import { Rules } from "../session/session.js" */
/** @import { Position } from "./rules.js" */

/** @type {Record<string, (position: Position, one: Spot, other: Spot) => Position | null>} */
const EDITS = {
  stamp: (position, spot, [rows, cols]) => stamp(position, spot, { rows, cols }),
  wall: buildWall,
  erase,
  carry,
  fuse,
  aim,
  resize: (position, [rows, cols]) => resize(position, { rows, cols }),
  clear: (position) => ({ ...position, pieces: [], walls: [], gates: [] }),
  rails: (position) => ({ ...position, rails: !position.rails }),
};

/** @type {Rules<Position>} */
export const drafting = {
  apply(position, edit) {
    if (edit.startsWith("paste ")) return JSON.parse(edit.slice("paste ".length));
    const [verb, ...pairs] = edit.split(" ");
    const [one, other] = pairs.map((pair) => /** @type {Spot} */ (pair.split(",").map(Number)));
    return EDITS[verb]?.(position, one, other) ?? null;
  },
  isSolved: () => false,
  key: (position) => JSON.stringify(position),

  /** Changes of size in a row are one, so a board that shrinks and grows has its pieces back. */
  join: (last, next) =>
    [last, next].every((edit) => edit.startsWith("resize")) ? [next] : [last, next],
};
