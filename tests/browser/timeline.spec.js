// What only a browser shows of the Timeline. Its layout and its view are tested natively.

import { readFileSync } from "node:fs";

import { OPENING, expectAt, transport } from "./support/controls.js";
import { measureLabels } from "./support/figure.js";
import { button, expect, expectAccessible, link, open, panel, test, visit } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

test.use({ contextOptions: { reducedMotion: "reduce" } });

/** @param {Page} page */
const timeline = (page) => panel(page, "Timeline");

/** @type {(page: Page, selector: string) => import("@playwright/test").Locator} */
const drawn = (page, selector) => timeline(page).locator(selector);

/**
 * How far an element scrolls, across and down.
 * @param {import("@playwright/test").Locator} box
 */
function overflow(box) {
  return box.evaluate((it) => [it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight]);
}

/**
 * Shapes take no pointer events, so this goes by their place.
 * @param {import("@playwright/test").Locator} shape
 */
async function pointAt(shape) {
  const box = await shape.boundingBox();
  if (!box) throw new Error("the shape is not drawn");
  await shape.page().mouse.move(box.x + box.width / 2, box.y + box.height / 2);
}

test("a lesson has the room that the layout's tests assume, and its labels keep apart", async ({ page }) => {
  await open(page, readFileSync("www/lessons/holes.evs", "utf8"));
  const room = await drawn(page, ".timeline-room").boundingBox();
  expect(room?.width).toBeGreaterThanOrEqual(790);
  expect(room?.height).toBeGreaterThanOrEqual(390);
  await expect(drawn(page, ".configuration-label")).toHaveCount(5);
  expect(await overflow(drawn(page, ".timeline-scroller"))).toEqual([0, 0]);
  for (const level of ["Messages", "Packets", "Protocol"]) {
    await button(timeline(page), level).click();
    await expect(button(timeline(page), level)).toHaveAttribute("aria-pressed", "true");
    // The other levels scroll, and what has gone by lies hidden under the names.
    const frame = drawn(page, level === "Messages" ? ".timeline-sheet" : ".timeline-lanes");
    const { count, faults } = await measureLabels(frame);
    expect(faults.filter((fault) => level === "Messages" || fault.includes("overlaps"))).toEqual([]);
    expect(count).toBeGreaterThan(10);
  }
});

test("a lesson with an account has the room that the layout's tests assume", async ({ page }) => {
  await visit(page, "./#lesson=quorums");
  expect((await drawn(page, ".timeline-room").boundingBox())?.width).toBeGreaterThanOrEqual(955);
});

test("the pointer names a step and goes there, and the keys do too", async ({ page }) => {
  await open(page, readFileSync("tests/vectors/runs/opening.evs", "utf8"), 0);
  await pointAt(drawn(page, ".delivery").first());
  await expect(timeline(page).getByText("Step 15 · deliver p m")).toBeVisible();
  await page.mouse.down();
  await page.mouse.up();
  await expectAt(page, 15);
  await expect(button(timeline(page), "following m")).toBeVisible();
  await drawn(page, ".lane-name").nth(1).click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Shift+ArrowRight");
  await expectAt(page, 18);
  await page.keyboard.press("-");
  await expect(drawn(page, ".timeline-lanes text")).toHaveCount(0);
});

test("a long run has only its visible part in the document, scrolls freely, and returns at a step", async ({ page }) => {
  const rounds = Array.from({ length: 150 }, (_, number) => `send p fifo m${number}\nsettle\n`);
  await open(page, `processes p q r\n${rounds.join("")}`, 700);
  await expect(drawn(page, ".present")).toBeInViewport();
  expect(await drawn(page, ".timeline-sheet *").count()).toBeLessThan(300);
  await drawn(page, ".timeline-scroller").hover();
  await page.mouse.wheel(0, -100_000);
  await expect(drawn(page, ".chip-label").first()).toHaveText("m0");
  await transport(page, "Step").click();
  await expect(drawn(page, ".present")).toBeInViewport();
  await expect(drawn(page, ".configuration-label")).toBeInViewport({ ratio: 1 });
  await expect(drawn(page, ".lane-name").first()).toBeInViewport({ ratio: 1 });
  await pointAt(drawn(page, ".present"));
  await expect(timeline(page).getByText("Step 701 · send p fifo m100")).toBeVisible();
});

test("in a low window, Logs shows four rows with their whole reasons", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 625 });
  const receipts = [..."pqrs"].map((name) => `receive ${name} m\n`).join("");
  await open(page, `processes p q r s\nsend q fifo a\nsettle\nsend p safe m\n${receipts}partition p q | r s\n`);
  await button(timeline(page), "Logs").click();
  await expect(timeline(page).getByRole("heading", { name: /^Logs/ })).toBeVisible();
  await expect(drawn(page, ".reason")).toHaveCount(4);
  expect(await overflow(drawn(page, ".logs"))).toEqual([0, 0]);
  await expectAccessible(page);
  await button(drawn(page, '[data-log="p"]'), "a").click();
  await expect(button(timeline(page), "following a")).toBeVisible();
});

test("Compare stacks two branches, and the legend opens from the menu", async ({ page }) => {
  const start = "processes p q r\nsend p safe m\nsettle at q r\n";
  const split = "partition p | q r\nreconfigure\nsettle\n";
  await visit(page, `${link(`branch Paid\n${start}settle at p\n${split}branch Unpaid\n${start}${split}`, 100)}&compare=2`);
  await expect(drawn(page, ".heading")).toHaveText(["Paid", "Unpaid"]);
  await expect(drawn(page, ".parting-label")).toBeVisible();
  expect(await overflow(drawn(page, ".timeline-scroller"))).toEqual([0, 0]);
  await button(timeline(page), "Zoom and legend").click();
  await page.getByRole("menuitem", { name: "Legend" }).click();
  await expect(page.getByRole("dialog", { name: "Timeline legend" })).toContainText("transitional configuration");
  await expectAccessible(page);
});

test("each example has a thumbnail", async ({ page }) => {
  await open(page, OPENING);
  await button(page.getByRole("banner"), "Examples").click();
  await expect(page.locator(".gallery .thumbnail").first().locator(".delivery")).toHaveCount(3);
  await expect(page.locator(".gallery .thumbnail")).toHaveCount(await page.locator(".gallery .entry").count());
});
