import { readFileSync } from "node:fs";

import { labels, pointAt } from "./support/figure.js";
import { playFrom } from "./support/interface.js";
import { button, expect, expectAccessible, logs, open, panel, test, visit } from "./support/lab.js";
import { PACES, setPace } from "./support/pace.js";

const example = (name) => readFileSync(`www/examples/${name}.evs`, "utf8");
const OPENING = example("opening");
const TWO_MESSAGES = "processes p q\nsend p agreed a\nsend q agreed b\nsettle";

/** A round of a safe message among eight takes 89 steps. */
function longRun(rounds) {
  const round = (_, index) => `send p safe m${index}\nsettle`;
  return ["processes p q r s t u v w", ...Array.from({ length: rounds }, round)].join("\n");
}

const timeline = (page) => panel(page, "Timeline");
const scroller = (page) => page.locator(".timeline-scroller");
const drawn = (page, selector) => scroller(page).locator(selector);
const words = (page) => labels(scroller(page));
const length = (page) => scroller(page).evaluate((element) => element.scrollWidth);
const scrolled = (page) => scroller(page).evaluate((element) => element.scrollLeft);
const expectStep = (page, step) => expect(page.locator(".position")).toContainText(`step ${step} of`);

test("it draws bands, messages, acks, a partition, the exchange and losses", async ({ page }) => {
  await open(page, OPENING, 22);
  await scroller(page).evaluate((element) => element.scrollTo(0, 0));
  const start = ["p", "q", "r", "R{p,q,r}₁", "m · safe", "m", "partition p | q r", "EVS-START′", "agree", "exchange", "now"];
  await expect.poll(() => words(page)).toEqual(expect.arrayContaining(start));
  for (const sign of ["regular", "message-path", "ack-path", "cut", "in-flight"]) {
    await expect(drawn(page, `.fig-${sign}`).first()).toBeAttached();
  }
  await page.keyboard.press("End");
  await expect.poll(() => words(page)).toEqual(expect.arrayContaining(["T{q,r}₃", "R{q,r}₅", "ack m lost"]));
  await expect(drawn(page, ".fig-hatch").first()).toBeVisible();
  await expect(drawn(page, ".fig-loss")).toHaveAttribute("d", /^(M[^M]+){2}$/);
});

test("a crash ends a band, and recovery begins another", async ({ page }) => {
  await open(page, "processes p q\nfail q\nrecover q");
  await expect.poll(() => words(page)).toEqual(expect.arrayContaining(["FAIL", "RECOVER", "R{q}₂"]));
  await expect(drawn(page, ".fig-failed")).toHaveCount(1);
});

test("pointing at an event names it, and a click goes there, forward or back", async ({ page }) => {
  await open(page, OPENING, 0);
  await pointAt(page, 15);
  await expect(timeline(page)).toContainText("Step 15 · deliver p m");
  await page.mouse.down();
  await page.mouse.up();
  await expect.poll(() => logs(page)).toEqual({ p: "m", q: "", r: "" });
  await expectStep(page, 15);
  await pointAt(page, 1);
  await page.mouse.down();
  await page.mouse.up();
  await expectStep(page, 1);
});

test("the keys choose a lane, go to its events and follow a message", async ({ page }) => {
  await open(page, TWO_MESSAGES, 0);
  await button(timeline(page), "Legend").focus();
  await page.keyboard.press("Tab");
  await expect(timeline(page).getByText("choose a process")).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await expect(panel(page, "Process").getByRole("heading")).toHaveText("Process q");
  for (const [key, step] of [["Shift+ArrowRight", 2], ["Shift+ArrowRight", 4], ["ArrowRight", 5], ["Shift+ArrowLeft", 4]]) {
    await page.keyboard.press(key);
    await expectStep(page, step);
  }
  await page.keyboard.press("Enter");
  await expect(button(timeline(page), /following a/)).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(drawn(page, ".fig-highlighted")).toHaveCount(0);
});

