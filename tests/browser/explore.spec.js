import { readFileSync } from "node:fs";

import { action, choose } from "./support/controls.js";
import { button, expect, expectAccessible, logs, open, panel, test } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

const RACE = "processes p q\nrules spec\nsend p reliable a\nsend q reliable b\nsettle\n";

/**
 * @param {Page} page
 * @param {string} scenario
 * @param {"What if?" | "Try to break it"} mode
 */
async function explore(page, scenario, mode) {
  await open(page, scenario);
  await choose(page, "More", "Explore");
  const explorer = panel(page, "Explore");
  await button(explorer, mode).click();
  return explorer;
}

/** @param {Page} page */
function endings(page) {
  return page.getByRole("list", { name: "Endings" }).locator(".ending-run");
}

/** @param {Page} page */
function currentEnding(page) {
  return page.locator(".ending[aria-current] .ending-head strong");
}

test("What if? lists Maude's endings of a story, and opens each as a run", async ({ page }) => {
  const vector = "tests/vectors/bench/safe-three-way";
  const explorer = await explore(page, `rules spec\n${readFileSync(`${vector}.evs`, "utf8")}`, "What if?");
  await button(explorer, "List the endings").click();
  const lines = readFileSync(`${vector}.spec.endings`, "utf8").trim().split("\n");
  await expect(endings(page)).toHaveText(lines.map((line) => line.replaceAll(" | ", " ")));
  await expect(explorer.getByRole("status")).toContainText("5 endings under spec");

  for (const [index, line] of lines.entries()) {
    await endings(page).nth(index).click();
    const rows = line.split(" | ").map((row) => row.split(": "));
    await expect.poll(() => logs(page)).toEqual(Object.fromEntries(rows));
    await expect(currentEnding(page)).toHaveText(`Ending ${index + 1}`);
  }
  await expect(endings(page).locator("svg")).toHaveCount(5);
  await expect(explorer).not.toContainText("It has changed since");
  await expectAccessible(page);
});

test("What if? reschedules the run on show, from its start or from a step", async ({ page }) => {
  const explorer = await explore(page, RACE, "What if?");
  await button(explorer, "List the endings").click();
  await expect(endings(page)).toHaveCount(4);
  await expect(currentEnding(page)).toHaveText("Ending 1");

  await page.getByRole("slider", { name: "Position" }).fill("7");
  await explorer.getByRole("radio", { name: "from step 7 on" }).check();
  await button(explorer, "List the endings").click();
  await expect(endings(page)).toHaveText(["p: a b q: a b", "p: a b q: b a"]);

  await action(page, "FAIL").click();
  await expect(explorer).toContainText("It has changed since");
});

test("the end of a long run, which needs the widest world, can be explored", async ({ page }) => {
  const chatter = Array.from({ length: 64 }, (_, index) => `send r fifo m${index}\n`).join("");
  const race = "send p reliable a\nsend q reliable b\n";
  const story = `processes p q | r\n${chatter}settle\nexplore\n${race}`;
  const explorer = await explore(page, story, "What if?");
  await button(explorer, "List the endings").click();
  await expect(explorer.getByRole("status")).toContainText("4 endings");
  await endings(page).nth(3).click();
  await expect(currentEnding(page)).toHaveText("Ending 4");
  await expect(endings(page).nth(3)).toHaveText(/^p: b a q: b a r: … m44 .* m63 ?$/);
});

test("a long list of endings comes in parts, says what they break, and compares two", async ({ page }) => {
  const sends = "send p reliable a\nsend p fifo b\nsend p reliable c\n";
  const explorer = await explore(page, `processes p q\nrules spec\n${sends}`, "What if?");
  await button(explorer, "List the endings").click();
  await expect(explorer.getByRole("status")).toContainText("36 endings");
  await expect(endings(page)).toHaveCount(24);
  await button(explorer, "Show more").click();
  await expect(endings(page)).toHaveCount(36);
  const items = explorer.getByRole("listitem");
  await expect(items.first()).not.toContainText("Breaks");
  await expect(items.last()).toContainText("Breaks fifo. Nobody waits");

  await button(items.first(), "Compare").click();
  await button(items.last(), "Compare with 1").click();
  await expect(currentEnding(page)).toHaveText("Ending 1");
  await expect(panel(page, "Timeline")).toContainText("Ending 36");
  await expect(button(page, "Stop comparing")).toBeVisible();
});

