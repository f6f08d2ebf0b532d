// The built-in course as its files state it, and the parts of the lesson player.

import { readFileSync } from "node:fs";

import { editor, take } from "./controls.js";
import { button, expect, panel, visit } from "./lab.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {"lessons" | "examples"} folder */
export function entries(folder) {
  const rows = readFileSync(`www/${folder}/index.tsv`, "utf8").trim().split("\n");
  return rows.map((row) => {
    const [kind, name, title, summary, source = ""] = row.split("\t");
    const lines = readFileSync(`www/${folder}/${name}.evs`, "utf8").split("\n");
    return { kind, name, title, summary, source, lines };
  });
}

/** @param {Page} page */
export function player(page) {
  return panel(page, "Lesson");
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function press(page, name) {
  return button(player(page), name).click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openLesson(page, name) {
  await visit(page, `./#lesson=${name}`);
  await expect(player(page).getByRole("heading")).toHaveText(/\d+ of \d+/);
}

/**
 * Presses a clicker's forward key until a question is shown.
 * @param {Page} page
 */
export async function turnToQuestion(page) {
  await expect(player(page)).toBeVisible();
  while (!(await button(player(page), "Show the answer").isVisible())) {
    await page.keyboard.press("PageDown");
  }
}

/**
 * @param {Page} page
 * @param {string[]} labels
 */
export async function takeSteps(page, ...labels) {
  for (const label of labels) await take(page, label);
}

/**
 * Plays lines through the field that the Script panel has during a lesson.
 * @param {Page} page
 * @param {string[]} lines
 */
export async function typeLines(page, ...lines) {
  await editor(page);
  const field = page.getByRole("textbox", { name: "Line to play" });
  for (const line of lines) {
    await field.fill(line);
    await field.press("Enter");
  }
}

/**
 * @param {Page} page
 * @param {boolean[]} met
 */
export async function expectGoals(page, met) {
  const ticks = player(page).getByRole("list", { name: "Goals" }).getByRole("img");
  const read = () => ticks.evaluateAll((all) => all.map((tick) => tick.ariaLabel === "Met:"));
  await expect.poll(read).toEqual(met);
}
