/** The picture being restored. It may have thousands of pieces, so it is drawn on a canvas. */

import { cellAt, range, spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { describeCell } from "../jigsaw/board.js";
import { penFor } from "../pictures/canvas.js";
import { announce, box, fill, h, setStyle, svg } from "../ui/dom.js";
import { Hand } from "../ui/hand.js";
import { at, bringIntoView, field, tray } from "../ui/layout.js";
import { paintPieces } from "./cardboard.js";
import { blockOf, carriedBlock, spun } from "./mending.js";
import { doubtfulSeams } from "./rules.js";
import { boundsOf, LEFT_OVER, picturesIn } from "./several.js";

/** @import { Arrangement } from "../jigsaw/rules.js" */
/** @import { Table } from "./cardboard.js" */
/** @import { Draft } from "./rules.js" */
/** @typedef {"find" | "swap" | "move" | "roll" | "turn" | "flip" | "pin"} Tool */

/**
 * @typedef {object} Atlas All the pieces in one image, in reading order.
 * @property {ImageBitmap | HTMLImageElement} image
 * @property {number} cols
 * @property {number[]} cell A piece's width and height in the image.
 * @property {number} [scale] Of the image, to the pieces' own pixels.
 */

export class RestoreBoard {
  /** @type {Tool} */
  #tool = "swap";
  /** @type {number[]} The pieces at two opposite corners of the selected block, if there is one. */
  #corners = [];
  /** @type {(piece: number) => void} */
  onFind = () => {};
  #atlas;
  #table;
  #lens;
  #view;
  #hand;
  canvas = h("canvas");
  #labels = box("labels");
  #frames = svg("path", { class: "frames" });
  #lines = svg("path", { class: "lines" });
  #pins = svg("path", { class: "pins" });
  #doubts = svg("path", { class: "doubts" });
  #selection = svg("path", { class: "selection" });
  #band = svg("path", { class: "band" });
  #shade = svg("path", { class: "shade" });
  #chosen = svg("path", { class: "chosen-piece" });
  #marks = svg(
    "svg",
    { preserveAspectRatio: "none" },
    this.#shade,
    this.#lines,
    this.#frames,
    this.#pins,
    this.#doubts,
    this.#selection,
    this.#chosen,
    this.#band,
  );

  /**
   * @param {Draft} draft
   * @param {Atlas} atlas
   * @param {Table | null} table
   */
  constructor(draft, atlas, table) {
    this.#table = table;
    this.#atlas = atlas;
    this.#view = draft;
    const area = field(t("restore.board"), this.canvas, this.#marks, this.#labels);
    this.#lens = box("lens", area);
    this.element = tray(draft, this.#lens);
    this.element.classList.add("restore");
    this.#hand = new Hand(area, () => this.#view);
  }

  /** @param {Draft} draft */
  draw(draft) {
    const view = (this.#view = spun(draft));
    const { rows, cols } = view;
    const [width, height] = this.#paint(draft.spin);
    setStyle(this.element, { "--rows": rows, "--cols": cols, "--tallness": height / width });
    this.#select(this.#corners);

    const pins = new Set(view.pins);
    const pinned = range(rows * cols).filter((cell) => pins.has(view.layout[cell]));
    const across = range(rows - 1).map((row) => `M0 ${row + 1}h${cols}`);
    const down = range(cols - 1).map((col) => `M${col + 1} 0v${rows}`);
    const doubts = doubtfulSeams(view).map(({ cell, side }) => {
      const [row, col] = spotOf(view, cell);
      return side === "R" ? `M${col + 1} ${row}v1` : `M${col} ${row + 1}h1`;
    });
    this.#marks.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
    this.#lines.setAttribute("d", [...across, ...down].join(""));
    this.#pins.setAttribute("d", this.#squares(pinned));
    // A doubt that lies in no seam is about the picture as a whole, so its border is marked.
    const isWholeInDoubt = draft.verdict?.sure === false && !doubts.length;
    this.#doubts.setAttribute("d", isWholeInDoubt ? `M0 0H${cols}V${rows}H0z` : doubts.join(""));
    this.#outlinePictures(draft);
  }

  /** @param {number | null} piece The one to point out. */
  mark(piece) {
    const { rows, cols, layout } = this.#view;
    const square = piece === null ? "" : this.#squares([layout.indexOf(piece)]);
    this.#chosen.setAttribute("d", square);
    this.#shade.setAttribute("d", square && `M0 0H${cols}V${rows}H0z${square}`);
    if (square) bringIntoView(this.#lens, this.#chosen);
  }

  /**
   * @param {number} spin
   * @returns {number[]} A cell's width and height.
   */
  #paint(spin) {
    if (this.#table) return paintPieces(this.canvas, this.#table, this.#view);
    const cell = spin % 2 ? this.#atlas.cell.toReversed() : this.#atlas.cell;
    paint(this.canvas, this.#atlas, this.#view, cell);
    return cell;
  }

  /** @param {Draft} draft */
  #outlinePictures(draft) {
    const pictures = picturesIn(draft).map(({ owner, only }) => ({
      owner,
      ...boundsOf(this.#view, only),
    }));
    const frames = pictures.map(
      ({ top, left, bottom, right }) => `M${left} ${top}H${right}V${bottom}H${left}z`,
    );
    const labels = pictures.map(({ owner, top, left }) =>
      h(
        "span",
        { style: at(top, left) },
        owner === LEFT_OVER ? t("restore.leftOver") : `${owner + 1}`,
      ),
    );
    this.#frames.setAttribute("d", frames.join(""));
    fill(this.#labels, ...labels);
  }

  /** @param {Tool} tool */
  use(tool) {
    this.#tool = tool;
    this.deselect();
  }

  deselect() {
    this.#select([]);
  }

  /** @param {(move: string) => boolean} play */
  listen(play) {
    const describe = (/** @type {number} */ cell) => describeCell(this.#view, cell);
    /** @type {(verb: Tool, ...cells: number[]) => void} */
    const act = (verb, ...cells) => {
      const pieces = cells.map((cell) => this.#view.layout[cell]);
      const move = [verb, ...(verb === "move" ? this.#corners : []), ...pieces].join(" ");
      if (play(move)) announce(describe(cells[cells.length - 1]));
    };
    /** @type {(from: number, to: number) => void} */
    const drag = (from, to) => {
      const tool = this.#tool;
      if (tool === "find") this.onFind(this.#view.layout[to]);
      else if (tool === "pin") act(tool, ...blockOf(this.#view, from, to));
      else if (tool !== "move") act(tool === "roll" ? tool : "swap", from, to);
      else if (this.#block.includes(from)) act(tool, from, to);
      else {
        this.#select([from, to].map((cell) => this.#view.layout[cell]));
        announce(t("restore.selected", { n: this.#block.length }));
      }
    };
    this.#hand.listen({
      describe,
      drag,
      turn: (cell) => act("turn", cell),
      tap: (cell) => {
        if (this.#tool === "find") return this.onFind(this.#view.layout[cell]);
        if (["turn", "flip", "pin"].includes(this.#tool)) return act(this.#tool, cell);
        const held = this.#hand.pick(cell);
        if (held !== null) drag(held, cell);
      },
      preview: {
        settle: () => this.#band.removeAttribute("d"),
        move: ({ row, col, endRow, endCol }) => {
          const [from, to] = [cellAt(this.#view, row, col), cellAt(this.#view, endRow, endCol)];
          if (from !== null && to !== null)
            this.#band.setAttribute("d", this.#squares(this.#touchedBy(from, to)));
        },
      },
    });
  }

  get #block() {
    const [one = -1, other = -1] = this.#corners.map((piece) => this.#view.layout.indexOf(piece));
    return one < 0 || other < 0 ? [] : blockOf(this.#view, one, other);
  }

  /** @param {number[]} corners */
  #select(corners) {
    this.#corners = corners;
    this.#hand.hold(null);
    const block = this.#block;
    const [[top, left], [bottom, right]] = [block[0], block[block.length - 1]].map((cell) =>
      spotOf(this.#view, cell),
    );
    this.#selection.setAttribute(
      "d",
      block.length ? `M${left} ${top}H${right + 1}V${bottom + 1}H${left}z` : "",
    );
  }

  /**
   * The cells to mark while a drag goes on.
   * @param {number} from
   * @param {number} to
   */
  #touchedBy(from, to) {
    const block = this.#block;
    if (block.includes(from)) return carriedBlock(this.#view, block, from, to);
    return ["pin", "move"].includes(this.#tool) ? blockOf(this.#view, from, to) : [from, to];
  }

  /** @param {number[]} cells */
  #squares(cells) {
    return cells.map((cell) => `M${spotOf(this.#view, cell).toReversed()}h1v1h-1z`).join("");
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Atlas} atlas
 * @param {Arrangement & Partial<Pick<Draft, "count" | "flips" | "drops" | "within">>} arrangement
 * @param {number[]} cellSize A cell's width and height on the canvas.
 */
export function paint(canvas, atlas, arrangement, [across, down]) {
  const [width, height] = atlas.cell;
  canvas.width = arrangement.cols * across;
  canvas.height = arrangement.rows * down;
  const pen = penFor(canvas);
  pen.imageSmoothingEnabled = false; // Or a stretched line would take on its neighbour's colours.
  const flips = new Set(arrangement.flips);
  arrangement.layout.forEach((piece, cell) => {
    const [row, col] = spotOf(arrangement, cell);
    if (piece >= (arrangement.count ?? Infinity)) return; // It is a blank.
    const source = arrangement.within ? arrangement.within.only[piece] : piece;
    const [left, top] = [(source % atlas.cols) * width, Math.floor(source / atlas.cols) * height];
    // Exact sines and cosines keep every pixel as it is, where rotate() would blur the edges.
    const [cos, sin] = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ][arrangement.turns[piece]];
    const way = flips.has(piece) ? -1 : 1;
    pen.setTransform(way * cos, way * sin, -sin, cos, (col + 0.5) * across, (row + 0.5) * down);
    /** @type {(from: number, lines: number, to: number, room: number) => void} */
    const draw = (from, lines, to, room) =>
      pen.drawImage(
        atlas.image,
        left,
        top + from,
        width,
        lines,
        -width / 2,
        to - height / 2,
        width,
        room,
      );
    // A strip that is shifted into line leaves room, which its first or last line fills.
    const drop = Math.round((arrangement.drops?.[piece] ?? 0) * (atlas.scale ?? 1));
    if (drop) draw(drop > 0 ? 0 : height - 1, 1, 0, height);
    draw(Math.max(0, -drop), height - Math.abs(drop), Math.max(0, drop), height - Math.abs(drop));
  });
}
