// What must stay in sight in a small window, a frame and on a projector.

import { expectNoPageScroll, notice, OPENING, tab, transport, waitForAnimations } from "./support/controls.js";
import { openLesson, player, turnToQuestion } from "./support/course.js";
import { measureLabels } from "./support/figure.js";
import { button, expect, link, open, panel, test, visit } from "./support/lab.js";

const UPRIGHT = { width: 390, height: 664 };
const SIDEWAYS = { width: 844, height: 390 };

test.use({ contextOptions: { reducedMotion: "reduce" } });

async function expectAllInSight(locator) {
  await expect(locator.first()).toBeVisible();
  for (const each of await locator.all()) await expect(each).toBeInViewport({ ratio: 0.99 });
}

async function expectWholeNetwork(page) {
  await expectAllInSight(page.locator(".network .disc"));
  await expect.poll(async () => (await measureLabels(panel(page, "Network"))).faults).toEqual([]);
}

for (const [width, height] of [[800, 640], [640, 480], [390, 640]]) {
  test(`a frame of ${width}×${height} shows the network and the timeline`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await visit(page, `${link(OPENING, 5)}&embed`);
    await expectWholeNetwork(page);
    await tab(page, "Timeline").click();
    await expectAllInSight(page.locator(".timeline svg text").filter({ hasText: /^[pqr]$/ }));
    await expectNoPageScroll(page);
  });
}

for (const [name, viewport] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
  test.describe(`on a phone held ${name}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test("the sentence, the network, the tabs and Step are in sight together", async ({ page }) => {
      await open(page, "processes p q r\nsend p safe a");
      await expectAllInSight(page.locator(".narration .sentence"));
      await expectWholeNetwork(page);
      await expectAllInSight(tab(page, "Guarantees"));
      await expectNoPageScroll(page);
    });

    test("a question leaves room for the network, and Next steps can be reached", async ({ page }) => {
      await openLesson(page, "partition");
      await turnToQuestion(page);
      await expect(player(page).locator(".choice").first()).toBeInViewport();
      await tab(page, "Network").tap();
      await page.locator(".panel.network").scrollIntoViewIfNeeded();
      await expectWholeNetwork(page);
      await page.locator(".workspace").evaluate((it) => it.scrollTo(0, it.scrollHeight));
      await expectAllInSight(panel(page, "Next steps"));
      await expectAllInSight(tab(page, "Guarantees"));
    });

    test("a notice leaves the tabs free", async ({ page }) => {
      await open(page, "processes p q r");
      await transport(page, "Reconfigure").tap({ force: true });
      await expectAllInSight(notice(page));
      await waitForAnimations(page);
      const [above, below] = [await notice(page).boundingBox(), await tab(page, "Process").boundingBox()];
      expect(above.y + above.height).toBeLessThanOrEqual(below.y);
    });
  });
}

test("a projector of 1280×720 shows every log of a large group", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit(page, "./#example=totem-figure-8");
  await button(page, /^Present/).click();
  await page.keyboard.press("End");
  await expect(page.locator("[data-log]")).toHaveCount(7);
  await expectAllInSight(page.locator("[data-log] th"));
});
