/** Decoding, cropping and joining pictures. */

import { spotOf } from "../grid.js";
import { t } from "../i18n/index.js";
import { post, Unavailable } from "../server.js";
import { h } from "../ui/dom.js";

/** @import { Size } from "../grid.js" */

const LONGEST_SIDE = 1600;
const SHORTER_SIDE = 1200;
const MOST_PIXELS = 3e6;
const LONGEST_BOARD = 5; // Times its width: 2 cells by 10.
const THUMBNAIL_SIDE = 128;
const JPEG_QUALITY = 0.92;
const MILLISECONDS_TO_LINGER = 10_000; // A screen stays in view until the next one is ready.
const PAPER = "#f3ead8";

/**
 * A picture, upright. The server converts what browsers cannot read, such as HEIC and TIFF.
 * @param {Blob} file
 */
export async function decode(file) {
  try {
    return await createImageBitmap(file);
  } catch {
    return createImageBitmap(await (await post("picture", file)).blob());
  }
}

/**
 * The middle of a picture, in the shape of a board with square cells, as a CSS image.
 * @param {ImageBitmap} picture
 * @param {Size} size
 * @param {AbortSignal} signal
 */
export async function cropped(picture, { rows, cols }, signal) {
  const side = Math.ceil(Math.min(picture.width / cols, picture.height / rows));
  const pen = covered(picture, cols * side, rows * side);
  return `url(${addressOf(await toFile(pen.canvas), signal)})`;
}

/**
 * The middle of a picture, small, as an address that holds it.
 * @param {ImageBitmap | HTMLImageElement | HTMLCanvasElement} picture
 */
export function thumbnailOf(picture) {
  return covered(picture, THUMBNAIL_SIDE, THUMBNAIL_SIDE).canvas.toDataURL("image/jpeg", 0.7);
}

/**
 * The pixels of a picture's middle, at some size.
 * @param {ImageBitmap} picture
 * @param {number} width
 * @param {number} height
 */
export function sampled(picture, width, height) {
  return covered(picture, width, height).getImageData(0, 0, width, height);
}

/**
 * An address for a file, which is given up with its screen.
 * @param {Blob} file
 * @param {AbortSignal} signal
 */
export function addressOf(file, signal) {
  const address = URL.createObjectURL(file);
  const giveUp = () => setTimeout(() => URL.revokeObjectURL(address), MILLISECONDS_TO_LINGER);
  signal.addEventListener("abort", giveUp);
  return address;
}

/**
 * A photo, small enough to keep in the browser and in an exported game. Boards show the middle of
 * a panorama, so its ends go first.
 * @param {File} photo
 */
export async function shrunk(photo) {
  const picture = await decodeNamed(photo);
  const sides = [picture.width, picture.height];
  const shorter = Math.min(...sides);
  const used = sides.map((side) => Math.min(side, LONGEST_BOARD * shorter));
  const scale = Math.min(1, SHORTER_SIDE / shorter, Math.sqrt(MOST_PIXELS / used[0] / used[1]));
  const pen = covered(picture, Math.round(used[0] * scale), Math.round(used[1] * scale));
  return toFile(pen.canvas);
}

/**
 * Photos side by side, one to a square cell, in reading order.
 * @param {File[]} photos
 * @param {Size} size
 */
export async function collage(photos, size) {
  const side = Math.floor(LONGEST_SIDE / Math.max(size.rows, size.cols));
  const pen = blank(size.cols * side, size.rows * side);
  for (const [cell, photo] of photos.entries()) {
    const [row, col] = spotOf(size, cell);
    const picture = await decodeNamed(photo);
    cover(pen, picture, col * side, row * side, side, side);
    picture.close(); // A hundred decoded photos would not fit in a phone's memory.
  }
  return toFile(pen.canvas);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {"jpeg" | "png"} [format]
 * @returns {Promise<File>}
 */
export function toFile(canvas, format = "jpeg") {
  const type = `image/${format}`;
  return new Promise((resolve) => {
    const wrap = (/** @type {Blob | null} */ blob) =>
      new File([blob ?? ""], `picture.${format}`, { type });
    canvas.toBlob((blob) => resolve(wrap(blob)), type, JPEG_QUALITY);
  });
}

/** @param {HTMLCanvasElement} canvas */
export function penFor(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {File} photo */
async function decodeNamed(photo) {
  try {
    return await decode(photo);
  } catch (error) {
    throw error instanceof Unavailable
      ? error
      : new Error(t("error.notAPicture", { name: photo.name }));
  }
}

/**
 * @param {number} width
 * @param {number} height
 */
function blank(width, height) {
  const pen = penFor(h("canvas", { width, height }));
  pen.imageSmoothingQuality = "high";
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, width, height);
  return pen;
}

/**
 * @param {ImageBitmap | HTMLImageElement | HTMLCanvasElement} picture
 * @param {number} width
 * @param {number} height
 */
function covered(picture, width, height) {
  const pen = blank(width, height);
  cover(pen, picture, 0, 0, width, height);
  return pen;
}

/**
 * Fill a rectangle with as much of a picture's middle as has that shape.
 * @param {CanvasRenderingContext2D} pen
 * @param {ImageBitmap | HTMLImageElement | HTMLCanvasElement} picture
 * @param {[x: number, y: number, width: number, height: number]} area
 */
function cover(pen, picture, ...area) {
  const [, , width, height] = area;
  const scale = Math.min(picture.width / width, picture.height / height);
  const left = (picture.width - width * scale) / 2;
  const top = (picture.height - height * scale) / 2;
  pen.drawImage(picture, left, top, width * scale, height * scale, ...area);
}
