// Keeps one whole release for use offline. A release's files lie in a folder of their own and never
// change, so index.html alone decides which release a page runs.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// scripts/seal-release fills these in.
const RELEASE = "@RELEASE@";
const FILES = "@FILES@".split(" ");

const SITE = worker.registration.scope;
const INDEX = `${SITE}index.html`;
/** Also the name of the release's cache, and of the lock that its open pages hold. */
const FOLDER = `${SITE}${RELEASE}/`;
/** How long a slow network may keep the page waiting. */
const PATIENCE_MS = 3000;

/** If this fails, the release before stays in use, and the browser tries again at the next visit. */
async function install() {
  const response = await fetch(INDEX, { cache: "no-cache" });
  const html = await response.text();
  if (!html.includes(`${RELEASE}/`)) throw new Error("index.html is of another release");
  const cache = await caches.open(FOLDER);
  await cache.addAll(FILES.map((file) => FOLDER + file));
  // A new response, because a host may redirect index.html, and a page cannot start from that.
  await cache.put(INDEX, new Response(html, { headers: { "content-type": "text/html" } }));
  await worker.skipWaiting();
}

/** Deletes earlier releases, except those that an open page still runs. */
async function activate() {
  const { held = [] } = await navigator.locks.query();
  const inUse = [FOLDER, ...held.map((lock) => lock.name)];
  const releases = (await caches.keys()).filter((name) => name.startsWith(`${SITE}release-`));
  await Promise.all(releases.filter((name) => !inUse.includes(name)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The host's page if it answers in time, and otherwise the one that is kept.
 * @param {Request} request
 */
async function page(request) {
  const kept = await caches.match(INDEX, { cacheName: FOLDER });
  if (!kept) return fetch(request);
  try {
    const fresh = await fetch(request, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
    return fresh.status >= 500 ? kept : fresh;
  } catch {
    return kept;
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (address === SITE || address === INDEX) {
    event.respondWith(page(request));
  } else if (address.startsWith(`${SITE}release-`)) {
    event.respondWith(caches.match(address, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  }
});