test("a message is followed through every panel, until it is let go", async ({ page }) => {
  await open(page, "processes p q r\nsend p agreed a\nsend q agreed b\nsettle at p q");
  await pointAt(page, 10);
  await page.mouse.down();
  await page.mouse.up();
  await expect(drawn(page, ".fig-chip-label.fig-highlighted")).toHaveText(["b", "b"]);
  await expect(drawn(page, ".fig-chip-label.fig-dim")).toHaveText(["a", "a"]);
  await expect(panel(page, "Logs").locator(".highlighted")).toHaveText(["b", "b"]);
  await expect(panel(page, "Network").locator(".packet.highlighted text")).toHaveText("b");
  await expect(panel(page, "Narration").locator(".highlighted").first()).toHaveText("b");
  await expect(panel(page, "Orders").locator("[aria-pressed=true]").first()).toContainText("b");
  await button(timeline(page), /following b/).click();
  await expect(page.locator(".highlighted, .fig-highlighted")).toHaveCount(0);
  await panel(page, "Logs").locator('[data-entry="a"]').last().click();
  await expect(drawn(page, ".fig-chip-label.fig-highlighted")).toHaveText(["a", "a"]);
});

test("a step under the pointer in Next steps is shown where it would act", async ({ page }) => {
  await open(page, "processes p q\nsend p fifo a");
  await expect(drawn(page, ".fig-next")).toHaveCount(0);
  await button(panel(page, "Next steps"), "q receives a").hover();
  await expect(drawn(page, ".fig-next")).toHaveCount(1);
});

test("acks can be hidden, and quiet stretches folded", async ({ page }) => {
  await open(page, longRun(4), 100);
  const whole = await length(page);
  await timeline(page).getByLabel("acks").uncheck();
  await expect(drawn(page, ".fig-ack, .fig-ack-path")).toHaveCount(0);
  expect(await length(page)).toBeLessThan(whole / 2);
  await timeline(page).getByLabel("acks").check();
  await timeline(page).getByLabel("fold").check();
  await expect.poll(() => words(page)).toEqual(expect.arrayContaining(["80 steps", "m0", "m1", "now"]));
  expect(await length(page)).toBeLessThan(whole / 2);
  await expectStep(page, 100);
});

test("the current step stays in sight when the drawing shrinks, however slow the machine", async ({ page }) => {
  await setPace(page, PACES.crawling);
  await open(page, longRun(4), 100);
  // Yew's pause then outlasts a frame, in which the browser reports its own scrolling.
  await page.evaluate(() => {
    const wait = setTimeout;
    window.setTimeout = (then, delay) => wait(then, delay || 50);
  });
  await timeline(page).getByLabel("acks").uncheck();
  await expect.poll(() => scrolled(page)).toBe(0);
  await expect(drawn(page, ".fig-now-flag")).toBeInViewport();
});

test("it zooms by button, key and wheel, around the current step", async ({ page }) => {
  await open(page, longRun(6), 270);
  const now = async () => Math.round((await drawn(page, ".fig-now-flag").boundingBox()).x);
  const [usual, place] = [await length(page), await now()];
  await button(timeline(page), "Zoom in").click();
  await expect.poll(() => length(page)).toBeGreaterThan(usual);
  expect(await now()).toBe(place);
  await scroller(page).press("-");
  await expect.poll(() => length(page)).toBe(usual);
  await scroller(page).hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 120);
  await page.keyboard.up("Control");
  await expect.poll(() => length(page)).toBeLessThan(usual);
  await button(timeline(page), "Zoom out").click();
  await expect(drawn(page, ".fig-chip-label")).toHaveCount(0);
  await expect(button(timeline(page), "Zoom out")).toBeDisabled();
});

test("it scrolls freely, names the bands there, and returns at the next step", async ({ page }) => {
  await open(page, OPENING, 1);
  await scroller(page).hover();
  await page.mouse.wheel(0, 180);
  await expect.poll(() => scrolled(page)).toBe(180);
  await expect(drawn(page, ".fig-now")).toHaveCount(0);
  await expect(drawn(page, ".fig-aside").getByText("R{p,q,r}₁").first()).toBeInViewport();
  await page.keyboard.press("ArrowRight");
  await expect(drawn(page, ".fig-now-flag")).toBeInViewport();
  await expect.poll(() => scrolled(page)).toBeLessThan(100);
});

