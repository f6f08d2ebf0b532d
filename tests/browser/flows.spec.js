// What a student does first, by clicks alone.

import { action, chip, editor, expectAt, expectLogs, fire, notice, OPENING_LOGS, reaches, transport } from "./support/controls.js";
import { button, expect, logs, open, panel, test, visit, watchForErrors } from "./support/lab.js";

test.beforeEach(({ page }) => visit(page));

async function toggleReach(page, process, ...others) {
  await chip(page, process).click();
  for (const other of others) await reaches(page, other).click();
  await action(page, "CHANGE").click();
}

const take = (page, label) => button(panel(page, "Next steps"), label).click();

test("the first screen says what EVS is for, and its one button plays the story", async ({ page }) => {
  await expect(panel(page, "Narration")).toContainText("Extended virtual synchrony (EVS) tells every process");
  await expect(page.locator(".button.primary:visible")).toHaveText("Watch a network split");
  await button(page, "Watch a network split").click();
  await expect(panel(page, "Narration")).toContainText("A safe message may be delivered only once");
  await transport(page, /^Speed/).click();
  await page.getByRole("menuitemradio", { name: "16×" }).click();
  await expect(transport(page, "Play")).toBeVisible({ timeout: 90_000 });
  await expectLogs(page, OPENING_LOGS);
});

test("a safe message that meets a partition is delivered in T{q,r}", async ({ page }) => {
  await fire(page, "SEND", "p");
  await take(page, "q receives a");
  await take(page, "p receives its own message a");
  await toggleReach(page, "p", "q", "r");
  await toggleReach(page, "q", "p");
  await toggleReach(page, "r", "p");
  await chip(page, "q").click();
  await button(page, "EVS-START {q,r}").click();
  await fire(page, "EVS-START′", "r");
  await transport(page, "Settle").click();
  await expectLogs(page, { p: "", q: "T{q,r} a R{q,r}", r: "T{q,r} a R{q,r}" });
  await expect(await editor(page)).toHaveValue(/send p safe a\n[^]*change r \{q r\}\nevs-start q\nevs-join r\nsettle\n$/);
});

test("a process fails, recovers and is merged back", async ({ page }) => {
  await fire(page, "FAIL", "r");
  await transport(page, "Reconfigure").click();
  await transport(page, "Settle").click();
  await fire(page, "RECOVER", "r");
  await expectLogs(page, { p: "T{p,q} R{p,q}", q: "T{p,q} R{p,q}", r: "R{r}" });
  await toggleReach(page, "p", "r");
  await toggleReach(page, "q", "r");
  await toggleReach(page, "r", "p", "q");
  await transport(page, "Reconfigure").click();
  await transport(page, "Settle").click();
  const stayed = "T{p,q} R{p,q} T{p,q} R{p,q,r}";
  await expectLogs(page, { p: stayed, q: stayed, r: "R{r} T{r} R{p,q,r}" });
});

test("a start that would block is warned of, says whom it waits for, and has ways out", async ({ page }) => {
  const [process, narration] = [panel(page, "Process"), panel(page, "Narration")];
  await fire(page, "FAIL", "r");
  await chip(page, "p").click();
  await expect(process.locator(".proposal-warning")).toContainText("p would propose {p,q,r}, but r has failed");
  await action(page, "EVS-START").click();
  for (const place of [process, narration]) {
    await expect(place).toContainText("p waits for q and r to propose {p,q,r}: r has failed; q has not started.");
  }
  await button(process, "Back to before p started").click();
  await expectAt(page, 1, 2);
  await action(page, "EVS-START").click();
  for (const way of ["RECOVER r", "EVS-START′ q", "EVS-START′ r"]) await button(narration, way).click();
  await expect(page.locator(".wait")).toHaveCount(0);
  await transport(page, "Settle").click();
  await expectLogs(page, { p: "T{p,q} R{p,q,r}", q: "T{p,q} R{p,q,r}", r: "R{r} T{r} R{p,q,r}" });
});

test("rival proposals after a cut link are explained, and can be taken back whole", async ({ page }) => {
  await open(page, "processes p q r\nchange q {q r}\nreconfigure\nsettle");
  await expect(panel(page, "Narration")).toContainText("let them reach the same processes before they start");
  await transport(page, "Settle").click({ force: true });
  await expect(notice(page)).toContainText("a change is waiting for members");
  await transport(page, "Reconfigure").click({ force: true });
  await expect(notice(page)).toContainText("A change is under way");
  await button(panel(page, "Narration"), /^Back to before/).click();
  await expectAt(page, 1);
});

test("acting in the past starts a branch, and the first is one click away", async ({ page }) => {
  await fire(page, "SEND", "q");
  await transport(page, "Settle").click();
  await expectLogs(page, { p: "a", q: "a", r: "a" });
  await transport(page, "Back").click();
  await expectAt(page, 1);
  await fire(page, "FAIL", "r");
  await transport(page, "Settle").click();
  await expectLogs(page, { p: "", q: "", r: "" });
  await transport(page, "Return to branch 2").click();
  await expectLogs(page, { p: "a", q: "a", r: "a" });

  await transport(page, "branch 2 of 3").click();
  await expect(page.getByRole("menuitemradio", { name: "Branch 3" })).toContainText("parts after step 1, with “fail r”");
  await page.getByRole("menuitemradio", { name: "Branch 1" }).click();
  await expectLogs(page, OPENING_LOGS);
});

test("a copied link opens in a fresh browser at the same step", async ({ page, browser, errors }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await fire(page, "SEND", "r");
  await transport(page, "Settle").click();
  await fire(page, "FAIL", "q");
  await transport(page, "Reconfigure").click();
  await transport(page, "Settle").click();
  await transport(page, "Previous note or configuration event").click();
  await expectLogs(page, { p: "a T{p,r} R{p,r}", q: "a", r: "a T{p,r}" });
  await button(page, "Copy link").click();
  await expect(notice(page)).toContainText("It holds this branch only: the other one is left out.");

  const context = await browser.newContext();
  watchForErrors(context, errors);
  const classmate = await context.newPage();
  await visit(classmate, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(classmate.locator(".position")).toHaveText(await page.locator(".position").innerText());
  await expectLogs(classmate, await logs(page));
  await context.close();
});
