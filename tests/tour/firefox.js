// Drives an installed Firefox.

import { execFileSync } from "node:child_process";

import puppeteer from "puppeteer-core";

/** @type {import("./driver.js").Launch} */
export async function firefox({ width, height }) {
  const path = execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" });
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: path.trim() });
  const page = await browser.newPage();
  await page.setViewport({ width, height });
  return {
    goto: (address) => page.goto(address),
    reload: () => page.reload(),
    evaluate: (script, ...parameters) => page.evaluate(/** @type {any} */ (script), ...parameters),
    async stroke([first, ...rest]) {
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    press: (key) => page.keyboard.press(key),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
