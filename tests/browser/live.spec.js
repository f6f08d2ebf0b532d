// Live, on a fake clock: time passes only when a test says so.

import { expectLogs, expectNoPageScroll, fire, transport } from "./support/controls.js";
import { button, expect, expectAccessible, open, panel, test } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

const START = new Date("2025-01-01T12:00:00Z");

/**
 * Opens a scenario, stops the clock, and goes live without traffic.
 * @param {Page} page
 * @param {string} scenario
 */
async function goLive(page, scenario) {
  await page.clock.install({ time: new Date(START.getTime() - 3_600_000) });
  await open(page, scenario);
  await page.clock.pauseAt(START);
  await transport(page, "Live").click();
  await transport(page, "Traffic").click();
  await expect(transport(page, "Traffic")).toHaveAttribute("aria-pressed", "false");
}

/**
 * Lets time pass, with a frame every half second.
 * @param {Page} page
 * @param {number} seconds
 */
async function wait(page, seconds) {
  for (let half = 0; half < 2 * seconds; half += 1) await page.clock.fastForward(500);
}

test("packets fly at the same time, and one that is pressed is lost and resent", async ({ page }) => {
  await goLive(page, "processes p q r\nsend p agreed m");
  const flights = page.locator(".flight");
  await expect(flights).toHaveCount(2);
  const start = await flights.first().getAttribute("transform");
  await wait(page, 0.5);
  await expect(flights.first()).not.toHaveAttribute("transform", start ?? "");
  await flights.first().locator(".reach").click();
  await expect(page.locator(".lost-flight")).toHaveCount(1);
  await expect(panel(page, "Narration")).toContainText("m is lost on its way to q, so p sends it again.");
  await wait(page, 3);
  await expectLogs(page, { p: "m", q: "m", r: "m" });
});

test("a crash starts countdowns, and RECOVER brings the process back with no further click", async ({ page }) => {
  await goLive(page, "processes p q r");
  await transport(page, "Timeout 4 s").click();
  await page.getByRole("menuitemradio", { name: "2 s", exact: true }).click();
  await fire(page, "FAIL", "r");
  await expect(page.locator(".countdown")).toHaveCount(2);
  await wait(page, 9);
  await expect(page.locator(".countdown")).toHaveCount(0);
  await expectLogs(page, { p: "T{p,q} R{p,q}", q: "T{p,q} R{p,q}", r: "" });
  await fire(page, "RECOVER", "r");
  await wait(page, 10);
  await expect(panel(page, "Narration")).toContainText("Everyone is in R{p,q,r}.");
});

test("on a phone, a paused run fits, and its packets can be reached by keyboard", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await goLive(page, "processes p q\nsend p agreed m");
  await wait(page, 0.5);
  await transport(page, "Pause").click();
  await expect(transport(page, "Play")).toBeVisible();
  // axe needs timers, and a paused run takes no notice of them.
  await page.clock.resume();
  await expectNoPageScroll(page);
  await expectAccessible(page);
  await button(page, "Packet: lose m on its way to q").press("Enter");
  await expect(page.locator(".lost-flight")).toHaveCount(1);
});
