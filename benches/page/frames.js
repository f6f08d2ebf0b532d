// Times the frame in which the page answers a key or the slider.

/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ seek?: number, label?: string }} Move Without `seek` it is a step, and without `label` it is not timed. */

/**
 * Runs in the page. Each move starts a frame, and a message can arrive only once that is painted.
 * @param {Move[]} moves
 */
async function makeMoves(moves) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(".transport [type=range]"));
  const { port1, port2 } = new MessageChannel();
  const painted = () =>
    new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  // Yew puts off what it cannot finish in 16 ms, with a timer of no length.
  const { setTimeout } = window;
  let putOff = 0;
  /** @type {(then: () => void, delay: number) => unknown} */
  const countedTimeout = (then, delay) => {
    if (!delay) putOff += 1;
    return setTimeout(then, delay);
  };
  Object.assign(window, { setTimeout: countedTimeout });
  for (const { seek, label } of moves) {
    await new Promise(requestAnimationFrame);
    putOff = 0;
    const expected = seek ?? slider.valueAsNumber + 1;
    if (label) performance.mark(`start ${label}`);
    if (seek === undefined) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    } else {
      slider.valueAsNumber = seek;
      slider.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }
    for (let seen = 0; ; await new Promise(requestAnimationFrame)) {
      await painted();
      // What was put off may have run since the paint, so it takes one more frame to be sure.
      if (seen === putOff) break;
      seen = putOff;
    }
    if (label) performance.mark(`end ${label}`);
    const shown = slider.getAttribute("aria-valuetext");
    if (!shown?.startsWith(`step ${expected} `)) throw new Error(`expected step ${expected}, but saw ${shown}`);
  }
  Object.assign(window, { setTimeout });
}

/**
 * The marks that the page makes during `act`, in order, each with its thread's time in microseconds.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function traceMarks(page, act) {
  // Only a trace has the main thread's processor time, which other programs do not inflate.
  const browser = /** @type {import("@playwright/test").Browser} */ (page.context().browser());
  await browser.startTracing(page, { categories: ["blink.user_timing"] });
  await act();
  /** @type {{ name: string, ts: number, tts: number }[]} */
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents;
  return events.filter(({ name }) => /^(start|end) /.test(name)).sort((a, b) => a.ts - b.ts);
}

/**
 * Makes the moves, and adds the milliseconds of each to those of its label.
 * @param {Page} page
 * @param {Move[]} moves
 * @param {Map<string, number[]>} costs
 */
export async function time(page, moves, costs) {
  const marks = await traceMarks(page, () => page.evaluate(makeMoves, moves));
  for (let index = 0; index < marks.length; index += 2) {
    const [start, end] = marks.slice(index, index + 2);
    const label = start.name.replace("start ", "");
    costs.set(label, [...(costs.get(label) ?? []), (end.tts - start.tts) / 1000]);
  }
}
