// The handle on a split answers a mouse, a finger and the keys. What follows is tested natively.

import { OPENING } from "./support/controls.js";
import { expect, expectAccessible, open, panel, test } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

test.use({ contextOptions: { reducedMotion: "reduce" }, hasTouch: true });

const FATES = [
  "p delivers m in T{p}. q and r do not deliver m.",
  "p delivers m in T{p}. q and r deliver m in T{q,r}.",
  "p delivers m in R{p,q,r}. q and r deliver m in T{q,r}.",
  "p, q and r deliver m in R{p,q,r}.",
];
const PIXELS_PER_STOP = 16;
/** From the opening's own moment to the first, and from there to the last. */
const SWEEP = [...Array(12).fill(-1), ...Array(16).fill(1)];

/** @param {Page} page */
const handle = (page) => page.getByRole("slider", { name: "Move the split" });

/**
 * Moves the split through every moment, and expects each fate of m on the way.
 * @param {Page} page
 * @param {(by: number) => Promise<unknown>} move
 */
async function sweep(page, move) {
  const told = new Set();
  for (const by of SWEEP) {
    const before = (await handle(page).getAttribute("aria-valuenow")) ?? "";
    await move(by);
    await expect(handle(page)).not.toHaveAttribute("aria-valuenow", before);
    told.add(await panel(page, "Narration").locator(".note").textContent());
  }
  expect([...told]).toEqual(expect.arrayContaining(FATES));
}

/** @param {Page} page */
async function centre(page) {
  const box = await handle(page).boundingBox();
  if (!box) throw new Error("the handle is not drawn");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test.beforeEach(({ page }) => open(page, OPENING));

test("a mouse drags the opening's split through all four fates", async ({ page }) => {
  const at = await centre(page);
  await page.mouse.move(at.x, at.y);
  await page.mouse.down();
  await sweep(page, (by) => page.mouse.move((at.x += by * PIXELS_PER_STOP), at.y));
  await page.mouse.up();
  await expectAccessible(page);
});

test("so does a finger", async ({ page, context }) => {
  const [at, devTools] = [await centre(page), await context.newCDPSession(page)];
  await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at] });
  await sweep(page, (by) => {
    at.x += by * PIXELS_PER_STOP;
    return devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at] });
  });
});

test("so do the arrow keys", async ({ page }) => {
  await handle(page).focus();
  await sweep(page, (by) => page.keyboard.press(by < 0 ? "ArrowLeft" : "ArrowRight"));
  await expect(handle(page)).toBeFocused();
});
