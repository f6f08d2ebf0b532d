// Starts the WebAssembly app, which the build puts beside this file.

import { publish } from "./interface.js";
import { workOffline } from "./offline.js";
import { surviveTranslation } from "./translation.js";

async function start() {
  const wasm = fetch(new URL("app_bg.wasm", import.meta.url));
  const app = await import(new URL("app.js", import.meta.url).href);
  addEventListener("evs-lab:change", () => publish(app), { once: true });
  surviveTranslation(/** @type {HTMLElement} */ (document.getElementById("app")));
  await app.default({ module_or_path: wasm });
  workOffline();
}

start().catch((error) => {
  const loading = document.getElementById("loading");
  if (loading) {
    loading.textContent = `The page could not load. Check your connection and reload. (${error})`;
  }
});