test("only the visible part of a long run is in the document", async ({ page }) => {
  await open(page, longRun(58), 2 * 89);
  await expect(drawn(page, ".fig-chip-label").first()).toHaveText("m1");
  const early = await drawn(page, "*").count();
  await playFrom(page, 57 * 89);
  await expect(drawn(page, ".fig-chip-label").first()).toHaveText("m56");
  expect(await drawn(page, "*").count()).toBeLessThan(Math.min(1.1 * early, 250));
});

test("sixteen lanes scroll to the one that acts", async ({ page }) => {
  await open(page, `processes ${[..."abcdefghijklmnop"].join(" ")}\nfail p\nfail a`, 1);
  await expect(drawn(page, ".fig-fail:not(.fig-faint)")).toBeInViewport();
  await expect(drawn(page, ".fig-name.process-0")).not.toBeInViewport();
  await page.keyboard.press("ArrowRight");
  await expect(drawn(page, '[data-step="2"]')).toBeInViewport();
  await expect(drawn(page, ".fig-name.process-0")).toBeInViewport();
});

test("another branch replaces the drawing", async ({ page }) => {
  await open(page, TWO_MESSAGES);
  await playFrom(page, 1, "fail q");
  await expect.poll(() => words(page)).toContain("FAIL");
  expect(await words(page)).not.toContain("b · agreed");
});

test("the evidence of a broken guarantee is marked, and brought into sight", async ({ page }) => {
  const later = Array.from({ length: 20 }, (_, index) => `send p reliable r${index}`);
  await open(page, [example("fifo-gap"), ...later].join("\n"));
  await page.locator('[data-guarantee="fifo"]').click();
  const marked = () => drawn(page, ".fig-evidence").evaluateAll((all) => all.map((it) => it.dataset.step));
  await expect.poll(marked).toEqual(["1", "2", "4"]);
  await expect(drawn(page, ".fig-evidence").last()).toBeInViewport();
  await button(timeline(page), "4").click();
  await expect.poll(() => logs(page)).toEqual({ p: "", q: "b" });
});

test("an open prediction hides what comes after it", async ({ page }) => {
  const question = "processes p q\nsend p fifo a\nask Who delivers?\nright q\nwrong p\n";
  const drawing = async (future) => {
    await open(page, question + future, 1);
    await expect(page.getByText("Who delivers?")).toBeVisible();
    await expect.poll(() => words(page)).toContain("a · fifo");
    return scroller(page).innerHTML();
  };
  expect(await drawing("receive q a\ndeliver q a")).toBe(await drawing("partition p | q\nlose q a\nfail q"));
});

test("the legend explains every sign, and axe finds nothing in light or dark", async ({ page }) => {
  await open(page, OPENING, 30);
  await expect(timeline(page).getByText("transitional", { exact: true })).toBeVisible();
  await button(timeline(page), "Legend").click();
  const legend = page.getByRole("dialog", { name: "Timeline legend" });
  await expect(legend.getByRole("listitem").filter({ hasText: "transitional" }).locator(".fig-hatch")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await expect(button(timeline(page), "Legend")).toBeFocused();
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
});

test("each example has a thumbnail of its own run", async ({ page }) => {
  await visit(page);
  await button(page, "Examples").click();
  await expect(page.locator(".thumbnail").first().locator(".fig-chip")).toHaveCount(3);
  const pictures = await page.locator(".thumbnail").evaluateAll((all) => all.map((it) => it.innerHTML));
  expect(new Set(pictures).size).toBe(readFileSync("www/examples/index.tsv", "utf8").trim().split("\n").length);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test("its tab opens on the current step, and a tap goes to an event", async ({ page }) => {
    await open(page, OPENING);
    await button(page, "Timeline").tap();
    await expect(drawn(page, ".fig-now-flag")).toBeInViewport();
    // Both crosses are one path, and the first is in its upper left corner.
    const box = await drawn(page, ".fig-loss").boundingBox();
    await page.touchscreen.tap(box.x + 5, box.y + 5);
    await expectStep(page, 41);
  });
});
