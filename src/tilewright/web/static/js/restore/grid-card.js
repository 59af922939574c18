/** How the input was cut into pieces, with fields to correct that. */

import { range } from "../grid.js";
import { t, wordAdvice } from "../i18n/index.js";
import { button, card, note, row, stepper } from "../ui/controls.js";
import { box, h, setStyle } from "../ui/dom.js";
import { onGesture } from "../ui/input.js";
import { regrid } from "./input.js";

/** @import { Gesture } from "../ui/input.js" */
/** @import { Grid, Restoration, Sheet } from "./input.js" */

const MOST_IN_A_FIELD = 9999;
const SHARE_OF_A_WHOLE_SHEET = 0.9;
const REACH_OF_AN_EDGE = 0.05; // Of the picture's longer side.

/**
 * @param {Restoration} game
 * @param {(isChanged: boolean) => void} onEdit Told whether the fields differ from the grid in use.
 */
export function gridCard(game, onEdit) {
  const { grid, session, pieces } = game;
  const { piece, sheet, count } = pieces;
  /** @param {Grid} hints */
  const correct = (hints) => regrid(game, hints);
  const area = grid.cuts ? sheet?.box : grid.box;
  const wanted = { rows: 0, cols: 0, width: 0, height: 0, gap: 0 };
  /** @typedef {keyof typeof wanted} Name */
  /** @type {Name} */
  let lastChanged = "rows";
  let inUse = "";
  const applyButton = button(t("restore.apply"), "levels", apply);

  /** @type {(name: Name, min: number) => ReturnType<typeof stepper>} */
  const number = (name, min) =>
    stepper(t(name), { value: min, min, max: MOST_IN_A_FIELD }, (value) => {
      if (name !== "gap") lastChanged = name;
      wanted[name] = value;
      show(implied());
      onEdit(applyButton.classList.toggle("primary", JSON.stringify(wanted) !== inUse));
    });
  const fields = {
    rows: number("rows", 1),
    cols: number("cols", 1),
    width: number("width", 2),
    height: number("height", 2),
    gap: number("gap", 0),
  };

  /** @param {Partial<typeof wanted>} values */
  function show(values) {
    Object.assign(wanted, values);
    for (const [name, field] of Object.entries(fields))
      field.show(wanted[/** @type {Name} */ (name)]);
  }

  const isBySize = () => lastChanged === "width" || lastChanged === "height";

  /** The counts and the piece size each follow from the other, so the one last changed decides. */
  function implied() {
    if (!sheet)
      return { [lastChanged === "rows" ? "cols" : "rows"]: Math.ceil(count / wanted[lastChanged]) };
    if (!isBySize()) {
      const [width, height] = evenCuts(sheet, piece, wanted).piece;
      return { width, height };
    }
    const [cols, rows] = [wanted.width, wanted.height].map((size, axis) =>
      Math.max(1, Math.floor((sheet.box[2 + axis] + wanted.gap) / (size + wanted.gap))),
    );
    return { rows, cols };
  }

  function apply() {
    const { width, height, gap } = wanted;
    if (!sheet) return correct({ [lastChanged]: wanted[lastChanged] });
    if (JSON.stringify(wanted) === inUse) return correct({ ...grid, reference: undefined });
    if (isBySize()) return correct({ box: area, gap, piece: [width, height] });
    // Given only the counts, the library could keep its piece size and leave the rest out.
    return correct({ cuts: evenCuts(sheet, piece, wanted) });
  }

  const detect = button(t("restore.detect"), "eye", () => correct({}));
  const lead = note("");
  const others = row(
    ...(sheet?.likely ?? []).map((size) =>
      button(size.join(" × "), null, () => correct({ box: area, piece: size })),
    ),
  );
  const notes = box("findings", ...pieces.advice.map(wordAdvice).map(note));
  let shownSize = "";
  session.watch(() => {
    const { verdict, owners, within } = session.state;
    const { rows, cols } = sheet || owners || within ? pieces : session.state;
    const isSure = sheet?.sure || verdict?.sure;
    lead.textContent = t(!sheet ? "restore.loose" : isSure ? "restore.sure" : "restore.unsure");
    others.hidden = !sheet || Boolean(isSure);
    notes.hidden = Boolean(verdict || pieces.table); // Then the findings have them.
    if (shownSize === `${rows} ${cols}`) return;
    shownSize = `${rows} ${cols}`;
    show({ rows, cols, width: piece[0], height: piece[1], gap: sheet?.gap ?? 0 });
    inUse = JSON.stringify(wanted);
    applyButton.classList.remove("primary");
    onEdit(false);
  });
  return card(
    t("restore.grid"),
    lead,
    others,
    notes,
    box(
      "pairs",
      ...Object.values(fields).slice(0, sheet ? undefined : 2),
      applyButton,
      !sheet && detect,
    ),
    sheet && detect,
    sheet && areaControls(sheet, (box) => correct({ box })),
  );
}

