/**
 * A Klotski board as the page writes it: a level's name, a grid with a letter of its own for each
 * piece, or the JSON of `toText`; and Rush Hour in capitals. The library would read some other texts
 * differently, so all others are refused.
 */

import { add, isSameSpot, STEPS } from "../grid.js";
import { t } from "../i18n/index.js";
import { goalFault, pieceOn } from "../klotski/editing.js";
import { levelNamed } from "../klotski/names.js";
import { cellsOf, sizeOf, toText } from "../klotski/rules.js";

/** @import { Spot } from "../grid.js" */
/** @import { Level } from "../klotski/names.js" */
/** @import { Piece, Position } from "../klotski/rules.js" */

/**
 * @typedef {object} Form The library's JSON form.
 * @property {(string | string[])[]} rows
 * @property {Record<string, Spot>} [goal]
 * @property {boolean} [rails]
 * @property {string[]} [joined]
 * @property {string} [name]
 */

const MOST_CELLS_A_SIDE = 32;
const CLASSIC = "横刀立马";
const LETTER = /^[A-Za-np-wyz1-9α-ω]$/; // In Rush Hour, o is empty and x a wall.
const RUSH = { side: 6, exitRow: 2, builds: ["1x2", "1x3", "2x1", "3x1"] };
const CELL = /^(?<mark>(?<label>[^.#-][^#]*?)(#\d+)?)?(?<gate>-)?$/;

/**
 * @param {string} text
 * @param {Level[]} levels
 */
export function readKlotski(text, levels) {
  const { position, name, format } = interpret(text, levels);
  const alike = levels.filter(({ board }) => unlabelled(board) === unlabelled(position));
  const level = alike.find(({ names }) => Object.values(names).includes(name ?? "")) ?? alike[0];
  const isAsBuiltIn = level && gridOf(level.board) === gridOf(position);
  const pieces = isAsBuiltIn ? level.board.pieces : withCast(position, levelNamed(levels, CLASSIC));
  const written = write(position, name);
  const about = { text: written, name: name ?? null, level: level?.names.en ?? null, format };
  return { ...position, pieces, ...about };
}

/**
 * @param {string} text
 * @param {Level[]} levels
 */
function interpret(text, levels) {
  const level = levelNamed(levels, text);
  if (level) return { position: level.board, name: level.names["zh-Hans"], format: "level" };
  try {
    const cars = rushHour(text);
    if (cars) return { position: cars, format: "rushhour" };
    const format = text.startsWith("{") ? "json" : "grid";
    const form = format === "json" ? JSON.parse(text) : formOf(text);
    const position = positionOf(form);
    if (position && !goalFault(position))
      return { position, name: form.name && `${form.name}`, format };
  } catch {
    // Whatever is amiss, the advice is the same.
  }
  throw new Error(t("klotski.ownNotation"));
}

/** @param {string} text Six rows of cars and no goal, perhaps as a line of Fogleman's database. */
function rushHour(text) {
  const [, cells] = text.replace(/[\s/]/g, "").match(/^\d*([A-Zox.#]{36})\d*$/) ?? [];
  const lines = text.split(/\s*[\r\n/]\s*/);
  const isSquare = lines.every((line) => line.replaceAll(" ", "").length === RUSH.side);
  if (!cells || (lines.length > 1 && !isSquare)) return null;
  const rows = cells.replaceAll("o", ".").replaceAll("x", "#").match(/.{6}/g) ?? [];
  const position = positionOf({ rows, rails: true });
  if (!position?.pieces.every((car) => RUSH.builds.includes(buildOf(car)))) return null;
  const leaving = position.pieces.filter(
    (car) => car.corner[0] === RUSH.exitRow && sizeOf(car).rows === 1,
  );
  const named = [..."AXR"].flatMap((name) => leaving.filter(({ label }) => label === name));
  const red = named[0] ?? (leaving.length === 1 && leaving[0]);
  if (!red) return null;
  red.goal = [RUSH.exitRow, RUSH.side - red.shape.length];
  return position;
}

/** @param {Position} position Equal for boards that are one puzzle, whatever their labels. */
function unlabelled({ rows, cols, walls, gates, rails, pieces }) {
  const placed = pieces.map((piece) => `${cellsOf(piece)} to ${piece.goal}`).sort();
  return JSON.stringify([rows, cols, walls, gates, rails, placed]);
}

/** @param {string} text */
function formOf(text) {
  /** @type {Form} */
  const form = { rows: [] };
  for (const line of text.split(/[\r\n]+/).map((line) => line.trim())) {
    const [, rule, value] = line.match(/^(goal|joined|name): *(.*)/) ?? [];
    if (rule === "goal") {
      const places = value.split(",").map((place) => place.trim().split(/ +/));
      form.goal = Object.fromEntries(places.map(([label, row, col]) => [label, [+row, +col]]));
    } else if (rule === "joined") form.joined = value.split(" ");
    else if (rule === "name") form.name = value;
    else if (line === "rails") form.rails = true;
    else if (line) form.rows.push(...line.split("/"));
  }
  return form;
}

/**
 * @param {Form} form
 * @returns {Position | null}
 */
function positionOf({ rows: table, goal, rails = false, joined = [] }) {
  const [rows, cols] = [table.length, [...table[0]].length];
  if (Math.max(rows, cols) > MOST_CELLS_A_SIDE || table.some((row) => [...row].length !== cols))
    return null;
  /** @type {Position} */
  const position = { rows, cols, pieces: [], walls: [], gates: [], rails, joined: [...joined] };
  /** @type {Map<string, { label: string, cells: Spot[] }>} */
  const marked = new Map();
  for (const [row, texts] of table.entries()) {
    for (const [col, text] of [...texts].entries()) {
      if (text === "#") position.walls.push([row, col]);
      if (text === "#" || text === ".") continue;
      const { mark, label, gate } = text.match(CELL)?.groups ?? {};
      if (gate) position.gates.push([row, col]);
      if (text === "-") continue;
      if (!mark || (mark === label && !LETTER.test(label))) return null;
      marked.set(mark, { label, cells: [...(marked.get(mark)?.cells ?? []), [row, col]] });
    }
  }
  for (const { label, cells } of marked.values()) {
    if (!isConnected(cells) && !position.joined.includes(label)) return null;
    position.pieces.push({ label, names: null, ...pieceOn(cells), goal: null });
  }
  return setGoals(position, goal) ? position : null;
}

/**
 * @param {Position} position
 * @param {Form["goal"]} goals Without them, the one large piece of a 5 by 4 board makes for the exit.
 */
function setGoals({ rows, cols, pieces }, goals) {
  const large = pieces.filter((piece) => buildOf(piece) === "2x2");
  if (rows === 5 && cols === 4 && large.length === 1) goals ??= { [large[0].label]: [3, 1] };
  return Object.entries(goals ?? {}).every(([label, [row, col]]) => {
    const [piece, namesake] = pieces.filter((piece) => piece.label === label);
    if (!piece || namesake || ![row, col].every(Number.isInteger)) return false;
    piece.goal = [row, col];
    return true;
  });
}

/** @param {Spot[]} cells */
function isConnected(cells) {
  const reached = new Set([cells[0]]);
  for (const cell of reached) {
    const around = Object.values(STEPS).map((step) => add(cell, step));
    for (const other of cells)
      if (around.some((spot) => isSameSpot(spot, other))) reached.add(other);
  }
  return reached.size === cells.length;
}

/**
 * A Huarong Dao set takes the names that the classic level gives to its pieces.
 * @param {Position} position
 * @param {Level | undefined} classic
 */
function withCast({ pieces, rails }, classic) {
  /** @param {Piece[]} all The generals are named in order, those that lie flat first. */
  const generals = (all) =>
    all
      .filter((piece) => ["1x2", "2x1"].includes(buildOf(piece)))
      .sort((a, b) => (buildOf(a) + a.label < buildOf(b) + b.label ? -1 : 1));
  const cast = classic?.board.pieces ?? [];
  const named = pieces.map((piece) => {
    const rank = generals(pieces).indexOf(piece);
    const model =
      rank >= 0 ? generals(cast)[rank] : cast.find((other) => buildOf(other) === buildOf(piece));
    const fitsRole = Boolean(model?.goal) === Boolean(piece.goal);
    return { ...piece, names: (fitsRole && model?.names) || null };
  });
  const isCast = named.every(({ names }) => names) && named.filter(({ goal }) => goal).length === 1;
  return isCast && !rails ? named : pieces;
}

/** @param {Piece} piece Such as "2x1", for a rectangle. */
function buildOf(piece) {
  const { rows, cols } = sizeOf(piece);
  return piece.shape.length === rows * cols ? `${rows}x${cols}` : "";
}

/**
 * @param {Position} position
 * @param {string | undefined} name
 */
function write(position, name) {
  const { pieces, gates } = position;
  const labels = new Set(pieces.map(({ label }) => label).filter((label) => LETTER.test(label)));
  const isOnGate = pieces
    .flatMap(cellsOf)
    .some((cell) => gates.some((gate) => isSameSpot(gate, cell)));
  if (labels.size < pieces.length || isOnGate)
    return JSON.stringify({ ...JSON.parse(toText(position)), name });
  return gridOf(position) + (name ? `\nname: ${name}` : "");
}

/** @param {Position} position */
function gridOf(position) {
  const { rows, goal, rails, joined } = JSON.parse(toText(position));
  const lines = rows.map((/** @type {string[]} */ row) => row.join(" ").replace(/#\d+| /g, ""));
  const places = Object.entries(goal).map(([label, [row, col]]) => `${label} ${row} ${col}`);
  const rules = [rails && "rails", joined.length && `joined: ${joined.join(" ")}`].filter(Boolean);
  return [...lines, `goal: ${places.sort().join(", ")}`, ...rules].join("\n");
}
