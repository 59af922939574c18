/**
 * Taking up a site that has been written again. Its new files wait until they can replace all the
 * old ones at once: between two screens, and while no other tab is using them.
 */

import { copyFor, fileOf } from "../pictures/kept.js";
import { entries, filesOf, newKey, put } from "../shelf/shelf.js";

const MILLISECONDS_TO_WAIT = 3000;

/** Browsers allow this only over HTTPS. Without it the site still works, though not offline. */
export function keepOffline() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** Games of release 0.2.0 kept no copy of a site's picture, so they get one from its old files. */
export async function adoptEarlierPictures() {
  const family = `tilewright ${new URL(".", location.href)} `;
  for (const cacheName of (await globalThis.caches?.keys()) ?? []) {
    const kept = (/** @type {string} */ file) =>
      caches.match(file, { cacheName, ignoreVary: true });
    const catalog = cacheName.startsWith(family) && (await kept("catalog.json"));
    if (!catalog || (await kept(import.meta.url))) continue;
    const titles = new Map(Object.entries((await catalog.json()).titles));
    for (const entry of await entries()) {
      const { picture } = entry.saved.setup;
      const title = titles.get(picture);
      const files = title ? await filesOf(entry) : [];
      const file = title && !fileOf(picture, files) && (await kept(`pictures/${picture}.jpg`));
      if (!file) continue;
      const adopted = {
        ...entry,
        key: newKey(),
        album: newKey(),
        cover: { ...entry.cover, title },
      };
      const copy = copyFor(picture, title, await file.blob());
      if (!(await put(adopted, [...files, copy], { after: entry.key, isNewAlbum: true }))) return;
    }
    await caches.delete(cacheName);
  }
}

/** Load the page afresh if new files are ready, and tell whether that is under way. */
export async function takeUpdate() {
  const { serviceWorker } = navigator;
  const registration = await serviceWorker?.getRegistration().catch(() => null);
  if (!registration?.waiting || !serviceWorker.controller) return false;
  const { waiting } = registration;
  return new Promise((resolve) => {
    serviceWorker.oncontrollerchange = () => {
      location.reload();
      resolve(true);
    };
    serviceWorker.onmessage = () => resolve(false);
    setTimeout(() => resolve(false), MILLISECONDS_TO_WAIT);
    waiting.postMessage("take over");
  });
}