/**
 * A sheet cut evenly into so many rows and columns.
 * @param {Sheet} sheet
 * @param {number[]} piece The size that it is cut into now.
 * @param {{ rows: number, cols: number, gap: number }} wanted
 */
function evenCuts({ box, size, gap: gapNow }, piece, { rows, cols, gap }) {
  const [across, down] = [cols, rows].map((count, axis) => {
    const countNow = Math.round((box[2 + axis] + gapNow) / (piece[axis] + gapNow));
    const margin = size[axis] - box[2 + axis];
    // What a grid of quite another size left over is no margin, but part of the sheet.
    const isWhole = count % countNow && countNow % count && !gap && margin < piece[axis];
    const [start, length] = isWhole ? [0, size[axis]] : [box[axis], box[2 + axis]];
    const pitch = (length + gap) / count;
    const starts = range(count).map((index) => start + Math.round(index * pitch));
    return { starts, side: Math.max(2, Math.floor(pitch) - gap) };
  });
  const places = { lefts: across.starts, tops: down.starts };
  return { piece: [across.side, down.side], gap, count: rows * cols, ...places };
}

/**
 * The picture that was given, with a box round the sheet. It is open if that is only a part.
 * @param {Sheet} sheet
 * @param {(box: number[]) => unknown} use
 */
function areaControls({ box: found, size, preview }, use) {
  /** Left, top, right and bottom. */
  let edges = [found[0], found[1], found[0] + found[2], found[1] + found[3]].map(inside);
  const outline = box("outline");
  const picture = box("source", h("img", { src: preview, alt: "", draggable: "false" }), outline);
  const fields = /** @type {const} */ (["left", "top", "right", "bottom"]).map((name, side) =>
    stepper(t(`restore.${name}`), { value: edges[side], min: 0, max: size[side % 2] }, (value) =>
      draw((edges = edges.with(side, value))),
    ),
  );

  /** @type {(value: number, side: number) => number} */
  function inside(value, side) {
    return Math.round(Math.max(0, Math.min(size[side % 2], value)));
  }

  /** @param {number[]} shown */
  function draw(shown) {
    const [left, top, width, height] = boxOf(shown).map(
      (n, side) => `${(100 * n) / size[side % 2]}%`,
    );
    setStyle(outline, { left, top, width, height });
    fields.forEach((field, side) => field.show(shown[side]));
  }

  /** @param {Gesture} gesture It moves the edges that it begins near, or else draws a new box. */
  function dragged({ col, row, endCol, endRow, isTap }) {
    if (isTap) return edges;
    const [start, end] = [
      [col, row],
      [endCol, endRow],
    ];
    const isHeld = edges.map(
      (edge, side) => Math.abs(edge - start[side % 2]) < REACH_OF_AN_EDGE * Math.max(...size),
    );
    const moved = edges.map((edge, side) =>
      isHeld[side] ? edge + end[side % 2] - start[side % 2] : edge,
    );
    return (isHeld.some(Boolean) ? moved : [...start, ...end]).map(inside);
  }

  onGesture(picture, () => ({ cols: size[0], rows: size[1] }), {
    move: (gesture) => draw(dragged(gesture)),
    settle: () => draw(edges),
    release: (gesture) => draw((edges = dragged(gesture))),
  });
  draw(edges);
  return h(
    "details",
    { open: found[2] * found[3] < SHARE_OF_A_WHOLE_SHEET * size[0] * size[1] },
    h("summary", {}, t("restore.area")),
    box(
      "area",
      picture,
      note(t("restore.areaHelp")),
      box("pairs", ...fields),
      button(t("restore.useArea"), "levels", () => use(boxOf(edges))),
    ),
  );
}

/** @param {number[]} edges */
function boxOf([x1, y1, x2, y2]) {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.abs(x2 - x1), Math.abs(y2 - y1)];
}
