// Times the frames of a live run. The page's clock is moved by hand, so every machine plays the same run.

import { traceMarks } from "./frames.js";

/** @typedef {import("@playwright/test").Page} Page */

const FRAME_MS = 1000 / 60;

/**
 * Runs in the page. It moves the clock on by `stride` before each of `count` frames, and marks the
 * end of each, with whether it took a step.
 * @param {{ count: number, stride: number }} frames
 */
async function playFrames({ count, stride }) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(".transport [type=range]"));
  const { port1, port2 } = new MessageChannel();
  const start = Date.now();
  for (let frame = 0; frame <= count; frame += 1) {
    const before = slider.max;
    Date.now = () => Math.round(start + frame * stride);
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
    performance.mark(slider.max === before ? "end flight" : "end steps");
  }
}

/**
 * Starts a live run of five processes, with traffic.
 * @param {Page} page
 */
export async function goLive(page) {
  await page.evaluate(() => {
    Date.now = () => Date.UTC(2025, 0);
    window.evsLab.load("processes p q r s t\nrules full\n");
  });
  await page.getByRole("button", { name: "Live", exact: true }).click();
}

/**
 * Lets the run go on quickly, a second in each frame.
 * @param {Page} page
 * @param {number} seconds
 */
export function skip(page, seconds) {
  return page.evaluate(playFrames, { count: seconds, stride: 1000 });
}

/**
 * The milliseconds of each frame in the next so many seconds, and of those that took steps.
 * @param {Page} page
 * @param {number} seconds
 */
export async function timeFrames(page, seconds) {
  const marks = await traceMarks(page, () => page.evaluate(playFrames, { count: seconds * 60, stride: FRAME_MS }));
  const frames = marks.slice(1).map(({ name, tts }, index) => ({ name, cost: (tts - marks[index].tts) / 1000 }));
  const withSteps = frames.filter(({ name }) => name === "end steps").map(({ cost }) => cost);
  if (withSteps.length === 0) throw new Error("the live run took no step");
  return { all: frames.map(({ cost }) => cost), withSteps };
}
