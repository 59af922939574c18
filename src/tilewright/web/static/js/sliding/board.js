/** The sliding puzzle's board: drawing it, and turning taps, swipes and keys into moves. */

import { directionOf, spotOf, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { crop, pictureTile, pictureTray } from "../pictures/tiles.js";
import { announce, setStyle } from "../ui/dom.js";
import { ARROW_KEYS, onActivate, onGesture, onKeys } from "../ui/input.js";
import { at, displace } from "../ui/layout.js";
import { BLANK, lineMove, movedTiles, rules } from "./rules.js";

/** @import { Direction } from "../grid.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Gesture } from "../ui/input.js" */
/** @import { Position } from "./rules.js" */

const CELLS_TO_COMMIT = 0.2;

export class SlidingBoard {
  #position;
  #picture;
  #area;
  /** Indexed by tile. The blank has one too, which shows only when the puzzle is solved. */
  #tiles;

  /**
   * @param {Position} position
   * @param {string} picture A CSS image.
   */
  constructor(position, picture) {
    const { goal } = position;
    this.#position = position;
    this.#picture = picture;
    this.#tiles = goal.map((_, tile) => pictureTile(position, goal.indexOf(tile), tile));
    this.#tiles[BLANK].classList.add("blank");
    const { element, area } = pictureTray(position, picture, t("sliding.board"), this.#tiles);
    this.element = element;
    this.#area = area;
    this.draw(position);
  }

  /** @param {Position} position */
  draw(position) {
    this.#position = position;
    this.element.classList.toggle("solved", rules.isSolved(position));
    position.tiles.forEach((tile, cell) => {
      const element = this.#tiles[tile];
      const [row, col] = spotOf(position, cell);
      const name = tile === BLANK ? t("sliding.blank") : t("sliding.tile", { tile });
      setStyle(element, at(row, col));
      element.classList.remove("hinted");
      element.classList.toggle("home", position.goal[cell] === tile);
      element.ariaLabel = t("placed", { name, row: row + 1, col: col + 1 });
    });
  }

  /** @param {string} move */
  point(move) {
    for (const tile of movedTiles(this.#position, move) ?? [])
      this.#tiles[tile].classList.add("hinted");
    return this.#describe(move);
  }

  /**
   * The picture on the tile that is tapped to make a move.
   * @param {Position} position
   * @param {string} move
   */
  faceOf(position, move) {
    const tile = movedTiles(position, move)?.at(-1) ?? BLANK;
    return crop(this.#picture, position, spotOf(position, position.goal.indexOf(tile)));
  }

  /**
   * @param {Session<Position>} session
   * @param {AbortSignal} signal
   */
  listen(session, signal) {
    /** @param {string} move */
    const play = (move) => {
      if (!movedTiles(this.#position, move)) return;
      const words = this.#describe(move);
      if (session.play(move)) announce(words);
    };
    const settle = () => this.#tiles.forEach((tile) => displace(tile));
    onGesture(this.#area, () => this.#position, {
      settle,
      move: (gesture) => {
        settle();
        if (!gesture.isTap && !session.solved) this.#preview(gesture);
      },
      release: (gesture) => {
        const { move, distance } = this.#swipe(gesture);
        if (gesture.isTap) play(lineMove(this.#position, gesture.row, gesture.col));
        else if (distance >= CELLS_TO_COMMIT) play(move);
      },
    });
    this.#tiles.forEach((element, tile) => {
      const spot = () => spotOf(this.#position, this.#position.tiles.indexOf(tile));
      onActivate(element, () => play(lineMove(this.#position, ...spot())));
    });
    const arrows = Object.entries(ARROW_KEYS).map(([key, way]) => [key, () => play(`${way}`)]);
    onKeys(Object.fromEntries(arrows), signal);
  }

  /**
   * A swipe towards the blank takes the touched tile's whole line; any other takes one tile.
   * @param {Gesture} gesture
   */
  #swipe({ row, col, down, right }) {
    const direction = directionOf(down, right);
    const line = lineMove(this.#position, row, col);
    const distance = Math.min(1, Math.max(Math.abs(down), Math.abs(right)));
    return { move: line.startsWith(direction) ? line : direction, distance };
  }

  /** @param {Gesture} gesture */
  #preview(gesture) {
    const { move, distance } = this.#swipe(gesture);
    const [down, right] = STEPS[move[0]];
    for (const tile of movedTiles(this.#position, move) ?? []) {
      displace(this.#tiles[tile], [down * distance, right * distance]);
    }
  }

  /** @param {string} move */
  #describe(move) {
    const tile = (movedTiles(this.#position, move) ?? []).join(", ");
    const direction = /** @type {Direction} */ (move[0]);
    return t("sliding.move", { tile, way: t(`way.${direction}`) });
  }
}
