// From a teacher's Script panel to a student, and back to `evs mark`.

import { writeFile } from "node:fs/promises";
import { inflateRawSync } from "node:zlib";

import { evs } from "./support/command.js";
import { editor, next, notice } from "./support/controls.js";
import { expectGoals, player, press, takeSteps } from "./support/course.js";
import { button, expect, expectAccessible, panel, test, visit } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

test.use({ contextOptions: { reducedMotion: "reduce" }, permissions: ["clipboard-read", "clipboard-write"] });

const EXERCISE = "title Mine\nprocesses p q\nsend p fifo m\ngoal q: m\ngoal p:\nallow settle\n";

/** @param {Page} page */
function clipboard(page) {
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a teacher writes an exercise, a student hands it in, and evs marks it", async ({ page }, testInfo) => {
  await visit(page);
  const script = await editor(page);
  await script.fill(`${EXERCISE}solution\nsettle\n`);
  await expect(panel(page, "Script")).toContainText("The solution does not win. Line 5");
  await script.fill(EXERCISE);
  await expect(panel(page, "Script")).not.toContainText("does not win");
  await page.getByRole("slider", { name: "Position" }).fill("1");
  await takeSteps(page, "q receives m", "q delivers m");
  await expect(button(player(page), "Hand in")).toHaveCount(0);
  await press(page, "Keep as the solution");
  await expect(script).toHaveValue(`${EXERCISE}\nsolution\nreceive q m\ndeliver q m\n`);
  const teachers = testInfo.outputPath("teacher.evs");
  await writeFile(teachers, await script.inputValue());
  await button(page, "Copy student link").click();
  await expect(notice(page)).toContainText("The student link is copied.");
  const link = await clipboard(page);
  expect(inflateRawSync(Buffer.from(link.split("&s=")[1], "base64url")).toString()).toBe(EXERCISE);

  await visit(page, link);
  await expectGoals(page, [false, true]);
  await expect(button(player(page), "Show a solution")).toHaveCount(0);
  await takeSteps(page, "p receives", "q receives m", "q delivers m");
  await press(page, "Hand in");
  const status = notice(page);
  await button(page, "Copy answer link").click();
  await expect(status).toContainText("Write your name first");
  await page.getByLabel("Your name").pressSequentially("=Student One");
  await page.getByLabel("A note to your teacher").fill("p only holds m.\nsolution");
  await button(page, "Copy answer link").click();
  await expect(status).toContainText("Copied.");
  await expectAccessible(page);
  const won = await clipboard(page);

  await page.keyboard.press("Escape");
  await next(page, "Settle").click();
  await press(page, "Hand in");
  await expect(page.getByRole("dialog")).toContainText("This run does not win.");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save answer file").click()]);
  expect(download.suggestedFilename()).toBe("mine.studentone.evs");

  const { answers } = JSON.parse(evs(["mark", "--json", teachers, won, await download.path()]));
  expect(answers).toMatchObject([
    { student: "=Student One", won: true, goals: [true, true], notes: ["p only holds m.", "solution"] },
    { student: "=Student One", won: false, goals: [true, false] },
  ]);
  await visit(page, won);
  await expect(player(page)).toContainText("Answer by =Student One");
  await expect(player(page)).toContainText("You won!");
});
