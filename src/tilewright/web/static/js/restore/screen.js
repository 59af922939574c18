/** Restoring a scrambled picture: the solver does the most, and a person mends the rest. */

import { t } from "../i18n/index.js";
import { thumbnailOf } from "../pictures/canvas.js";
import { openAsBoard } from "../screenshot/reading.js";
import { post, withFiles } from "../server.js";
import { takeGame } from "../session/opening.js";
import { damaged, isSavedGame, newGame } from "../session/saves.js";
import { fileButtons, importGame, nameField } from "../session/sharing.js";
import { historyButtons } from "../session/table.js";
import { button, card, choice, note, row, toggle } from "../ui/controls.js";
import { box, fill } from "../ui/dom.js";
import { download, isZip, onIncomingFiles } from "../ui/files.js";
import { onKeys } from "../ui/input.js";
import { bench } from "../ui/layout.js";
import { toast } from "../ui/notices.js";
import { toTables } from "./answers.js";
import { RestoreBoard } from "./board.js";
import { looseSeams } from "./cardboard.js";
import { gridCard } from "./grid-card.js";
import { guide } from "./guide.js";
import { gridFor, invitation, openFiles, readPieces, sourceButtons, titleOf } from "./input.js";
import { optionsOf, piecesCard } from "./options.js";
import { firstDraft, rules } from "./rules.js";
import { LEFT_OVER, opened, picturesIn } from "./several.js";
import { Solver } from "./solving.js";
import { verdictOn } from "./verdict.js";

/** @import { Game } from "../session/opening.js" */
/** @import { Draft } from "./rules.js" */
/** @import { Saved } from "../session/saves.js" */
/** @import { Tool } from "./board.js" */
/** @import { Grid, Pieces, Restoration } from "./input.js" */

const TOOLS = /** @type {const} */ (["swap", "move", "roll", "turn", "flip", "pin"]);
const CARDBOARD_TOOLS = /** @type {const} */ (["find", "swap", "move", "roll", "turn", "pin"]);
const NO_PIECES = { rows: 0, cols: 0, count: 0, piece: [1, 1] };

/**
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 */
export async function show(link, signal) {
  const first = async () => newGame("restore", "");
  const game = await takeGame({ puzzle: "restore", rules, first, load }, link, signal);
  const { session, pieces, sources } = game;
  onIncomingFiles((files) => receive(files, pieces ? game : undefined), signal);
  if (!pieces) return invitation();

  const restoration = { ...game, pieces };
  const { count, table } = pieces;
  const board = new RestoreBoard(session.state, pieces.atlas, table);
  const solver = new Solver(restoration, signal);
  const { runner } = solver;
  board.listen((move) => {
    if (move.startsWith("roll") && session.state.owners) toast(t("restore.openToShift"));
    else if (!runner.running) return session.play(move);
    return false;
  });
  const save = button(t("restore.download"), "download", () => downloadPictures(restoration));
  runner.element.append(save);
  session.watch(() => {
    const { doubts, pins, verdict } = session.state;
    board.element.classList.toggle("fresh", !session.played);
    board.draw(session.state);
    runner.element.classList.toggle(
      "done",
      doubts !== null && !pins.length && verdict?.sure !== false,
    );
  });
  game.shown.picture = board.canvas;
  onKeys({ Escape: () => board.deselect() }, signal);

  const showGauges = () => (solver.gauges.hidden = optionsOf(restoration).start !== "random");
  showGauges();
  /** @param {boolean} isChanged */
  function onEdit(isChanged) {
    if (!runner.running) runner.say(verdictOn(restoration));
    runner.block(isChanged ? t("restore.applyFirst") : null);
  }
  const [width, height] = pieces.piece;
  const title = titleOf(sources);
  const cardboard = table && guide(restoration, table, board);
  return bench({
    title: game.setup.name || title,
    subtitle: table
      ? t("cardboard.summary", { count, n: table.photographs.length })
      : t("restore.summary", { n: count, width, height }),
    stage: cardboard?.stage ?? board.element,
    actions: [
      cardboard?.controls,
      runner.element,
      solver.findings.element,
      pictureButtons(restoration),
      solver.gauges,
    ],
    tools: tools(restoration, board, signal),
    cards: [
      !game.grid.only && gridCard(restoration, onEdit),
      piecesCard(restoration, showGauges, signal),
      card(
        t("restore.another"),
        nameField(game, title),
        box("pairs", ...sourceButtons(game), ...fileButtons(game)),
        sources.length === 1 &&
          !isZip(sources[0]) &&
          button(t("shot.notAJigsaw"), "eye", () => openAsBoard(sources[0], game)),
      ),
      card(t("help"), note(t("restore.help"))),
    ],
  });
}

