// Sets up the service worker, which lets the page work offline.

async function keepForOffline() {
  await navigator.serviceWorker.register("service-worker.js");
  // While this page is open, a newer release leaves its files in the cache.
  const release = new URL(".", import.meta.url).href;
  navigator.locks.request(release, { mode: "shared" }, () => new Promise(() => {}));
}

/** Browsers refuse this on plain HTTP and where storage is blocked. The page works without it. */
export function workOffline() {
  keepForOffline().catch((error) => console.info(`EVS Lab will not work offline: ${error}`));
}
