// Written histories: pasting, dragging, and the worker.

import { notice, paste } from "./support/controls.js";
import { openLesson, player } from "./support/course.js";
import { button, expect, expectAccessible, link, panel, test, visit } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * @param {Page} page
 * @param {string} name
 */
function grip(page, name) {
  return page.getByRole("slider", { name, exact: true });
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

test("what cannot be replayed says why", async ({ page }) => {
  await visit(page, link("p: T{p} R{p,q} | q: T{q} R{p,q}"));
  await button(page, "Replay in the model").click();
  await expect(notice(page)).toContainText("“T{p}”, in line 1: The model cannot replay this.");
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
