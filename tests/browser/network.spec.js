import { expectAt } from "./support/controls.js";
import { button, expect, expectAccessible, open, panel, test } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @type {(page: Page, name: string) => import("@playwright/test").Locator} */
const node = (page, name) => page.locator(`.network [data-process="${name}"]`);

/** @type {(page: Page) => Promise<number>} */
const motions = (page) => page.locator(".network svg").evaluate((svg) => svg.getAnimations({ subtree: true }).length);

/** @param {import("@playwright/test").Locator} shape */
async function middle(shape) {
  const box = await shape.boundingBox();
  if (!box) throw new Error("The shape is not on show.");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @type {(page: Page, name: string) => Promise<{ x: number, y: number }>} */
async function centre(page, name) {
  await expect.poll(() => motions(page)).toBe(0);
  return middle(node(page, name).locator(".disc"));
}

/** @type {(page: Page, name: string, to: { x: number, y: number }) => Promise<void>} */
async function drag(page, name, to) {
  const from = await centre(page, name);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
}

/** @type {(page: Page, ...lines: string[]) => Promise<void>} */
async function expectPlayed(page, ...lines) {
  const played = async () => (await page.evaluate(() => window.evsLab.state().script)).trim().split("\n").slice(1);
  await expect.poll(played).toEqual(lines);
}

test("a drag splits and merges, and Esc cancels it", async ({ page }) => {
  await open(page, "processes p q r");
  const p = await centre(page, "p");
  await drag(page, "p", { x: p.x, y: p.y - 120 });
  await expect(panel(page, "Network")).toContainText("Cut p off");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await expect(panel(page, "Network")).not.toContainText("Cut p off");
  await expectPlayed(page);

  await drag(page, "p", { x: p.x, y: p.y - 120 });
  await page.mouse.up();
  await expect(page.locator(".network .crack")).toHaveCount(1);
  await drag(page, "p", await centre(page, "r"));
  await page.mouse.up();
  await expectPlayed(page, "partition p | q r", "partition p q r");
});

test("a link is cut by a click between two processes, and mended from the keyboard", async ({ page }) => {
  await open(page, "processes p q r");
  const [p, q] = [await centre(page, "p"), await centre(page, "q")];
  await page.mouse.click((p.x + q.x) / 2, (p.y + q.y) / 2);
  await expectAccessible(page);
  await button(page, "Cut p → q").click();
  await page.keyboard.press("Escape");
  await expect(page.locator(".network-sheet")).toHaveCount(0);

  await node(page, "q").press("Enter");
  await button(page, "Links").press("Enter");
  await button(page, "Mend p → q").press("Enter");
  await page.keyboard.press("Escape");
  await expect(button(page, "Links")).toBeFocused();
  await expectPlayed(page, "change q {q r}", "change q {p q r}");
});

test("a packet sets out from its sender, and nothing moves on a seek or with reduced motion", async ({ page }) => {
  await open(page, "processes p q");
  const sender = await centre(page, "p");
  // Every animation is held at its start, so that the test does not race it.
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (keyframes, timing) {
      const animation = animate.call(this, keyframes, timing);
      animation.pause();
      return animation;
    };
    window.evsLab.take("send p fifo m");
  });
  await expect.poll(() => motions(page)).toBeGreaterThan(0);
  const packets = page.locator(".network .packet .pill");
  await expect(packets).toHaveCount(2);
  for (const packet of await packets.all()) {
    const { x, y } = await middle(packet);
    expect(Math.hypot(x - sender.x, y - sender.y)).toBeLessThan(2);
  }
  const finish = () => page.evaluate(() => document.getAnimations().forEach((it) => it.finish()));
  await finish();

  await button(page, "Packet: q receives m").click();
  await expectPlayed(page, "send p fifo m", "receive q m");
  await expect.poll(() => motions(page)).toBeGreaterThan(0);
  await finish();
  await page.evaluate(() => window.evsLab.seek(1));
  await expect(packets).toHaveCount(2);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.keyboard.press("ArrowRight");
  await expect(packets).toHaveCount(1);
  await expectAt(page, 2, 2);
  expect(await motions(page)).toBe(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test("a finger drags a process", async ({ page, context }) => {
    await open(page, "processes p q r");
    const [p, device] = [await centre(page, "p"), await context.newCDPSession(page)];
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [p] });
    for (const down of [20, 45, 70]) {
      await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: p.x, y: p.y + down }] });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expectPlayed(page, "partition p | q r");
  });
});