/** @param {Restoration} game What is showing: one file for each picture. */
async function downloadPictures(game) {
  const { state } = game.session;
  const drafts = state.owners
    ? picturesIn(state).flatMap(({ owner }) => opened(state, owner) ?? [])
    : [state];
  for (const draft of drafts) {
    const { drops, spin, within } = draft;
    const doubts = game.pieces.table ? looseSeams(game.session) : undefined;
    const fields = { grid: gridFor(game, draft), ...toTables(draft), drops, doubts, turn: spin };
    const response = await post("jigsaw/picture", await withFiles(fields, game.sources));
    const part = within?.owner === LEFT_OVER ? "-left-over" : within ? `-${within.owner + 1}` : "";
    download(await response.blob(), `restored${part}.png`);
  }
}

/**
 * The way into each of several pictures, to mend it by itself, and the way back.
 * @param {Restoration} game
 */
function pictureButtons({ session }) {
  const element = row();
  session.watch(() => {
    const buttons = picturesIn(session.state).map(({ owner }) =>
      button(
        owner === LEFT_OVER
          ? t("restore.openLeftOver")
          : t("restore.openPicture", { n: owner + 1 }),
        null,
        () => session.play(`open ${owner}`),
      ),
    );
    const back = button(t("restore.allPictures"), "levels", () => session.play("close"));
    fill(element, ...buttons, session.state.within && back);
    element.hidden = !element.children.length;
  });
  return element;
}

/**
 * A restoration's board is its grid corrections, as JSON; it is empty before any file has come.
 * @param {Saved} saved
 * @param {File[]} files
 */
async function load({ board, moves }, files) {
  let grid = parseGrid(board || "{}");
  const { reference: hasReference, ...hints } = grid;
  const [sources, reference] = hasReference ? [files.slice(0, -1), files.at(-1)] : [files];
  let pieces = board && sources.length ? await readPieces(sources, hints) : null;
  const earlier = pieces && earlierGrid(pieces, moves);
  if (earlier) pieces = await readPieces(sources, (grid = earlier));
  /** @type {{ picture?: HTMLCanvasElement | HTMLImageElement | ImageBitmap }} */
  const shown = { picture: pieces?.atlas.image };
  const cover = (/** @type {Draft} */ { rows, cols }) => ({
    name: titleOf(sources),
    thumbnail: shown.picture && thumbnailOf(shown.picture),
    size: { rows, cols },
  });
  return { start: firstDraft(pieces ?? NO_PIECES), pieces, grid, sources, reference, cover, shown };
}

/**
 * The grid that the first release solved a sheet in, if another is found now: it left out a row that
 * was a pixel short, for one. Only its answers lack the field `judged`.
 * @param {Pieces} pieces
 * @param {string[]} moves
 * @returns {Grid | null}
 */
function earlierGrid({ sheet, piece, ...now }, moves) {
  const answer = moves.find((move) => move.startsWith("set ") && !move.includes('"judged"'));
  if (!sheet || !answer) return null;
  const { rows = 0, cols = 0 } = parseGrid(answer.slice("set ".length));
  if (rows * cols === now.rows * now.cols) return null;
  if (Math.abs(rows - now.rows) > 1 || Math.abs(cols - now.cols) > 1) return { rows, cols };
  const { gap, box } = sheet;
  const sides = [cols, rows].map((count, side) => count * (piece[side] + gap) - gap);
  return { piece, gap, box: [Math.max(0, box[0]), Math.max(0, box[1]), ...sides] };
}

/**
 * @param {string} text
 * @returns {Grid}
 */
function parseGrid(text) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw damaged("board");
  }
}

/**
 * @param {File[]} files
 * @param {Game<Draft>} [game]
 */
async function receive(files, game) {
  if (await isSavedGame(files[0])) return importGame(files[0]);
  return openFiles(files, game);
}

/**
 * @param {Restoration} game
 * @param {RestoreBoard} board
 * @param {AbortSignal} signal
 */
function tools(game, board, signal) {
  const { classList } = board.element;
  const { table } = game.pieces;
  const names = table ? CARDBOARD_TOOLS : TOOLS;
  const choices = /** @type {Record<Tool, string>} */ (
    Object.fromEntries(names.map((tool) => [tool, t(`restore.${tool}`)]))
  );
  board.use(names[0]);
  const help = note(t(`restore.${names[0]}Help`));
  const palette = choice(t("restore.tool"), choices, names[0], (tool) => {
    board.use(tool);
    help.textContent = t(`restore.${tool}Help`);
  });
  const zoom = toggle(t("restore.zoom"), "plus", false, (on) => classList.toggle("zoomed", on));
  zoom.classList.add("tool");
  palette.classList.add("palette");
  const wholePicture = [
    button(t("restore.spin"), "turn", () => game.session.play("spin"), "tool"),
    !table && button(t("restore.mirror"), "mirror", () => game.session.play("mirror"), "tool"),
  ];
  return [
    box("mending", palette, help),
    box("toolbar", ...historyButtons(game, signal), ...wholePicture, zoom),
  ];
}
