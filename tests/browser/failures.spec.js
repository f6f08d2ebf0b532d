// A crash in each phase of a change, by clicks alone, and the page's advice back to one configuration.

import { action, fire, next, notice, select, take } from "./support/controls.js";
import { button, expect, open, panel, test } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

/** Each phase of p, as the page words it, and the steps that lead there from the one before. */
const PHASES = /** @type {const} */ ([
  ["is gathering", []],
  ["has agreed", ["p, q and r agree"]],
  ["is finishing its old", ["p exchanges"]],
  ["is waiting to install its transitional", ["p closes"]],
  ["is finishing the transitional", ["q exchanges", "r exchanges", "q closes", "r closes", "p installs"]],
  ["is waiting to install the new", ["p delivers m", "p closes"]],
]);

/**
 * Whether all that have not failed are operational, in one configuration of just themselves.
 * @param {Page} page
 */
function isOne(page) {
  return page.evaluate(() => {
    const { processes, configurations } = window.evsLab.state();
    const living = processes.filter(({ status }) => status !== "failed");
    const first = configurations.find(({ number }) => number === living[0].configuration);
    const isIn = living.every((it) => it.status === "operational" && it.configuration === first?.number);
    return isIn && first?.members.length === living.length;
  });
}

/**
 * Presses the first way out if there is one, and otherwise the button that the bar has enabled.
 * @param {Page} page
 */
async function followAdvice(page) {
  const position = page.locator(".transport .position");
  const way = panel(page, "Narration").locator(".advice").getByRole("button");
  const shorthand = next(page, /^(Settle|Reconfigure)$/).and(page.locator(":not([aria-disabled])"));
  for (let clicks = 0; !(await isOne(page)); clicks += 1) {
    expect(clicks).toBeLessThan(6);
    const before = await position.innerText();
    await way.or(shorthand).first().click();
    await expect(position).not.toHaveText(before);
  }
}

for (const [index, [phase]] of PHASES.entries()) {
  test(`FAIL while p ${phase}…, and the advice leads to one configuration`, async ({ page }) => {
    await open(page, "processes p q r\nsend p safe m\nreceive p m\n");
    await fire(page, "EVS-START", "p");
    await fire(page, "EVS-START′", "q");
    await fire(page, "EVS-START′", "r");
    for (const words of PHASES.slice(0, index + 1).flatMap(([, steps]) => steps)) await take(page, words);

    await select(page, "p");
    await action(page, "FAIL").click({ force: true });
    await expect(notice(page)).toContainText(`p ${phase}`);
    await button(notice(page), "Go on under full").click();
    await expect(panel(page, "Narration")).toContainText("p crashes");

    await followAdvice(page);
    const { rules, guarantees } = await page.evaluate(() => window.evsLab.state());
    expect([rules, guarantees.filter(({ holds }) => !holds)]).toEqual(["full", []]);
  });
}
