// Written histories and imported logs: pasting, dropping, dragging, and the worker.

import { readFileSync } from "node:fs";

import { choose, notice, paste } from "./support/controls.js";
import { openLesson, player } from "./support/course.js";
import { button, expect, expectAccessible, link, logs, panel, test, visit } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

const RECORDINGS = "tests/vectors/recordings";
const NODES = ["alpha", "bravo", "charlie"];

/**
 * @param {Page} page
 * @param {string} name
 */
function grip(page, name) {
  return page.getByRole("slider", { name, exact: true });
}

/**
 * @param {Page} page
 * @param {[string, string][]} files Each a name and a text.
 */
async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator(".lab").dispatchEvent("drop", { dataTransfer });
}

test("two pasted rows show their breach, which a drag mends and a key brings back", async ({ page }) => {
  await visit(page);
  await paste(page, "p: a b\nq: b a");
  const marks = panel(page, "Timeline").locator(".evidence");
  await expect(panel(page, "Narration")).toContainText("Total order is broken: p delivered a before b and q");
  await expect(marks).toHaveCount(4);
  await expect(button(page, "FIFO order: unknown")).toBeVisible();
  await expectAccessible(page);

  const box = await grip(page, "q delivers a").boundingBox();
  if (!box) throw new Error("the delivery is not drawn");
  await grip(page, "q delivers b").hover();
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 10, box.y, { steps: 3 });
  await page.mouse.up();
  await expect(button(page, "Uniform total order: holds")).toBeVisible();
  await expect(marks).toHaveCount(0);

  await expect(grip(page, "q delivers b")).toBeFocused();
  await page.keyboard.press("ArrowLeft");
  await expect(marks).toHaveCount(4);
  await expect(grip(page, "q delivers b")).toBeFocused();
});

test("three dropped logs show the partition, stay in the browser, and replay", async ({ page }) => {
  await visit(page);
  /** @type {import("@playwright/test").Request[]} */
  const requests = [];
  page.context().on("request", (request) => requests.push(request));
  await drop(
    page,
    NODES.map((node) => [`${node}.log`, readFileSync(`${RECORDINGS}/corosync-partition/${node}.log`, "utf8")]),
  );
  await expect(panel(page, "Narration")).toContainText("At 02:49:28, alpha split from bravo and charlie.");
  await expect(panel(page, "Timeline").locator("svg text", { hasText: /^R\{bravo,charlie\}/ })).toHaveCount(1);
  expect(requests.length).toBeGreaterThan(0);
  expect(requests.filter((it) => it.method() !== "GET" || it.url().includes("?")).map((it) => it.url())).toEqual([]);
  await expect(panel(page, "History")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  await button(page, "Replay in the model").click();
  await expect(panel(page, "History")).toBeHidden();
  await panel(page, "Transport").getByRole("slider").press("End");
  await expect.poll(async () => (await logs(page)).alpha).toMatch(/T\{alpha\} R\{alpha\} T\{alpha\} R\{alpha,bravo,charlie\}$/);
});

test("logs can be pasted or chosen, and what cannot be read or replayed says why", async ({ page }) => {
  await visit(page, link("p: T{p} R{p,q} | q: T{q} R{p,q}"));
  await button(page, "Replay in the model").click();
  await expect(notice(page)).toContainText("“T{p}”, in line 1: The model cannot replay this.");
  await drop(page, [["<b>x</b>.log", "nothing"]]);
  await expect(notice(page)).toContainText("“<b>x</b>.log” has no membership line.");

  await paste(page, readFileSync(`${RECORDINGS}/corosync-kill-restart/charlie.log`, "utf8"));
  await expect(panel(page, "Narration")).toContainText("charlie restarted");
  await choose(page, "More", "Judge a history");
  await page.getByLabel("Choose logs").setInputFiles(NODES.map((node) => `${RECORDINGS}/galera-start/${node}.log`));
  await expect(panel(page, "Narration")).toContainText("charlie shut down");
});

test("a learner types the rows of an exercise, and a mistake stays in the field", async ({ page }) => {
  await openLesson(page, "not-uniform");
  const rows = page.getByRole("textbox", { name: "Your rows" });
  await rows.fill("p: send(m) m crash\nq: V{q");
  await expect(panel(page, "History")).toContainText("lack their closing");
  await rows.pressSequentially("} ");
  await expect(player(page)).toContainText("You won!");
  await expect(rows).toHaveValue("p: send(m) m crash\nq: V{q} ");
  await expect(panel(page, "History")).toBeInViewport({ ratio: 1 });
});
