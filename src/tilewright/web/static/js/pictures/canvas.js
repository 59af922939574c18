/** Decoding, cropping and joining pictures. */

import { spotOf } from "../grid.js";
import { post } from "../server.js";
import { h } from "../ui/dom.js";

/** @import { Size } from "../grid.js" */

const LONGEST_SIDE = 1600;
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
  const pen = blank(cols * side, rows * side);
  cover(pen, picture, 0, 0, cols * side, rows * side);
  return `url(${addressOf(await toFile(pen.canvas), signal)})`;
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
 * A photo, small enough to keep in the browser and in an exported game.
 * @param {Blob} photo
 */
export async function shrunk(photo) {
  const picture = await decode(photo);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const pen = blank(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  cover(pen, picture, 0, 0, pen.canvas.width, pen.canvas.height);
  return toFile(pen.canvas);
}

/**
 * Photos side by side, one to a square cell, in reading order.
 * @param {Blob[]} photos
 * @param {Size} size
 */
export async function collage(photos, size) {
  const side = Math.floor(LONGEST_SIDE / Math.max(size.rows, size.cols));
  const pen = blank(size.cols * side, size.rows * side);
  for (const [cell, photo] of photos.entries()) {
    const [row, col] = spotOf(size, cell);
    const picture = await decode(photo);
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
 * Fill a rectangle with as much of a picture's middle as has that shape.
 * @param {CanvasRenderingContext2D} pen
 * @param {ImageBitmap} picture
 * @param {[x: number, y: number, width: number, height: number]} area
 */
function cover(pen, picture, ...area) {
  const [, , width, height] = area;
  const scale = Math.min(picture.width / width, picture.height / height);
  const left = (picture.width - width * scale) / 2;
  const top = (picture.height - height * scale) / 2;
  pen.drawImage(picture, left, top, width * scale, height * scale, ...area);
}
