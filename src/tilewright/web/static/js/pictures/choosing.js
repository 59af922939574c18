/** A game's picture: one of the built-in ones by name, or "own" for the player's. */

import { range } from "../grid.js";
import { isPhrase, t } from "../i18n/index.js";
import { addedPictures, artworkAddress, catalog, request } from "../server.js";
import { alterGame, openGame } from "../session/opening.js";
import { recall, remember } from "../storage.js";
import { card, note, row, stepper, toggle } from "../ui/controls.js";
import { box, h } from "../ui/dom.js";
import { chooseFiles, PICTURE_TYPES } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { onKeys } from "../ui/input.js";
import { reportFailure } from "../ui/notices.js";
import { addressOf, collage, decode, shrunk, thumbnailOf } from "./canvas.js";
import { copyFor, fileOf, originOf } from "./kept.js";

/** @import { Size } from "../grid.js" */
/** @import { Game } from "../session/opening.js" */
/** @import { Saved } from "../session/saves.js" */

export const SIDES = { min: 2, max: 10 };

/** @param {string} name */
export async function artwork(name) {
  return decode(await (await request(artworkAddress(name))).blob());
}

/**
 * The picture that a game begins with: one that the site's maker added, if there are any.
 * @param {"sliding" | "jigsaw"} puzzle
 */
export async function firstPicture(puzzle) {
  await catalog();
  const [first, second = first] = addedPictures().keys();
  return puzzle === "sliding" ? (first ?? "lake") : (second ?? "koi");
}

/**
 * The picture that a game asks for, or else the first built-in one; and its files from now on.
 * @param {string | undefined} wanted
 * @param {File[]} files
 */
export async function findPicture(wanted = "", files) {
  const kept = fileOf(wanted, files);
  if (kept) return { picture: await pictureFrom(wanted, kept), files };
  const { artworks } = await catalog();
  const name = artworks.find((known) => known === wanted) ?? artworks[0];
  const blob = await (await request(artworkAddress(name))).blob();
  const title = addedPictures().get(name);
  const file = title === undefined ? new File([blob], name) : copyFor(name, title, blob);
  const needsCopy = name === wanted && title !== undefined;
  return { picture: await pictureFrom(name, file), files: needsCopy ? [...files, file] : files };
}

/**
 * @param {string} name
 * @param {File} file
 */
async function pictureFrom(name, file) {
  const addedTitle = originOf(file)?.title;
  return { name, addedTitle, title: addedTitle ?? pictureTitle(name), image: await decode(file) };
}

/** @param {string} name */
export function pictureTitle(name) {
  const phrase = `picture.${name}`;
  return isPhrase(phrase) ? t(phrase) : (addedPictures().get(name) ?? t("picture.title"));
}

/** @param {Size} size */
export function checkPlayable({ rows, cols }) {
  if (Math.min(rows, cols) < SIDES.min || Math.max(rows, cols) > SIDES.max) {
    throw new Error(t("error.boardSize", { ...SIDES, rows, cols }));
  }
}

/**
 * What the shelf shows of a picture game.
 * @param {{ name: string, addedTitle?: string, image: ImageBitmap }} picture
 * @param {Size} size
 */
export function coverOf({ name, addedTitle, image }, { rows, cols }) {
  const cover = { name, title: addedTitle, size: { rows, cols }, thumbnail: thumbnailOf(image) };
  return () => cover;
}

/**
 * A warning, if a game shows another picture than the one that it was made with.
 * @param {Game<any>} game
 * @param {string} shown
 */
export function standInNote({ setup }, shown) {
  return (setup.picture ?? shown) !== shown && h("p", { class: "warning" }, t("picture.notHere"));
}

/**
 * Start a game with photos. Several become one tile each, whatever the size.
 * @param {File[]} photos
 * @param {Size} size
 * @param {(size: Size) => Promise<Saved>} deal
 */
export async function openPhotos(photos, size, deal) {
  const isCollage = photos.length > 1;
  if (isCollage) size = sizeFor(photos.length);
  const picture = await (isCollage ? collage(photos, size) : shrunk(photos[0]));
  const { setup, ...saved } = await deal(size);
  return openGame(
    { ...saved, setup: { ...setup, picture: "own" } },
    { files: [picture] },
    { dealt: true },
  );
}

/**
 * What a picture game does with the choices in its "New game" card.
 * @template {Size & { shuffle: string }} Choices
 * @param {Game<any>} game
 * @param {Choices} choices The game's own at first. The card's controls change them.
 * @param {(choices: Choices) => Promise<Saved>} deal
 */
