/**
 * One game in progress, for any puzzle: its moves, undo and redo, and its clock.
 *
 * A state is an immutable position. A move is a short string, so that a list of moves is all that
 * a saved game needs. The moves after the `played` ones are those that redo would make.
 */

/**
 * @template State
 * @typedef {object} Rules
 * @property {(state: State, move: string) => State | null} apply Null if the move is illegal.
 * @property {(state: State) => boolean} isSolved
 * @property {(state: State) => string} key Equal for equal positions of one board.
 * @property {(move: string) => number} [cost] What a move adds to the count; 1 by default.
 * @property {(last: string, next: string) => string[]} [join] Two moves as fewer, if they are.
 */

/** @typedef {{ moves: string[], played: number, seconds: number, assisted: boolean }} History */

/** @type {History} */
export const NO_HISTORY = { moves: [], played: 0, seconds: 0, assisted: false };

/** @template State */
export class Session {
  /** Whether a hint or the solver has helped, which rules out a personal best. */
  assisted = false;
  #rules;
  #states;
  /** @type {string[]} */
  #moves = [];
  #played = 0;
  #clock = new Clock();
  /** @type {(() => void)[]} */
  #listeners = [];

  /**
   * @param {Rules<State>} rules
   * @param {State} start
   */
  constructor(rules, start) {
    this.#rules = rules;
    this.#states = [start];
  }

  get state() {
    return this.#states[this.#played];
  }

  get solved() {
    return this.#rules.isSolved(this.state);
  }

  get count() {
    const { cost = () => 1 } = this.#rules;
    return this.#moves.slice(0, this.#played).reduce((sum, move) => sum + cost(move), 0);
  }

  get played() {
    return this.#played;
  }

  /** How many moves redo could make. */
  get ahead() {
    return this.#moves.length - this.#played;
  }

  get seconds() {
    return this.#clock.seconds;
  }

  /** @returns {History} */
  get history() {
    const seconds = Math.round(this.seconds * 10) / 10;
    return { moves: [...this.#moves], played: this.#played, seconds, assisted: this.assisted };
  }

  /**
   * Take up an earlier game. False if one of its moves is illegal.
   * @param {History} history
   */
  resume({ moves, played, seconds, assisted }) {
    if (!this.#replaceFrom(0, moves)) return false;
    this.#played = played;
    this.#clock = new Clock(seconds);
    this.assisted = assisted;
    return true;
  }

  /** @param {() => void} listener Called now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /**
   * Make a move, if it is legal and the game is not over.
   * @param {string} move
   */
  play(move) {
    if (this.solved || !this.#rules.apply(this.state, move)) return false;
    const from = Math.max(0, this.#played - 1);
    const last = this.#moves.slice(from, this.#played);
    const joined = last.length ? this.#rules.join?.(last[0], move) : null;
    this.#replaceFrom(from, joined ?? [...last, move]);
    this.#goTo(this.#moves.length);
    return true;
  }

  /**
   * Lay out moves for redo to make.
   * @param {string[]} moves
   */
  queue(moves) {
    this.#replaceFrom(this.#played, moves);
    this.#goTo(this.#played);
  }

  undo() {
    if (this.#played) this.#goTo(this.#played - 1);
  }

  redo() {
    if (this.ahead) this.#goTo(this.#played + 1);
  }

  restart() {
    this.resume(NO_HISTORY);
    this.#goTo(0);
  }

  /** @param {boolean} present The clock waits while the player is away. */
  setPresent(present) {
    const begun = this.#played > 0 || this.seconds > 0;
    this.#clock.setRunning(present && begun && !this.solved);
  }

  /** @param {number} played */
  #goTo(played) {
    this.#played = played;
    this.setPresent(true);
    for (const listener of this.#listeners) listener();
  }

  /**
   * @param {number} index
   * @param {string[]} moves
   */
  #replaceFrom(index, moves) {
    const states = this.#states.slice(0, index + 1);
    for (const move of moves) {
      const next = this.#rules.apply(states[states.length - 1], move);
      if (!next) return false;
      states.push(next);
    }
    this.#states = states;
    this.#moves = [...this.#moves.slice(0, index), ...moves];
    return true;
  }
}

class Clock {
  #banked;
  /** @type {number | null} */
  #runningSince = null;

  constructor(seconds = 0) {
    this.#banked = seconds;
  }

  get seconds() {
    const now = performance.now();
    return this.#banked + (now - (this.#runningSince ?? now)) / 1000;
  }

  /** @param {boolean} running */
  setRunning(running) {
    this.#banked = this.seconds;
    this.#runningSince = running ? performance.now() : null;
  }
}
