// The controls around the diagrams, found as a user finds them.

import { readFileSync } from "node:fs";

import { button, expect, logs, panel } from "./lab.js";

/** @typedef {import("@playwright/test").Page} Page */

export const OPENING = readFileSync("www/examples/opening.evs", "utf8");
export const OPENING_LOGS = { p: "m T{p} R{p}", q: "T{q,r} m R{q,r}", r: "T{q,r} m R{q,r}" };

/**
 * A button of the action bar, such as FAIL. SEND, CHANGE and EVS-START open forms.
 * @param {Page} page
 * @param {string} name
 */
export function action(page, name) {
  return button(panel(page, "Actions"), name);
}

/**
 * The button that names the selected process: "Make q".
 * @param {Page} page
 */
export function picker(page) {
  return panel(page, "Actions").locator(".picker > button");
}

/**
 * @param {Page} page
 * @param {string} process
 */
export async function select(page, process) {
  await picker(page).click();
  await page.getByRole("menuitemradio").filter({ has: page.getByText(process, { exact: true }) }).click();
}

/**
 * Makes a process FAIL, RECOVER, EVS-START, EVS-START′ or Time out.
 * @param {Page} page
 * @param {string} name
 * @param {string} process
 */
export async function fire(page, name, process) {
  await select(page, process);
  if (name === "FAIL" || name === "RECOVER") return action(page, name).click();
  await action(page, "EVS-START").click();
  await button(page.getByRole("group", { name: "EVS-START" }), new RegExp(`^${name} `)).click();
}

/**
 * @param {Page} page
 * @param {string} process
 */
export async function send(page, process, mode = "safe", label = "") {
  await select(page, process);
  await action(page, "SEND").click();
  await page.getByRole("textbox", { name: "Label" }).fill(label);
  await button(page.getByRole("group", { name: "SEND" }), new RegExp(`^${mode} `)).click();
}

/**
 * CHANGE, with the ticks of `others` turned over.
 * @param {Page} page
 * @param {string} process
 * @param {string[]} others
 */
export async function toggleReach(page, process, ...others) {
  await select(page, process);
  await action(page, "CHANGE").click();
  for (const name of others) await page.getByRole("checkbox", { name, exact: true }).click();
  await button(page, /^CHANGE to /).click();
}

/**
 * The next step, "3 more", Settle, Reconfigure or Details.
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function next(page, name) {
  return button(panel(page, "Next steps"), name);
}

/**
 * Takes the enabled step whose words begin so, from the bar or from its menu.
 * @param {Page} page
 * @param {string} words
 */
export async function take(page, words) {
  const name = new RegExp(`^${words.replace(/[{}]/g, "\\$&")}`);
  await expect(panel(page, "Next steps").locator(".next-step")).toBeVisible();
  if (await next(page, name).isVisible()) return next(page, name).click();
  await next(page, /^\d+ more$/).click();
  await page.getByRole("menuitem", { name }).click();
}

/**
 * Chooses from a menu of the header.
 * @param {Page} page
 * @param {"Share" | "More"} menu
 * @param {string} item How its name begins.
 */
export async function choose(page, menu, item) {
  await button(page.getByRole("banner"), menu).click();
  await page.getByRole("menuitem", { name: new RegExp(`^${item.replace(/[().]/g, "\\$&")}`) }).click();
}

/**
 * Opens a tab of Details, and gives what it shows.
 * @param {Page} page
 * @param {"Process" | "Orders" | "Guarantees" | "Specification"} name
 */
export async function details(page, name) {
  if (!(await panel(page, "Details").isVisible())) await choose(page, "More", "Details");
  await button(panel(page, "Details"), name).click();
  return panel(page, name);
}

/**
 * @param {Page} page
 * @param {string} rules
 */
export async function switchRules(page, rules) {
  await choose(page, "More", "Rules");
  await page.getByRole("radio", { name: new RegExp(`^${rules} `) }).check();
  await button(page, `Play under ${rules}`).click();
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function transport(page, name) {
  return button(panel(page, "Transport"), name);
}

/** @param {Page} page */
export async function expectNoPageScroll(page) {
  const overflow = () => {
    const root = document.documentElement;
    return [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight];
  };
  await expect.poll(() => page.evaluate(overflow)).toEqual([0, 0]);
  await expect(transport(page, "Step")).toBeInViewport({ ratio: 1 });
}

/** @param {Page} page */
export function notice(page) {
  return page.locator(".notice:visible");
}

/**
 * The Script panel's text area. Opens the panel if it is closed.
 * @param {Page} page
 */
export async function editor(page) {
  if (!(await panel(page, "Script").isVisible())) {
    const inSight = button(page.getByRole("banner"), "Script");
    await ((await inSight.isVisible()) ? inSight.click() : choose(page, "More", "Script"));
  }
  return page.getByRole("textbox", { name: "Scenario" });
}

/**
 * @param {Page} page
 * @param {number} position
 * @param {number} [last]
 */
export async function expectAt(page, position, last) {
  await expect(page.locator(".transport .position")).toHaveText(new RegExp(`^step ${position} of ${last ?? "\\d+"}$`));
}

/**
 * @param {Page} page
 * @param {Record<string, string>} expected
 */
export async function expectLogs(page, expected) {
  await expect.poll(() => logs(page)).toEqual(expected);
}

/**
 * Pastes through the real clipboard, wherever the focus is.
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}
