// What must be in sight on a laptop, a phone and a projector, and in a frame.

import { action, choose, details, editor, expectAt, expectLogs, expectNoPageScroll, next, notice, OPENING, toggleReach, transport }
  from "./support/controls.js";
import { button, expect, expectAccessible, link, open, panel, test, visit } from "./support/lab.js";

const CROWDED = `title ${"A long title ".repeat(30)}\nprocesses ${[..."abcdefghijklmnop"].join(" ")}
send a safe x\nsettle at a b c d\nfail p\nevs-start a\nnote ${"A long note. ".repeat(200)}`;

test.use({ contextOptions: { reducedMotion: "reduce" } });

async function expectInSight(...locators) {
  for (const locator of locators) await expect(locator).toBeInViewport({ ratio: 0.99 });
}

/** Fails on any text that is drawn smaller than 12 px, in a diagram or not. */
async function expectLegible(page) {
  const small = await page.evaluate(() => {
    const hasText = (element) => [...element.childNodes].some((node) => node.nodeValue?.trim());
    const size = (element) => parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.()?.a ?? 1);
    const texts = [...document.querySelectorAll(".lab *")].filter((it) => hasText(it) && it.getClientRects().length);
    return texts.length ? texts.filter((it) => size(it) < 11.95).map((it) => it.textContent) : ["no text at all"];
  });
  expect(small).toEqual([]);
}

test("the first screen has at most 25 controls, and the diagrams fill 55% of it", async ({ page }) => {
  await visit(page);
  await expect(page.locator(".timeline svg").first()).toBeVisible();
  const controls = page.locator(":is(button, a, input, select, textarea, [role=button], [role=slider]):visible");
  expect(await controls.count()).toBeLessThanOrEqual(25);
  await expectInSight(button(page, "New"), action(page, "SEND"));
  const boxes = await Promise.all(["Network", "Timeline"].map((name) => panel(page, name).boundingBox()));
  expect(boxes.reduce((area, box) => area + box.width * box.height, 0) / (1366 * 768)).toBeGreaterThanOrEqual(0.55);
  expect(await page.evaluate(async () => (await document.fonts.load("1em Inter")).length)).toBe(1);
});

for (const [width, height] of [[1366, 768], [1024, 700], [390, 664]]) {
  test(`at ${width} px a notice covers nothing, and the diagrams stay where they are`, async ({ page }) => {
    const expectApart = async (others) => {
      const box = await notice(page).boundingBox();
      const overlaps = (it) => it.x < box.x + box.width && box.x < it.x + it.width && it.y < box.y + box.height && box.y < it.y + it.height;
      const boxes = await others.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
      expect(boxes.filter(overlaps)).toEqual([]);
      await expectInSight(notice(page));
    };
    await page.setViewportSize({ width, height });
    await open(page, "processes p q\nsend p safe m");
    const before = await page.locator(".stage").boundingBox();
    await action(page, "EVS-START").press("Enter");
    await expectApart(page.locator(".stage, button:not(.notice *)"));
    expect(await page.locator(".stage").boundingBox()).toEqual(before);
    await expectAccessible(page);
    await button(page, "New").click();
    await expectApart(page.locator(".dialog-head, .dialog-body"));
  });
}

test("a double click does one thing, except on the buttons that move through the run", async ({ page }) => {
  await open(page, "processes p q r");
  await button(page, "Links").click();
  await button(page, "Cut p off").dblclick();
  await expectAt(page, 3, 3);
  await next(page, "Reconfigure").dblclick();
  await expectAt(page, 6, 6);
  await transport(page, "Step").dblclick();
  await expectAt(page, 8, 8);
  await transport(page, "Back").dblclick();
  await expectAt(page, 6, 8);
});

test("through the opening, the diagrams keep their size and no text is under 12 px", async ({ page }) => {
  await visit(page);
  const [first, { length }] = [await page.locator(".stage").boundingBox(), await page.evaluate(() => window.evsLab.state())];
  for (let position = 1; position <= length; position += 1) {
    await page.keyboard.press("ArrowRight");
    await expectAt(page, position);
    expect(await page.locator(".stage").boundingBox(), `step ${position}`).toEqual(first);
    await expectLegible(page);
  }
});

test("the page does not scroll at 1366×625, whatever it holds", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 625 });
  await visit(page);
  await expectNoPageScroll(page);
  await open(page, CROWDED);
  await expect(page.locator(".told .advice")).toBeAttached();
  await expectNoPageScroll(page);
  for (const name of ["Process", "Orders", "Guarantees", "Specification"]) {
    await expect(await details(page, name)).toBeVisible();
    await expectNoPageScroll(page);
    await expectLegible(page);
  }
  await editor(page);
  await page.evaluate(() => window.evsLab.seek(1));
  await next(page, /more$/).click();
  await expectInSight(page.getByRole("menu"));
  await expectNoPageScroll(page);
  await expectLegible(page);
});

for (const [name, viewport] of Object.entries({ upright: { width: 390, height: 664 }, sideways: { width: 844, height: 390 } })) {
  test.describe(`on a phone held ${name}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("the sentence, both diagrams and the actions are in sight together, and menus close", async ({ page }) => {
      await open(page, "processes p q");
      await toggleReach(page, "p", "q");
      await next(page, "Reconfigure").tap();
      await expectInSight(page.locator(".sentence"), panel(page, "Network"), panel(page, "Timeline"));
      await expectInSight(action(page, "EVS-START"), next(page, "Settle"), button(page, "New"));
      await next(page, "Settle").tap();
      await expectLogs(page, { p: "T{p} R{p}", q: "T{q} R{q}" });
      await expectLegible(page);
      await expectNoPageScroll(page);
      await choose(page, "More", "Explore");
      await expect(page.getByRole("menu")).toHaveCount(0);
      await expectInSight(panel(page, "Explore"), panel(page, "Timeline"));
      await button(page, "List the endings").tap();
      await expectInSight(page.locator(".explore-answer .callout").first());
      await open(page, CROWDED);
      await expectNoPageScroll(page);
    });
  });
}

test("a frame has the sentence, the diagrams and the transport, at any size", async ({ page }) => {
  await visit(page, `${link(OPENING, 5)}&embed`);
  await expect(page.locator(".header, .action-bar")).toHaveCount(0);
  for (const [width, height] of [[800, 640], [640, 480], [390, 640]]) {
    await page.setViewportSize({ width, height });
    await expectInSight(page.locator(".sentence"), panel(page, "Network"), panel(page, "Timeline"));
    await expectNoPageScroll(page);
  }
});

test("presentation has large type, and keeps the actions away until they are wanted", async ({ page }) => {
  const typeSize = () => page.locator(".sentence").evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
  await open(page, OPENING, 12);
  const usual = await typeSize();
  await page.keyboard.press("p");
  await expect(panel(page, "Actions")).toHaveCount(0);
  await expect.poll(typeSize).toBeGreaterThan(1.25 * usual);
  await transport(page, "Take over").click();
  await expectInSight(action(page, "SEND"), next(page, "Details"));
  await expectNoPageScroll(page);
  await page.keyboard.press("Escape");
  await expect.poll(typeSize).toBe(usual);
});
