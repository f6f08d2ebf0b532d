import { next, send, take, toggleReach } from "./support/controls.js";
import { button, expect, expectAccessible, logs, panel, test, visit } from "./support/lab.js";

/** @typedef {import("@playwright/test").Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
async function choosePolicy(page, name) {
  await button(page, /^Policy: /).click();
  await page.getByRole("menu").getByText(name, { exact: true }).first().click();
}

test("150 is taken out of 100 under timid, and careful refuses the second withdrawal", async ({ page }) => {
  const [network, timeline] = [panel(page, "Network"), panel(page, "Timeline")];
  await visit(page);
  await expect(button(page, /^Policy: /)).toHaveCount(0);
  await button(page, "New").click();
  await page.getByRole("checkbox", { name: /^With a bank account/ }).check();
  await button(page, "Start").click();
  await choosePolicy(page, "timid");

  await send(page, "p", "safe", "pay");
  for (const other of ["q", "r"]) {
    await take(page, `${other} receives pay`);
    await take(page, `${other} acks pay`);
  }
  for (const step of ["receives its own message", "acks", "receives its own ack", "receives q", "receives r", "delivers"]) {
    await take(page, `p ${step}`);
  }
  await expect(network).toContainText("80 paid out of 100");
  await toggleReach(page, "p", "q", "r");
  await next(page, "Reconfigure").click();
  await next(page, "Settle").click();
  await send(page, "q", "safe", "rent");
  await next(page, "Settle").click();

  await expect(network).toContainText("✗ 150 paid out of 100");
  await expect(timeline).toContainText("✗ 150 paid out of 100");
  await expect(panel(page, "Guarantees")).toContainText("q had delivered pay in T{q,r}, and dropped it.");
  await expect(timeline.locator(".evidence")).toHaveCount(3);
  await expect(timeline.locator(".dropped")).toHaveCount(2);
  await expectAccessible(page);

  const delivered = await logs(page);
  await choosePolicy(page, "careful");
  await expect(timeline).toContainText("✓ 80 paid out of 100");
  await expect(timeline).toContainText("refused 70");
  await expect(timeline.locator(".doubtful")).toHaveCount(2);
  expect(await logs(page)).toEqual(delivered);
  const { account, replicas } = await page.evaluate(() => window.evsLab.state());
  expect([account?.paid, replicas?.[1].refused]).toEqual([80, ["rent"]]);

  await button(page, /^Policy: /).click();
  await page.getByRole("menuitem", { name: "Compare with timid" }).click();
  await expect(timeline.locator(".verdict")).toHaveText(["✓ 80 paid out of 100", "✗ 150 paid out of 100"]);
});