test("a counterexample opens beside the user's run, and plays", async ({ page }) => {
  const explorer = await explore(page, RACE, "Try to break it");
  await explorer.getByLabel("Guarantee").selectOption("fifo");
  await button(explorer, "Search").click();
  await expect(explorer.getByRole("status")).toContainText("4 steps breaks fifo under spec");
  await expectAccessible(page);

  await button(explorer, "Open this run").click();
  const transport = panel(page, "Transport");
  await expect(transport).toContainText("step 4 of 4");
  await expect(transport).toContainText("Counterexample");
  await page.getByRole("slider", { name: "Position" }).fill("0");
  await expect.poll(() => logs(page)).toEqual({ p: "", q: "" });
  await expect(page.locator(".verdict-chip")).toContainText("hold");
  for (let step = 0; step < 4; step++) await button(transport, "Step").click();
  await expect.poll(() => logs(page)).toEqual({ p: "b", q: "" });
  await expect(page.locator(".verdict-chip")).toContainText("broken");
});

test("a search that finds nothing names the bounds that it finished", async ({ page }) => {
  const explorer = await explore(page, "processes p\nrules strict\n", "Try to break it");
  await explorer.getByLabel("Messages").fill("1");
  await explorer.getByLabel("Crashes").fill("-3");
  await button(explorer, "Search").click();
  await expect(explorer.getByLabel("Crashes")).toHaveValue("0");
  await expect(explorer.getByRole("status")).toContainText(
    "No run breaks any guarantee under strict, with 2 processes and at most 1 message, 1 partition, 0 crashes",
  );
});

test("the page answers clicks during a search, and Stop stops it", async ({ page }) => {
  const explorer = await explore(page, RACE.replace("spec", "strict"), "Try to break it");
  await explorer.getByLabel("Processes").fill("3");
  await explorer.getByLabel("Messages").fill("3");
  const spawned = page.waitForEvent("worker");
  await button(explorer, "Search").click();
  const ended = (await spawned).waitForEvent("close", { timeout: 0 });
  const progress = explorer.getByText(/^Explored /);
  const earlier = await progress.innerText();

  await button(panel(page, "Transport"), "Back").click();
  await expect(panel(page, "Transport")).toContainText("step 9 of 10");
  await expect(progress).not.toHaveText(earlier);

  await button(page, "Close Explore").click();
  await choose(page, "More", "Explore");
  await button(explorer, "Stop").click();
  await expect(explorer.getByRole("status")).toContainText(/^Incomplete: stopped/);
  await expect(explorer).not.toContainText("No run breaks");
  await ended;
});

test("Stop stops a search in the middle of a state", async ({ page }) => {
  const explorer = await explore(page, "processes p\nrules strict\n", "Try to break it");
  const bounds = { Processes: 5, Messages: 4, Partitions: 3, Crashes: 3, "Changes each": 3 };
  for (const [name, most] of Object.entries(bounds)) await explorer.getByLabel(name).fill(`${most}`);
  const spawned = page.waitForEvent("worker");
  await button(explorer, "Search").click();
  const ended = (await spawned).waitForEvent("close");
  await button(explorer, "Stop").click();
  await expect(explorer.getByRole("status")).toContainText(/^Incomplete: stopped/);
  await ended;
});

test.describe("without the offline cache", () => {
  test.use({ serviceWorkers: "block" });

  test("the explorer's code is in the worker, which loads when first needed", async ({ page }) => {
    /** @type {string[]} */
    const modules = [];
    page.context().on("request", (request) => {
      if (request.url().endsWith(".wasm")) modules.push(request.url());
    });
    const explorer = await explore(page, RACE, "What if?");
    const inWorker = (/** @type {string} */ url) => url.endsWith("/worker_bg.wasm");
    expect(modules.filter(inWorker)).toEqual([]);
    await button(explorer, "List the endings").click();
    await expect(endings(page)).toHaveCount(4);

    const hasSearch = async (/** @type {string} */ url) =>
      (await (await page.request.get(url)).body()).includes("the search came this way");
    expect(new Set(modules.map(inWorker))).toEqual(new Set([false, true]));
    expect(await Promise.all(modules.map(hasSearch))).toEqual(modules.map(inWorker));
  });

  test("a worker that cannot load says so, and can be tried again", async ({ page, errors }) => {
    const explorer = await explore(page, RACE, "What if?");
    for (const file of ["background.js", "worker_bg.wasm"]) {
      await page.context().route(`**/${file}`, (route) => route.abort(), { times: 1 });
      await button(explorer, "List the endings").click();
      await expect(explorer.getByRole("status")).toContainText("Check your connection");
      await button(explorer, "List the endings").click();
      await expect(endings(page)).toHaveCount(4);
    }
    expect(errors.splice(0).filter((error) => !error.includes("ERR_FAILED"))).toEqual([]);
  });
});

