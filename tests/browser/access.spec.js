// The page without a mouse, on a phone, in the dark, and on a projector.

import { action, chip, expectAt, expectLogs, expectNoPageScroll, OPENING, reaches, tab, transport }
  from "./support/controls.js";
import { button, expect, expectAccessible, open, panel, test, visit } from "./support/lab.js";

const SPLIT_LOGS = { p: "T{p} R{p}", q: "T{q,r} R{q,r}", r: "T{q,r} R{q,r}" };
const BLOCKED = "processes p q r\nsend q safe a\nsettle at q\nfail r\nevs-start p\nnote Now p is stuck.\n";
const CROWDED = `title ${"A long title ".repeat(30)}\nprocesses ${[..."abcdefghijklmnop"].join(" ")}
send a safe m\nsettle at a b c d\nfail p\nevs-start a\nnote ${"A long note. ".repeat(200)}`;

const style = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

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
  await visit(page);
  await press(reaches(page, "q"), "Space");
  await press(reaches(page, "r"), "Space");
  await press(action(page, "CHANGE"), "Enter");
  await press(action(page, "EVS-START"), "Enter");
  await page.keyboard.press("2");
  await press(reaches(page, "p"), "Space");
  await press(action(page, "CHANGE"), "Space");
  await press(action(page, "EVS-START"), "Enter");
  await expect(page.locator('[aria-live="polite"] .sentence')).toContainText("q starts a configuration change");
  await page.keyboard.press("r");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("s");
  await expectLogs(page, SPLIT_LOGS);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test("a partition and a configuration change, by touch", async ({ page }) => {
    await visit(page);
    await tab(page, "Process").tap();
    for (const [process, others] of Object.entries({ p: "qr", q: "p", r: "p" })) {
      await chip(page, process).tap();
      for (const other of others) await reaches(page, other).tap();
      await action(page, "CHANGE").tap();
    }
    await action(page, "EVS-START").tap();
    await button(panel(page, "Narration"), "EVS-START′ q").tap();
    await tab(page, "Network").tap();
    await button(page, "q and r agree on {q,r}").tap();
    await transport(page, "Reconfigure").tap();
    await transport(page, "Settle").tap();
    await tab(page, "Logs").tap();
    await expect(page.locator('[data-log="q"]')).toBeVisible();
    await expectLogs(page, SPLIT_LOGS);
    await expectNoPageScroll(page);
  });

  test("each tab shows its own panel, and the tools unfold", async ({ page }) => {
    await open(page, BLOCKED);
    const names = ["Network", "Timeline", "Logs", "Process", "Guarantees"];
    for (const name of names) {
      await tab(page, name).tap();
      for (const other of names) {
        await expect(page.locator(`.panel.${other.toLowerCase()}`)).toBeVisible({ visible: other === name });
      }
      await expectNoPageScroll(page);
    }
    await button(page, "Tools").tap();
    await expectAccessible(page);
    await button(page, "Script").tap();
    await expect(page.getByRole("textbox", { name: "Scenario" })).toHaveValue(BLOCKED);
    await expectNoPageScroll(page);
    await open(page, CROWDED);
    await expectNoPageScroll(page);
  });
});

test("the page does not scroll at 1366×768, whatever it holds", async ({ page }) => {
  await visit(page);
  await expectNoPageScroll(page);
  await open(page, CROWDED);
  await expectNoPageScroll(page);
  await button(page, "Script").click();
  await expectNoPageScroll(page);
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page);
    await expectAccessible(page);
    await open(page, OPENING, 34);
    await chip(page, "q").click();
    await expectAccessible(page);
    await open(page, BLOCKED);
    await button(page, "Script").click();
    await action(page, "FAIL").press("Enter");
    await transport(page, /^Speed/).click();
    await expectAccessible(page);
    await button(page, "Help").click();
    await expectAccessible(page);
  });
}

test("the colours follow the system, unless others are chosen, which are remembered", async ({ page }) => {
  const isDark = async () => parseInt((await style(page.locator("body"), "backgroundColor")).slice(4)) < 128;
  await visit(page);
  expect(await isDark()).toBe(false);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await isDark()).toBe(true);
  await button(page, "Help").click();
  await button(page, "light").click();
  await visit(page);
  expect(await isDark()).toBe(false);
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

test("presentation mode has large type, and folds the controls away until they are wanted", async ({ page }) => {
  const typeSize = async () => parseFloat(await style(page.locator(".sentence"), "fontSize"));
  await open(page, OPENING, 14);
  const usual = await typeSize();
  await page.keyboard.press("p");
  await expect(panel(page, "Process")).toBeHidden();
  expect(await typeSize()).toBeGreaterThan(1.3 * usual);
  await page.keyboard.press("PageDown");
  await expectAt(page, 15);
  await expect(page.locator('[data-log="r"] th')).toBeInViewport({ ratio: 0.9 });
  await expectNoPageScroll(page);
  await expectAccessible(page);
  await button(page, "Tools").click();
  await expect(action(page, "SEND")).toBeVisible();
  await expectNoPageScroll(page);
  await page.keyboard.press("Escape");
  await expect.poll(typeSize).toBe(usual);
});
