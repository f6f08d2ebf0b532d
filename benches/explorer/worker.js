// `node worker.js MESSAGE MILLISECONDS` times the worker in dist/ on one request, and prints JSON.

import { once } from "node:events";

import { chromium } from "@playwright/test";

import { findChromium } from "../../tests/browser/support/chromium.js";
import { serve } from "../../tests/browser/support/server.js";

/**
 * Runs in the page.
 * @param {{ message: unknown, duration: number }} job
 */
async function time({ message, duration }) {
  const app = /** @type {HTMLLinkElement} */ (document.getElementById("app-js"));
  const worker = new Worker(new URL("background.js", app.href), { type: "module" });
  const times = [];
  let states = 0;
  const end = performance.now() + duration;
  while (performance.now() < end) {
    const began = performance.now();
    states = await new Promise((resolve, reject) => {
      worker.onerror = reject;
      worker.onmessage = ({ data }) => {
        if (data.answer) resolve(data.answer.states);
        if (data.failure) reject(new Error(data.failure.text));
      };
      worker.postMessage([message]);
    });
    times.push(performance.now() - began);
  }
  return { first: times[0], best: Math.min(...times), states };
}

const server = serve("dist", new URL("http://127.0.0.1:0/"));
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(`http://127.0.0.1:${port}/`);
  const job = { message: JSON.parse(process.argv[2]), duration: Number(process.argv[3]) };
  console.log(JSON.stringify(await page.evaluate(time, job)));
} finally {
  await browser.close();
  server.close();
}
