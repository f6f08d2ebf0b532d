// The controls of the Process, Transport and Script panels, found as a user finds them.

import { readFileSync } from "node:fs";

import { button, expect, logs, panel } from "./lab.js";

/** @typedef {import("@playwright/test").Page} Page */

export const OPENING = readFileSync("www/examples/opening.evs", "utf8");
export const OPENING_LOGS = { p: "m T{p} R{p}", q: "T{q,r} m R{q,r}", r: "T{q,r} m R{q,r}" };

/**
 * An action's button. EVS-START and EVS-START′ have their proposal after their name.
 * @param {Page} page
 * @param {string} name
 */
export function action(page, name) {
  return button(panel(page, "Process").locator(".actions"), new RegExp(`^${name}( \\{.*)?$`));
}

/**
 * @param {Page} page
 * @param {string} process
 */
export function chip(page, process) {
  return button(page.getByRole("group", { name: "Choose a process" }), process);
}

/**
 * The box beside CHANGE that stands for a process.
 * @param {Page} page
 * @param {string} process
 */
export function reaches(page, process) {
  return page.getByRole("group", { name: "Reachable set" }).getByRole("checkbox", { name: process, exact: true });
}

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} process
 */
export async function fire(page, name, process) {
  await chip(page, process).click();
  await action(page, name).click();
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function transport(page, name) {
  return button(panel(page, "Transport"), name);
}

/**
 * A panel's tab, in a narrow window.
 * @param {Page} page
 * @param {string} name
 */
export function tab(page, name) {
  return button(page.getByRole("navigation", { name: "Panels" }), name);
}

/** @param {Page} page */
export async function waitForAnimations(page) {
  await page.evaluate(() => Promise.all(document.getAnimations().map((it) => it.finished)));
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
  if (!(await panel(page, "Script").isVisible())) await button(page, "Script").click();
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
