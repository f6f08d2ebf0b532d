// The Process, Next steps and Transport panels.

import { action, chip, editor, expectAt, expectLogs, fire, notice, OPENING, transport } from "./support/controls.js";
import { button, expect, open, panel, test } from "./support/lab.js";

test("a disabled control keeps the focus, says why, and plays nothing", async ({ page }) => {
  await open(page, "processes p q\nsend p safe m");
  for (const [control, why] of [
    [action(page, "RECOVER"), /p .*operational/],
    [action(page, "EVS-START"), /own message m/],
    [action(page, "EVS-START′"), /propos/],
    [action(page, "Time out"), /strict/],
    [transport(page, "Reconfigure"), /No operational process has cause/],
  ]) {
    await expect(control).toHaveAttribute("aria-disabled", "true");
    await expect(control).toHaveAccessibleDescription(why);
    await control.press("Enter");
    await expect(notice(page)).toContainText(why);
    await expect(control).toBeFocused();
  }
  await expectAt(page, 1, 1);
});

test("the Process panel gives a reason for a held message, and marks what a step changed", async ({ page }) => {
  const process = panel(page, "Process");
  await open(page, "processes p q r\nsend p safe m\nsettle at q r\nreceive p m\nack p m\nreceive q ack p m");
  await chip(page, "q").click();
  await expect(process.locator(".changed")).toHaveText(/^Acks of m\s*\{p,q,r\} \(was \{q,r\}\)$/);
  await expect(process.locator(".held-reasons")).toHaveText("m: ready to deliver");
  await transport(page, "Back").click();
  await expect(process.locator(".changed")).toHaveCount(0);
  await expect(process.locator(".held-reasons")).toHaveText("m: p’s ack has not arrived");
});

test("the Process panel follows whoever moves, until one is chosen, through each stage", async ({ page }) => {
  await open(page, "processes p q\nevs-start q\nevs-join p\nsettle", 0);
  await transport(page, "Step").click();
  await expect(chip(page, "q")).toHaveAttribute("aria-pressed", "true");
  await chip(page, "q").click();
  const stages = new Set();
  for (let position = 2; position <= 12; position += 1) {
    await page.keyboard.press("ArrowRight");
    await expectAt(page, position);
    await expect(chip(page, "q")).toHaveAttribute("aria-pressed", "true");
    stages.add(await page.locator(".stages [aria-current]").innerText());
  }
  expect([...stages]).toEqual(["gather", "exchange", "old", "transitional", "new"]);
});

test("SEND takes a mode and a label, and a start can abort or time out", async ({ page }) => {
  const process = panel(page, "Process");
  await open(page, "processes p q\nrules strict\n");
  await process.getByRole("combobox", { name: "Mode" }).selectOption("causal");
  await process.getByRole("textbox", { name: "Label" }).fill("q");
  await action(page, "SEND").click();
  await expect(notice(page)).toContainText("“q”");
  await process.getByRole("textbox", { name: "Label" }).fill("hello");
  await process.getByRole("textbox", { name: "Label" }).press("Enter");
  await action(page, "SEND").click();
  await process.getByRole("checkbox", { name: "abort" }).check();
  await fire(page, "EVS-START", "q");
  await button(process, "Time q out").click();
  await expect(await editor(page)).toHaveValue(/strict\nsend p causal hello\nsend p causal a\nevs-start q abort\nevs-timeout q\n$/);
});

test("many steps are grouped, and a hovered one shows where it would act", async ({ page }) => {
  const steps = panel(page, "Next steps");
  await open(page, "processes p q r s\nsend p fifo a\nsend q fifo b");
  await button(steps, "Receive (8)").click();
  await button(steps, "r receives b").hover();
  await expect(page.locator(".network .packet.hovered")).toHaveCount(1);
  await button(steps, "r receives b").click();
  await button(steps, "Receive all").click();
  await expect(button(steps, "Deliver (8)")).toBeVisible();
  await transport(page, "Back").click();
  await expectAt(page, 3, 10);
});

test("past the script's end, Step takes what Settle would and writes it down", async ({ page }) => {
  await open(page, "processes p\nsend p fifo a\n");
  await transport(page, "Step").click();
  await transport(page, "Step").click();
  await expectLogs(page, { p: "a" });
  await expect(transport(page, "Step")).toHaveAccessibleDescription(/no step is enabled/);
  await expect(await editor(page)).toHaveValue("processes p\nsend p fifo a\nreceive p a\ndeliver p a\n");
});

test("the slider and a clicker's keys move through the run", async ({ page }) => {
  await open(page, OPENING, 1);
  await page.keyboard.press("PageDown");
  await expect(panel(page, "Narration")).toContainText("p has every ack and has delivered m");
  await page.keyboard.press("PageDown");
  await expect(panel(page, "Narration")).toContainText("The network has split");
  await page.keyboard.press("PageUp");
  await expectAt(page, 15);
  await page.getByRole("slider", { name: "Position" }).click();
  await expectAt(page, 21, 42);
  await transport(page, "To the start").click();
  await expectAt(page, 0);
});

test("the Process panel follows whoever moves, but stays while the slider moves", async ({ page }) => {
  await open(page, "processes p q r\nsend p fifo a\nreceive q a\nreceive r a\nfail p", 1);
  const heading = panel(page, "Process").getByRole("heading");
  await page.keyboard.press("ArrowRight");
  await expect(heading).toHaveText("Process q");
  await page.getByRole("slider", { name: "Position" }).fill("3");
  await expectAt(page, 3, 4);
  await expect(heading).toHaveText("Process q");
  await transport(page, "Back").click();
  await transport(page, "Step").click();
  await expect(heading).toHaveText("Process r");
});

test("playback keeps to its speed, and stops on Space", async ({ page }) => {
  await page.clock.install();
  await open(page, "processes p q r\nfail p\nfail q\nfail r\nrecover p\nrecover q\nrecover r", 0);
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.keyboard.press("Space");
  await expectAt(page, 1);
  await page.clock.runFor(1400);
  await expectAt(page, 1);
  await page.clock.runFor(200);
  await expectAt(page, 2);
  await page.keyboard.press("Space");
  await expect(transport(page, "Play")).toBeVisible();
  await page.clock.runFor(5000);
  await expectAt(page, 2);
});

test("the focus stays in Next steps when the step that had it is taken", async ({ page }) => {
  const steps = panel(page, "Next steps");
  await open(page, "processes p q\nsend p fifo a");
  await page.keyboard.press("Tab");
  await button(steps, "q receives a").focus();
  for (let position = 2; position <= 5; position += 1) {
    await page.keyboard.press("Enter");
    await expectAt(page, position);
    await expect(steps.locator(":focus")).toHaveCount(1);
  }
  await expectLogs(page, { p: "a", q: "a" });
});
