// The report on a cluster's logs: dropping, choosing, scrolling and sharing.

import { readFileSync } from "node:fs";

import { choose, notice, paste } from "./support/controls.js";
import { button, expect, expectAccessible, link, logs, panel, test, visit } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

const RECORDINGS = "tests/vectors/recordings";
const NODES = ["alpha", "bravo", "charlie"];

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.locator(".lab").dispatchEvent("drop", { dataTransfer });
}

/** @param {Page} page */
function chosen(page) {
  return page.getByRole("group", { name: "Findings" }).getByRole("button", { pressed: true });
}

for (const [device, viewport, colorScheme] of /** @type {const} */ ([
  ["laptop", { width: 1366, height: 768 }, "light"],
  ["phone", { width: 390, height: 844 }, "dark"],
])) {
  test(`on a ${device}, logs dropped one at a time give a report that can be shared`, async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    await visit(page);
    /** @type {import("@playwright/test").Request[]} */
    const requests = [];
    context.on("request", (request) => requests.push(request));
    for (const node of NODES) {
      await drop(page, `${node}.log`, readFileSync(`${RECORDINGS}/corosync-partition/${node}.log`, "utf8"));
      await expect(button(page, `Leave out ${node}.log`)).toBeVisible();
    }
    expect(requests.length).toBeGreaterThan(0);
    expect(requests.filter((it) => it.method() !== "GET" || it.url().includes("?")).map((it) => it.url())).toEqual([]);
    await expect(chosen(page)).toContainText("alpha");
    await expect(chosen(page)).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".finding-start")).toBeInViewport();
    await expect(panel(page, "Log lines")).toContainText(/alpha\.log:\d+ .*non-primary component/);
    await expectAccessible(page);

    const worst = await chosen(page).textContent();
    await choose(page, "Share", "Copy link");
    await expect(notice(page)).toContainText("host names");
    await visit(page, await page.evaluate(() => navigator.clipboard.readText()));
    await expect(chosen(page)).toHaveText(worst ?? "");
    await expect(page.locator(".label", { hasText: "★ 2.11" })).toHaveCount(1);
    await expect(panel(page, "Log lines")).toContainText("Log lines are not kept.");
  });
}

test("the keys choose a folded finding, which brings its stretch into view, and scroll the figure", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await visit(page, link(readFileSync("tests/support/incident.evs", "utf8")));
  await page.getByText("1 routine finding").press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expect(chosen(page)).toContainText("A rolling restart");
  await page.keyboard.press("Tab");
  await expect(page.locator(".finding-title")).toHaveText("A rolling restart");
  await expect(page.locator(".finding-start")).toBeInViewport();
  const scrolled = () => page.locator(":focus").evaluate((it) => it.scrollLeft);
  const before = await scrolled();
  await page.keyboard.press("ArrowRight");
  await expect.poll(scrolled).toBeGreaterThan(before);
});

test("logs can be pasted or chosen, one that cannot be read says why, and a report replays", async ({ page }) => {
  await visit(page);
  await drop(page, "<b>x</b>.log", "nothing");
  await expect(notice(page)).toContainText("“<b>x</b>.log” has no membership line.");
  await paste(page, readFileSync(`${RECORDINGS}/galera-kill-restart/charlie.log`, "utf8"));
  await expect(button(page, "Leave out pasted text")).toBeVisible();

  await choose(page, "More", "Read a cluster’s logs");
  await expectAccessible(page);
  await page.getByLabel("Choose logs").setInputFiles(NODES.map((node) => `${RECORDINGS}/corosync-partition/${node}.log`));
  await expect(button(page, /^Leave out/)).toHaveCount(3);
  await button(page, "Replay in the model").click();
  await expect(panel(page, "Report")).toBeHidden();
  await panel(page, "Transport").getByRole("slider").press("End");
  await expect.poll(async () => (await logs(page)).alpha).toMatch(/T\{alpha\} R\{alpha\} T\{alpha\} R\{alpha,bravo,charlie\}$/);
});