export function dealer(game, choices, deal) {
  const atFirst = JSON.stringify(choices);
  const playAgain = async (changes = {}) => {
    const saved = await deal(choices);
    return openGame(
      { ...saved, setup: { ...saved.setup, ...changes } },
      { from: game },
      { dealt: true },
    );
  };
  /** A picture goes on the game being played, unless that is over or another has been asked for. */
  const goesOn = () => !game.session.solved && JSON.stringify(choices) === atFirst;
  return {
    playAgain: () => playAgain(),
    /** @param {string} picture */
    usePicture: (picture) =>
      goesOn() ? alterGame(game, { setup: { picture } }) : playAgain({ picture }),
    /** @param {File[]} photos */
    async usePhotos(photos) {
      if (photos.length === 1 && goesOn())
        return alterGame(game, { setup: { picture: "own" } }, [
          await shrunk(photos[0]),
          ...game.files.filter(originOf),
        ]);
      return openPhotos(photos, choices, (size) => deal({ ...choices, ...size }));
    },
  };
}

/**
 * @param {Game<any>} game
 * @param {string} chosen
 * @param {ReturnType<typeof dealer>} dealer
 * @param {AbortSignal} signal
 */
export async function pictureCard(game, chosen, { usePicture, usePhotos }, signal) {
  const { artworks } = await catalog();
  const kept = game.files.map((file) => originOf(file)?.name ?? "own");
  const thumbnails = [...new Set([...artworks, ...kept])].map((name) => {
    const file = fileOf(name, game.files);
    const src = file ? addressOf(file, signal) : artworkAddress(name);
    const title = (file && originOf(file)?.title) ?? pictureTitle(name);
    const onclick = () => usePicture(name).catch(reportFailure);
    const props = { "aria-pressed": `${name === chosen}`, title, onclick };
    return h("button", props, h("img", { src, alt: title }));
  });
  const onclick = () => chooseFiles({ accept: PICTURE_TYPES, multiple: true }, usePhotos);
  const label = t("picture.choose");
  const add = h(
    "button",
    { class: "add", "aria-label": label, title: label, onclick },
    icon("plus"),
  );
  return card(t("picture.title"), box("gallery", ...thumbnails, add), note(t("picture.help")));
}

/**
 * Steppers that change a size in place.
 * @param {Size} size
 * @param {() => void} [onChange]
 */
export function sizeSteppers(size, onChange) {
  const steppers = /** @type {const} */ (["rows", "cols"]).map((side) =>
    stepper(t(side), { ...SIDES, value: size[side] }, (count) => {
      size[side] = count;
      onChange?.();
    }),
  );
  return box("pairs", ...steppers);
}

/**
 * Switches for numbers on the tiles, and for a peek at the whole picture.
 * @param {HTMLElement} board
 * @param {"sliding" | "jigsaw" | "numbers"} puzzle The last is sliding tiles with numbers of their own.
 * @param {AbortSignal} signal
 */
export function viewingAids(board, puzzle, signal) {
  const numbered = Boolean(recall(`numbers.${puzzle}`) ?? puzzle === "sliding");
  board.classList.toggle("numbered", numbered);
  const numbers = toggle(t("numbers"), "numbers", numbered, (on) => {
    board.classList.toggle("numbered", on);
    remember(`numbers.${puzzle}`, on);
  });
  const peek = toggle(t("peek"), "eye", false, (on) => board.classList.toggle("peeking", on));
  /** @param {Event} touch It ends a peek, and must not also move a tile that cannot be seen. */
  function endPeek(touch) {
    if (!board.classList.contains("peeking")) return;
    touch.stopPropagation();
    peek.click();
  }
  board.addEventListener("pointerdown", endPeek, { capture: true });
  onKeys({ n: () => numbers.click(), p: () => peek.click() }, signal);
  return row(numbers, peek);
}

/**
 * The board for so many photos: few cells to spare, and near to a square.
 * @param {number} count
 */
function sizeFor(count) {
  if (count > SIDES.max ** 2) throw new Error(t("error.tooManyPhotos", { n: SIDES.max ** 2 }));
  const sides = range(SIDES.max + 1).slice(SIDES.min);
  const sizes = sides.flatMap((rows) => sides.map((cols) => ({ rows, cols })));
  const flaw = (/** @type {Size} */ { rows, cols }) =>
    rows * cols - count + Math.abs(rows - cols) / 1.5;
  return sizes
    .filter(({ rows, cols }) => rows * cols >= count)
    .sort((a, b) => flaw(a) - flaw(b))[0];
}
