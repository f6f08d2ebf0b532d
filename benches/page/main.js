// Times a step and a seek, at step 50 and at step 5,000, against a yardstick. See docs/performance.md.

import { drive } from "../../tests/browser/support/drive.js";
import { DIST } from "../../tests/browser/support/host.js";
import { time } from "./frames.js";
import { openYardstick } from "./yardstick.js";

/** @import { Move } from "./frames.js" */

const [EARLY, LATE, MIDDLE] = [50, 5000, 2500];
/** It divides the distance from early to late, so both do the same work after different pasts. */
const ROUND_STEPS = 275;
const ROUNDS = 20;
const SAMPLES = 35;
const REPEATS = 2;
/** In yardsticks for a move, and as a multiple of the early cost for the late one. */
const AIMS = { step: 1.5, seek: 2.2, ratio: 1.3 };

/** @param {number} round */
const firstLine = (round) => `send ${"pqrstuvw"[round % 8]} safe a${round}\n`;

/** @param {number} count */
function rounds(count) {
  const round = (/** @type {number} */ number) => `${firstLine(number)}settle
partition p q r s | t u v w
reconfigure
settle
send q safe b${number}
send u safe c${number}
send r fifo d${number}
settle
partition p q r s
partition p q r s t u v w
reconfigure
settle
`;
  return `processes p q r s t u v w\n${range(0, count).map(round).join("")}`;
}

/** @type {(from: number, count: number) => number[]} */
const range = (from, count) => Array.from({ length: count }, (_, index) => from + index);

/** @type {(count: number, label?: string) => Move[]} */
const steps = (count, label) => range(0, count).map(() => ({ label }));

/** @type {Record<string, (at: number, label: string) => { script: string, moves: Move[] }>} */
const CASES = {
  step: (at, label) => ({ script: rounds(ROUNDS), moves: [{ seek: at }, ...steps(SAMPLES, label)] }),
  "step past the end": (at, label) => {
    const whole = (at - EARLY) / ROUND_STEPS;
    return { script: rounds(whole) + firstLine(whole), moves: [...steps(EARLY - 1), ...steps(SAMPLES, label)] };
  },
  "step, whole round": (at, label) => ({ script: rounds(ROUNDS), moves: [{ seek: at }, ...steps(ROUND_STEPS, label)] }),
  "seek, one back": (at, label) => ({
    script: rounds(ROUNDS),
    moves: [{ seek: at + SAMPLES }, ...range(at, SAMPLES).map((seek) => ({ seek, label })).reverse()],
  }),
  "seek from 2,500": (at, label) => ({
    script: rounds(ROUNDS),
    moves: range(at, SAMPLES).flatMap((seek) => [{ seek: MIDDLE }, { seek, label }]),
  }),
  // The strides share no factor with a round, so both ends fall on all kinds of step.
  "seek from anywhere": (at, label) => ({
    script: rounds(ROUNDS),
    moves: range(0, SAMPLES).flatMap((index) => [
      { seek: MIDDLE + ((index * 61) % ROUND_STEPS) },
      { seek: at + ((index * 97) % ROUND_STEPS), label },
    ]),
  }),
};

/** @type {Map<string, number[]>} */
const costs = new Map();

/** @param {string} label */
function median(label) {
  const sorted = (costs.get(label) ?? []).toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}

/** @param {string} name */
function printRow(name) {
  const [early, late, yardstick] = [EARLY, LATE, "yardstick"].map((series) => median(`${name} ${series}`));
  const [ratio, yardsticks, aim] = [late / early, late / yardstick, name.startsWith("step") ? AIMS.step : AIMS.seek];
  const figures = [...[early, late, yardstick].map((it) => it.toFixed(1)), ratio.toFixed(2), yardsticks.toFixed(2), aim];
  console.log(`| ${name} | ${figures.join(" | ")} | ${ratio <= AIMS.ratio && yardsticks <= aim ? "yes" : "no"} |`);
}

console.log(`| Move | ms at 50 | ms at 5,000 | Yardstick, ms | Ratio | Yardsticks | Aim | Met |\n${"|---".repeat(8)}|`);
await drive(DIST, async (page) => {
  // The page would never answer again.
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto("./");
  await page.waitForFunction(() => window.evsLab);
  /** @param {string} script */
  const load = (script) =>
    page.evaluate(async (text) => {
      window.evsLab.load(text, Infinity);
      await new Promise((resolve) => addEventListener("evs-lab:change", resolve, { once: true }));
      return window.evsLab.state().length;
    }, script);
  const length = await load(rounds(ROUNDS));
  if (length !== ROUNDS * ROUND_STEPS) throw new Error(`a round has ${length / ROUNDS} steps`);
  // The browser optimizes WebAssembly as it runs, which would count against whatever came first.
  await time(page, [{ seek: MIDDLE }, ...steps(100)], costs);
  const yardstick = await openYardstick(page);
  for (const [name, plan] of Object.entries(CASES).filter(([name]) => name.match(process.argv[2] ?? ""))) {
    for (const at of range(0, name.includes("round") ? 1 : REPEATS).flatMap(() => [EARLY, LATE])) {
      const { script, moves } = plan(at, `${name} ${at}`);
      await load(script);
      await time(page, moves, costs);
      // A shared machine's speed wanders, so the yardstick is timed beside each series.
      const rewrites = range(at, SAMPLES).map((seek) => ({ seek, label: `${name} yardstick` }));
      await time(yardstick, rewrites, costs);
    }
    printRow(name);
  }
});
