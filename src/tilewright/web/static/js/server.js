/**
 * Requests to the server. Aborting a solve's signal closes its connection, which stops it.
 * On a static site there is no server, and a *stand-in* answers in its place.
 */

import { t, wordMessage } from "./i18n/index.js";

/** @import { Level } from "./klotski/names.js" */
/** @typedef {{ stage: string, fraction: number | null, details: any }} Progress */

/**
 * @typedef {object} Catalog
 * @property {string[]} artworks
 * @property {Record<string, string>} [titles] Of the pictures that a site's maker added.
 * @property {Level[]} levels
 * @property {Record<string, Record<string, string> | undefined>} formats Each, in each language.
 * @property {Record<string, number>} limits
 */

export const IS_STANDALONE = "standalone" in document.documentElement.dataset;

const TOO_BUSY = 429;
const SERVER_FAULT = 500;
const MEGABYTE = 2 ** 20;

/** The server could not be asked just now, so nothing is known to be wrong with the request. */
export class Unavailable extends Error {}

/** The library would not take a request. */
export class Refusal extends Error {
  /** @param {{ code?: string, values?: Record<string, any>, message: string }} record */
  constructor({ code = "other", values = {}, message }) {
    const reason = wordMessage({ ...values, code, message }) ?? t("library.otherRefusal", { code });
    super(t("error.refused", { reason }));
    this.code = code;
    this.values = values;
  }
}

/** @typedef {(route: string, body: object, levels: Level[], signal?: AbortSignal) => Promise<unknown>} StandIn */

/** @type {StandIn | undefined} */
let standIn;

/** @param {StandIn} answer */
export function answerWith(answer) {
  standIn = answer;
}

/** @type {Catalog | undefined} */
let knownCatalog;

/** The built-in pictures and levels, and the server's limits. */
export async function catalog() {
  return knownCatalog ?? readCatalog();
}

/** Read it afresh, since a site may be written again while its page is open. */
export async function readCatalog() {
  const address = IS_STANDALONE ? "catalog.json" : "api/catalog";
  const response = await request(address, { cache: "no-cache" });
  return (knownCatalog = /** @type {Catalog} */ (await response.json()));
}

/** @param {string} name */
export function artworkAddress(name) {
  return IS_STANDALONE ? `pictures/${name}.jpg` : `api/artworks/${name}`;
}

/** The pictures that a site's maker added, with their titles. The catalog has been read by now. */
export function addedPictures() {
  return new Map(Object.entries(knownCatalog?.titles ?? {}));
}

/**
 * @param {string} route
 * @param {Blob | object} body Bytes or a form as they are, or data to send as JSON.
 * @param {AbortSignal} [signal]
 */
export async function post(route, body, signal) {
  if (standIn) {
    const record = await standIn(route, body, (await catalog()).levels, signal);
    return new Response(`${JSON.stringify(record)}\n`);
  }
  const content = body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body);
  return request(`api/${route}`, { method: "POST", body: content, signal });
}

/**
 * A board as the library understands its text.
 * @param {"sliding" | "klotski"} puzzle
 * @param {string | Blob} text
 */
export async function readBoard(puzzle, text) {
  return (await post(`${puzzle}/board`, new Blob([text]))).json();
}

/**
 * Run a solve, passing on its progress, and return its result.
 * @param {"sliding" | "klotski" | "jigsaw"} puzzle
 * @param {Blob | object} body
 * @param {AbortSignal} signal
 * @param {(progress: Progress) => any} [onProgress] It may end the solve, by returning a result.
 */
export async function solve(puzzle, body, signal, onProgress) {
  for await (const record of jsonLines(await post(`${puzzle}/solve`, body, signal))) {
    if (record.status === "error") throw new Refusal(record);
    if (record.status) return record;
    const early = onProgress?.(record);
    if (early?.status) return early;
  }
  throw new Unavailable(t("error.offline"));
}

/**
 * A form that carries files. Its other fields are JSON.
 * @param {object} fields
 * @param {File[]} files
 * @param {File} [reference] A picture of the finished puzzle.
 */
export async function withFiles(fields, files, reference) {
  const { upload_bytes } = (await catalog()).limits;
  if (files.reduce((sum, { size }) => sum + size, reference?.size ?? 0) > upload_bytes)
    throw new Error(t("error.tooLarge", { n: upload_bytes / MEGABYTE }));
  const form = new FormData();
  for (const [name, value] of Object.entries(fields))
    if (value !== undefined) form.append(name, JSON.stringify(value));
  for (const file of files) form.append("file", file, file.name || "file");
  if (reference) form.append("reference", reference, "reference");
  return form;
}

/**
 * What to tell someone who is waiting for a solve.
 * @param {Progress} progress
 */
export function describeProgress({ stage }) {
  if (stage === "waiting") return t("progress.waiting");
  if (stage === "compiling" || stage === "building tables") return t("progress.preparing");
  return t("progress.thinking");
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export async function request(address, options) {
  const response = await fetch(address, options).catch(explainBreak);
  if (response.status === TOO_BUSY) throw new Unavailable(t("error.busy"));
  if (response.status >= SERVER_FAULT) throw new Unavailable(t("error.fault"));
  if (!response.ok)
    throw new Refusal(await response.json().catch(() => ({ message: response.url })));
  return response;
}

/** @param {Response} response */
async function* jsonLines(response) {
  const stream = /** @type {ReadableStream} */ (response.body);
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(explainBreak);
      if (done) return;
      const lines = (unfinished + value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) yield JSON.parse(line);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function explainBreak(error) {
  throw error instanceof TypeError
    ? new Unavailable(t(IS_STANDALONE ? "error.noNetwork" : "error.offline"))
    : error;
}
