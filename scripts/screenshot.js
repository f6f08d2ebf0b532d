// Makes the README's picture and animation from the site in dist/: `npm run screenshot`.
// ImageMagick's `convert` joins the frames.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { drive } from "../tests/browser/support/drive.js";
import { DIST } from "../tests/browser/support/host.js";

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ path: string, milliseconds: number }} Frame */

/** In milliseconds: the moments of a step's motion that get a frame, and how long its end stays. */
const MOMENTS = [80, 160, 240, 340, 460];
const REST = 550;
const REST_ON_NOTE = 3000;
/** Of two frames, leaves what is new in the second. */
const CUT = ["-layers", "OptimizeFrame", "-layers", "OptimizeTransparency", "-delete", "0"];

/**
 * Opens the opening, and gives the positions at which p, and then q, deliver its message.
 * @param {Page} page
 */
async function openAndFindDeliveries(page) {
  await page.goto("./");
  await page.waitForFunction(() => window.evsLab);
  await page.evaluate(() => document.fonts.ready);
  return page.evaluate(() => {
    window.evsLab.seek(Infinity);
    return window.evsLab.state().processes.map(({ log }) => log.find((entry) => entry.type === "message")?.at ?? 0);
  });
}

/**
 * @param {Page} page
 * @param {number} position
 */
function waitForStep(page, position) {
  return page.locator(".position", { hasText: `step ${position} of` }).waitFor();
}

/** @param {Page} page */
async function takePicture(page) {
  // The moment that the opening is about: q delivers in the transitional configuration.
  const [, position] = await openAndFindDeliveries(page);
  await page.evaluate((at) => window.evsLab.seek(at), position);
  await waitForStep(page, position);
  await page.screenshot({ path: "docs/screenshot.png", animations: "disabled" });
}

/**
 * Cuts each frame down to what differs from the one before. All at once would outgrow ImageMagick's
 * memory, and take many minutes on disk.
 * @param {Frame[]} frames
 * @param {string} file
 */
function joinFrames(frames, file) {
  const differences = frames.map(({ path, milliseconds }, index) => {
    const [before, cut] = index ? [[frames[index - 1].path], CUT] : [[], []];
    const delay = ["-set", "delay", String(milliseconds / 10), "-set", "dispose", "none"];
    execFileSync("convert", [...before, path, ...cut, ...delay, "+dither", `${path}.gif`]);
    return `${path}.gif`;
  });
  execFileSync("convert", ["-loop", "0", ...differences, file]);
}

/** @param {Page} page */
async function filmSplit(page) {
  const [start] = await openAndFindDeliveries(page);
  const { length } = await page.evaluate(() => window.evsLab.state());
  await page.evaluate((at) => window.evsLab.seek(at), start);
  await waitForStep(page, start);
  // With the clock of animations stopped, each frame is the same however slow the machine is.
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  const [story, stage] = await Promise.all([".story", ".stage"].map((part) => page.locator(part).boundingBox()));
  const [top, bottom] = [(story?.y ?? 0) - 8, (stage?.y ?? 0) + (stage?.height ?? 0) + 12];
  const clip = { x: 0, y: top, width: page.viewportSize()?.width ?? 0, height: bottom - top };

  const folder = mkdtempSync(join(tmpdir(), "evs-lab-"));
  /** @type {Frame[]} */
  const frames = [];
  /** @param {number} milliseconds */
  const shoot = async (milliseconds) => {
    const path = join(folder, `${frames.length}.png`);
    await page.screenshot({ path, clip });
    frames.push({ path, milliseconds });
  };
  await shoot(REST_ON_NOTE);
  for (let position = start + 1; position <= length; position += 1) {
    await page.keyboard.press("ArrowRight");
    await waitForStep(page, position);
    for (const moment of MOMENTS) {
      await page.evaluate((time) => document.getAnimations().forEach((it) => (it.currentTime = time)), moment);
      await shoot(60);
    }
    await page.evaluate(() => document.getAnimations().forEach((it) => it.cancel()));
    await shoot((await page.locator(".note").count()) ? REST_ON_NOTE : REST);
  }
  joinFrames(frames, "docs/split.gif");
  rmSync(folder, { recursive: true });
}

await drive(DIST, takePicture, { colorScheme: "light", reducedMotion: "reduce", deviceScaleFactor: 1.5 });
await drive(DIST, filmSplit, { colorScheme: "light", viewport: { width: 1200, height: 700 } });
