/** Files and the clipboard, in and out. */

import { t } from "../i18n/index.js";
import { h } from "./dom.js";
import { isForField } from "./input.js";
import { reportFailure } from "./notices.js";

export const PICTURE_TYPES = "image/*,.heic,.heif,.tif,.tiff";

const MILLISECONDS_TO_START_A_DOWNLOAD = 60_000;

/**
 * Let the user choose files, and hand them on if they do.
 * @param {{ accept: string, multiple?: boolean, capture?: string }} options
 * @param {(files: File[]) => Promise<unknown>} receive
 */
export function chooseFiles(options, receive) {
  const input = h("input", {
    type: "file",
    id: "chooser",
    class: "unseen",
    tabindex: -1,
    "aria-hidden": "true",
    ...options,
  });
  input.onchange = () => handOver([...(input.files ?? [])], receive);
  // Safari on iOS never reports a choice made with an input that is not in the page.
  document.getElementById("chooser")?.remove();
  document.body.append(input);
  input.click();
}

/**
 * Take files that are dropped or pasted anywhere on the page, and pasted text as a file too.
 * @param {(files: File[]) => Promise<unknown>} receive
 * @param {AbortSignal} signal
 */
export function onIncomingFiles(receive, signal) {
  /** @param {DragEvent} event */
  function hover(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") handOver(droppedFiles(event.dataTransfer), receive);
  }
  /** @param {ClipboardEvent} event */
  function paste(event) {
    if (!event.clipboardData || isForField(event)) return;
    const files = [...event.clipboardData.files];
    const text = event.clipboardData.getData("text/plain");
    if (files.length) handOver(files, receive);
    else if (text.trim()) handOver([new File([text], "", { type: "text/plain" })], receive);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, hover, { signal });
  }
  document.addEventListener("paste", paste, { signal });
}

/** @param {File} file */
export function isPicture({ type, name }) {
  return type.startsWith("image/") || /\.(hei[cf]|tiff?)$/i.test(name);
}

/** @param {File} file */
export function isZip({ type, name }) {
  return type === "application/zip" || /\.zip$/i.test(name);
}

/**
 * A file, unless it is plainly no text. Zero bytes prove nothing, since UTF-16 has them.
 * @param {File} file
 */
export async function requireText(file) {
  const { name } = file;
  if (isPicture(file)) throw new Error(t("error.noPhotosHere"));
  const head = await file.slice(0, 200).text();
  if (/^%PDF|^PK\x03\x04|\0{4}/.test(head)) throw new Error(t("error.notForGame", { name }));
  return file;
}

/**
 * A file's bytes, which stay even if the file is then moved.
 * @param {File} file
 */
export async function copyOf(file) {
  const { name, type } = file;
  try {
    return new File([await file.arrayBuffer()], name, { type });
  } catch {
    throw new Error(t("error.unreadable", { name }));
  }
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_START_A_DOWNLOAD);
}

/** @param {string} text */
export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A phone reaches the server over plain HTTP, where browsers withhold the clipboard interface.
  const carrier = h("textarea", { class: "unseen", readonly: true }, text);
  (document.querySelector("dialog") ?? document.body).append(carrier);
  carrier.select();
  document.execCommand("copy");
  carrier.remove();
}

/**
 * The files that were dropped, with all those in a folder, named by their paths, in its place.
 * @param {DataTransfer} drop
 */
async function droppedFiles({ items }) {
  const groups = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesIn(/** @type {FileSystemDirectoryEntry} */ (entry));
    return item.getAsFile() ?? [];
  });
  const files = (await Promise.all(groups)).flat();
  if (!files.length) throw new Error(t("error.emptyFolder"));
  return files;
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<File[]>}
 */
async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {Promise<File | File[]>[]} */
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return (await Promise.all(files)).flat();
    for (const entry of batch.filter(({ name }) => !name.startsWith("."))) {
      files.push(
        entry.isDirectory
          ? filesIn(/** @type {FileSystemDirectoryEntry} */ (entry))
          : fileAt(/** @type {FileSystemFileEntry} */ (entry)),
      );
    }
  }
}

/** @param {FileSystemFileEntry} entry */
async function fileAt(entry) {
  /** @type {File} */
  const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
  return new File([file], entry.fullPath.slice(1), { type: file.type });
}

/**
 * @param {File[] | Promise<File[]>} coming
 * @param {(files: File[]) => Promise<unknown>} receive
 */
async function handOver(coming, receive) {
  document.body.classList.add("working");
  try {
    const files = await coming;
    if (files.length) await receive(files);
  } catch (error) {
    reportFailure(error);
  }
  document.body.classList.remove("working");
}
