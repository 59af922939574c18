/** What the solver is told about the pieces. The choices are the game's setup. */

import { t } from "../i18n/index.js";
import { poseChoice } from "../jigsaw/screen.js";
import { addressOf, shrunk } from "../pictures/canvas.js";
import { alterGame } from "../session/opening.js";
import { button, card, choice, note } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { chooseFiles, PICTURE_TYPES } from "../ui/files.js";

/** @import { Restoration } from "./input.js" */

/**
 * What was not chosen follows from the pieces, or from the first answer that the solver gave.
 * @param {Restoration} game
 * @returns {Record<"pose" | "face" | "pictures" | "start", string>}
 */
export function optionsOf(game) {
  const answer = game.session.history.moves.find((move) => /^(set|lay) /.test(move));
  const { turns = [], flips = [], parts } = JSON.parse(answer?.slice("set ".length) ?? "{}");
  return {
    pose: game.pieces.sideways || turns.some(Boolean) ? "turned" : "upright",
    face: flips.length ? "flipped" : "up",
    pictures: parts ? "several" : "one",
    start: "greedy",
    ...game.setup,
  };
}

/**
 * @param {Restoration} game
 * @param {() => void} onStart Called when the way to start has been chosen.
 * @param {AbortSignal} signal
 */
export function piecesCard(game, onStart, signal) {
  const { pose, face, pictures, start } = optionsOf(game);
  const faces = { up: t("restore.faceUp"), flipped: t("restore.flipped") };
  const counts = { one: t("restore.onePicture"), several: t("restore.severalPictures") };
  const starts = { greedy: t("restore.greedy"), random: t("restore.random") };
  const poseRow = poseChoice(pose, (pose) => game.choose({ pose }));
  const faceRow = choice(t("restore.flip"), faces, face, (face) => game.choose({ face }));
  const countRow = choice(t("restore.pictures"), counts, pictures, (pictures) =>
    game.choose({ pictures }),
  );
  game.session.watch(() => {
    const options = optionsOf(game);
    poseRow.show(options.pose);
    faceRow.show(options.face);
    countRow.show(options.pictures);
    countRow.hidden = Boolean(game.grid.only || game.session.state.within);
  });
  return card(
    t("restore.pieces"),
    ...(game.pieces.table ? [] : [poseRow, faceRow, countRow]),
    choice(t("restore.start"), starts, start, (start) => {
      game.choose({ start });
      onStart();
    }),
    referenceControls(game, signal),
  );
}

/**
 * @param {Restoration} game
 * @param {AbortSignal} signal
 */
function referenceControls(game, signal) {
  /** @param {File} [reference] */
  function use(reference) {
    const board = JSON.stringify({ ...game.grid, reference: reference && true });
    return alterGame(game, { board }, reference ? [...game.sources, reference] : game.sources);
  }
  const ask = () =>
    chooseFiles({ accept: PICTURE_TYPES }, async ([file]) => use(await shrunk(file)));
  if (!game.reference) return button(t("restore.addReference"), "photo", ask);
  return box(
    "reference",
    h("img", { src: addressOf(game.reference, signal), alt: t("restore.reference") }),
    note(t(game.pieces.table ? "cardboard.referenceHelp" : "restore.referenceHelp")),
    button(t("restore.removeReference"), "close", () => use(), "round"),
  );
}
