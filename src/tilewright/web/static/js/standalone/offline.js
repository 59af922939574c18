/**
 * The service worker, which keeps every file of a site for use offline. `tilewright site` writes it
 * at the site's root, with the files' names and a digest of their contents filled in.
 */

const SITE = { digest: "", files: [""] };

/** @type {any} The page's types know nothing of service workers. */
const worker = self;
const family = `tilewright ${worker.registration.scope} `;
const name = family + SITE.digest;

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepFiles());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderFiles());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver(event.source));
worker.onfetch = (/** @type {any} */ event) => event.respondWith(serve(event.request));

async function keepFiles() {
  const cache = await caches.open(name);
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: "reload" })));
}

/** @param {any} asker A page that is about to load afresh. Any other still needs the old files. */
async function takeOver(asker) {
  /** @type {{ url: string }[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = pages.filter(({ url }) => fileAt(url) === "index.html");
  return ours.length > 1 ? asker.postMessage("not now") : worker.skipWaiting();
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((other) => other.startsWith(family) && other !== name);
  for (const cacheName of older) {
    // A site from before `updates.js` has pictures that its games lack, which that module fetches.
    const mark = await caches.match("static/js/standalone/updates.js", {
      cacheName,
      ignoreVary: true,
    });
    if (mark) await caches.delete(cacheName);
  }
  await worker.clients.claim();
}

/** @param {string} url */
function fileAt(url) {
  return url.replace(/[?#].*/, "").replace(worker.registration.scope, "") || "index.html";
}

/** @param {Request} request */
async function serve(request) {
  const kept = await caches.match(fileAt(request.url), { cacheName: name, ignoreVary: true });
  // Some hosts redirect index.html, and a browser opens no page from a redirected answer.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}
