// Reads and drives the page through its JavaScript interface, where the controls are not under test.

import { inflateRawSync } from "node:zlib";

import { expect } from "./lab.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @param {Page} page */
export async function state(page) {
  await page.waitForFunction(() => window.evsLab);
  return page.evaluate(() => window.evsLab.state());
}

/**
 * Plays lines from `position`, which starts a branch if that is in the past.
 * @param {Page} page
 * @param {number} position
 * @param {string[]} lines
 */
export async function playFrom(page, position, ...lines) {
  await page.waitForFunction(() => window.evsLab);
  await page.evaluate((at) => window.evsLab.seek(at), position);
  for (const line of lines) await page.evaluate((text) => window.evsLab.take(text), line);
}

/**
 * Waits until the address holds the changed run, by when the work has been saved too.
 * @param {Page} page
 */
export async function addressCatchesUp(page) {
  await expect(async () => {
    const { script, position } = await state(page);
    const keys = new URLSearchParams(new URL(page.url()).hash.slice(1));
    const text = inflateRawSync(Buffer.from(keys.get("s") ?? "", "base64url")).toString();
    // The address has every branch, and the interface only the one on show.
    expect(text.split("\n")).toEqual(expect.arrayContaining(script.split("\n")));
    expect(Number(keys.get("at"))).toBe(position);
  }).toPass({ timeout: 20_000 });
}
