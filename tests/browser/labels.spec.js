// Screenshots of every case are left in test-results/labels/.

import { tab } from "./support/controls.js";
import { measureLabels } from "./support/figure.js";
import { state } from "./support/interface.js";
import { expect, open, test } from "./support/lab.js";

const WINDOWS = [
  { width: 1366, height: 768 },
  { width: 1920, height: 1080 },
  { width: 390, height: 844 },
];

function acksInFlight(names) {
  const each = (verb) => names.map((name) => `${verb} ${name} m`);
  return [`processes ${names.join(" ")}`, "send p safe m", ...each("receive"), ...each("ack")];
}

/** p has installed its transitional configuration, and the others have yet to. */
function merging(names) {
  const [first, second] = [names.slice(0, names.length / 2), names.slice(names.length / 2)];
  return [
    `processes ${first.join(" ")} | ${second.join(" ")}`,
    "send p safe m",
    `send ${second[0]} agreed n`,
    `partition ${names.join(" ")}`,
    "reconfigure",
    "settle until did evs-install p",
  ];
}

/** Measures both diagrams in each window. */
async function expectLegible(page, count, moment) {
  for (const viewport of WINDOWS) {
    await page.setViewportSize(viewport);
    for (const [name, selector] of Object.entries({ Network: ".panel-body", Timeline: ".timeline-scroller" })) {
      if (viewport.width < 500) await tab(page, name).click();
      const frame = page.locator(`.panel.${name.toLowerCase()} ${selector}`);
      // A new size reaches the drawing in one frame, and what that changes in the next.
      await page.evaluate(async () => {
        for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
      });
      const found = await measureLabels(frame);
      await frame.screenshot({ path: `test-results/labels/${viewport.width}-${count}-${moment}-${name}.png` });
      expect.soft(found.faults, `${name} at ${viewport.width}`).toEqual([]);
      // Each process has at least its name and its configuration.
      expect.soft(found.count, `${name} at ${viewport.width}`).toBeGreaterThanOrEqual(2 * count);
    }
  }
}

test.use({ contextOptions: { reducedMotion: "reduce" } });

for (const count of [2, 3, 5, 8]) {
  const names = [..."pqrstuvw"].slice(0, count);

  test(`no label overlaps or is clipped with the acks of ${count} processes in flight`, async ({ page }) => {
    await open(page, acksInFlight(names).join("\n"));
    const sum = (stacks) => stacks.reduce((total, stack) => total + Number(stack.dataset.packets), 0);
    await expect.poll(() => page.locator("[data-packets]").evaluateAll(sum)).toBe(count * count);
    await expectLegible(page, count, "acks");
  });

  test(`no label overlaps or is clipped while ${count} processes merge`, async ({ page }) => {
    await open(page, merging(names).join("\n"));
    expect((await state(page)).processes.map(({ status }) => status)).toEqual(names.map(() => "changing"));
    await expectLegible(page, count, "merge");
  });
}

test("the measure finds labels that overlap or are clipped", async ({ page }) => {
  const text = (x, words) => `<text x="${x}" y="20">${words}</text>`;
  await page.setContent(`<p><svg width="200">${text(0, "one")}${text(9, "two")}${text(190, "three")}</svg>`);
  const { faults } = await measureLabels(page.locator("p"));
  expect(faults).toEqual(["“two” overlaps “one”", "“three” is clipped"]);
});
