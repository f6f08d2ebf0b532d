// The page without a mouse, for a screen reader, in the dark, and without motion.

import { action, choose, details, expectAt, expectLogs, next, OPENING, transport } from "./support/controls.js";
import { button, expect, expectAccessible, open, test, visit } from "./support/lab.js";

const TROUBLED = "processes p q r\nrules amir\nsend p agreed a\nsettle\nsend q safe b\nsettle at q\nfail r\nevs-start p\n";
const BROKEN = "processes p q\nsend p fifo a\nsend p fifo b\nreceive q b\ndeliver q b";

/** Presses Tab, or Shift+Tab if the control is behind, until it has the focus. */
async function tabTo(page, control) {
  const keyToward = (element) => {
    const place = document.activeElement.compareDocumentPosition(element);
    return place && (place & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab");
  };
  const element = await control.elementHandle();
  for (let presses = 0, key; presses < 80 && (key = await element.evaluate(keyToward)); presses += 1) {
    await page.keyboard.press(key);
  }
  await expect(control).toBeFocused();
}

test("a partition and a configuration change, by keyboard alone", async ({ page }) => {
  const press = async (control, key) => {
    await tabTo(page, control);
    await page.keyboard.press(key);
  };
  await open(page, "processes p q");
  await page.keyboard.press("2");
  await press(action(page, "CHANGE"), "Enter");
  await press(page.getByRole("checkbox", { name: "p" }), "Space");
  await press(button(page, /^CHANGE to \{q\}/), "Enter");
  await press(action(page, "EVS-START"), "Space");
  await press(button(page, /^EVS-START \{q\}/), "Enter");
  await expect(page.locator('[aria-live="polite"] .sentence')).toContainText("q starts a change");
  await page.keyboard.press("r");
  await press(next(page, "1 more"), "Enter");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expectAt(page, 5);
  await press(next(page, "Settle"), "Enter");
  await expectLogs(page, { p: "T{p} R{p}", q: "T{q} R{q}" });
  // Settle has gone, and its focus has not.
  await expect(next(page, "Details")).toBeFocused();
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page);
    await action(page, "SEND").click();
    await expectAccessible(page);
    await page.evaluate(([text]) => window.evsLab.load(text, 34), [OPENING]);
    await details(page, "Process");
    await next(page, /more$/).click();
    await expectAccessible(page);
    await page.evaluate((text) => window.evsLab.load(text, Infinity), TROUBLED);
    await details(page, "Orders");
    await action(page, "RECOVER").press("Enter");
    await expectAccessible(page);
    await details(page, "Specification");
    await page.keyboard.press("2");
    await action(page, "EVS-START").click();
    await expectAccessible(page);
    await page.evaluate((text) => window.evsLab.load(text, Infinity), BROKEN);
    await details(page, "Guarantees");
    await button(page, "More").click();
    await expectAccessible(page);
    await button(page, "New").click();
    await expectAccessible(page);
  });
}

test("the colours follow the system, unless others are chosen, which are remembered", async ({ page }) => {
  const isDark = () => page.evaluate(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128);
  await visit(page);
  expect(await isDark()).toBe(false);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await isDark()).toBe(true);
  await choose(page, "More", "Help");
  await expectAccessible(page);
  await button(page, "light").click();
  await visit(page);
  await expect.poll(isDark).toBe(false);
});

test("with reduced motion, nothing on the page is animated", async ({ page }) => {
  const animated = () =>
    [...document.querySelectorAll(".lab *")].filter((element) => {
      const { animationName, transitionDuration } = getComputedStyle(element);
      return animationName !== "none" || transitionDuration !== "0s";
    }).length;
  await open(page, OPENING, 0);
  await transport(page, "Step").click();
  await action(page, "RECOVER").press("Enter");
  expect(await page.evaluate(animated)).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await page.evaluate(animated)).toBe(0);
});
