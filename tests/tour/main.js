// A short tour of the site in dist/, in Firefox and WebKit. The browser tests use Chromium alone.
// `xvfb-run -a node tests/tour/main.js [firefox] [webkit]` leaves its pictures in test-results/tour/.

import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";

import { expect } from "@playwright/test";

import { DIST, host } from "../browser/support/host.js";
import { link } from "../browser/support/lab.js";
import { firefox } from "./firefox.js";
import { eventually, visitor } from "./visitor.js";
import { webkit } from "./webkit.js";

/** @type {Record<string, import("./driver.js").Launch>} */
const BROWSERS = { firefox, webkit };
const RESULTS = "test-results/tour";

/** @type {Record<string, (user: ReturnType<typeof visitor>, site: Awaited<ReturnType<typeof host>>) => Promise<void>>} */
const STOPS = {
  async step(user, site) {
    await user.open(site.url);
    await user.picture("start");
    await user.click(/^Step$/);
    await user.press("ArrowRight");
    await eventually(user.state).toMatchObject({ position: 2 });
    await user.press("End");
    await eventually(user.state).toMatchObject({ outcome: expect.stringContaining("T{q,r} m R{q,r}") });
    // What comes later is the service worker's.
    const pagesOwn = site.requested.slice(0, site.requested.indexOf("service-worker.js"));
    expect(pagesOwn.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  },

  async link(user, site) {
    await user.open(new URL(link("processes p q zoë\nsend zoë safe m\nsettle\n", 4), site.url).href);
    expect(await user.state()).toMatchObject({ position: 4 });
    await eventually(() => user.region("Timeline")).toContain("R{p,q,zoë}");
  },

  async lesson(user, site) {
    await user.open(`${site.url}#lesson=safe`);
    await user.find(/^Next$/);
    const first = await user.region("Lesson");
    await user.click(/^Next$/);
    await eventually(() => user.region("Lesson")).not.toBe(first);
  },

  async drag(user, site) {
    await user.open(new URL(link("processes p q r\nsend p safe m\nreceive q m\n", 2), site.url).href);
    const from = await user.find(/^p\b/, ".network [data-process]");
    const corner = await user.evaluate(() => {
      const { left, top } = /** @type {Element} */ (document.querySelector(".network svg")).getBoundingClientRect();
      return { x: left + 4, y: top + 4 };
    });
    await user.stroke([from, { x: (from.x + corner.x) / 2, y: (from.y + corner.y) / 2 }, corner]);
    await eventually(user.state).toMatchObject({ script: expect.stringMatching(/partition (p \| q r|q r \| p)\n$/) });
    expect(await user.evaluate(() => String(getSelection()))).toBe("");
  },

  async explore(user) {
    await user.click(/^More$/);
    await user.click(/^Explore/);
    await user.click(/^List the endings$/);
    await eventually(() => user.region("Explore")).toContain("Every schedule was tried");
  },

  async export(user) {
    await user.click(/^Share$/);
    await user.click(/^Picture/);
    await user.find(/^$/, ".export-preview img");
    await user.click(/^Save TikZ$/);
    expect(String(await user.download())).toContain("\\end{tikzpicture}");
    await user.click(/^Save PNG$/);
    expect((await user.download()).toString("latin1", 1, 4)).toBe("PNG");
  },

  async reload(user) {
    const before = await user.state();
    await user.reload();
    await eventually(user.state).toEqual(before);
  },
};

/** A copy of the site that runs watch.js before anything else. */
async function watchedSite() {
  const folder = `${RESULTS}/site`;
  await cp(DIST, folder, { recursive: true });
  await cp(`${import.meta.dirname}/watch.js`, `${folder}/watch.js`);
  const html = await readFile(`${folder}/index.html`, "utf8");
  await writeFile(`${folder}/index.html`, html.replace("<title>", '<script src="watch.js"></script><title>'));
  return folder;
}

/**
 * @param {string} browser
 * @param {string} folder
 */
async function tour(browser, folder) {
  const user = visitor(await BROWSERS[browser]({ width: 1366, height: 768 }), `${RESULTS}/${browser}`);
  const site = await host(folder);
  try {
    for (const [name, stop] of Object.entries(STOPS)) {
      await stop(user, site).finally(() => user.picture(name));
      expect(await user.evaluate(() => sessionStorage.errors ?? ""), "page errors").toBe("");
      console.log(`${browser}: ${name}`);
    }
    // The watch itself must work.
    await user.evaluate(() => void setTimeout(() => dispatchEvent(new ErrorEvent("error", { message: "on purpose" }))));
    await eventually(() => user.evaluate(() => sessionStorage.errors)).toBe("on purpose\n");
  } finally {
    site.stop();
    await user.close();
  }
}

await rm(RESULTS, { recursive: true, force: true });
await mkdir(RESULTS, { recursive: true });
const [folder, chosen] = [await watchedSite(), process.argv.slice(2)];
for (const browser of chosen.length > 0 ? chosen : Object.keys(BROWSERS)) await tour(browser, folder);
