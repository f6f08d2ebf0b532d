// What stands around the diagrams, by clicks. Its logic is tested in tests/app.

import { action, choose, details, editor, expectAt, expectLogs, fire, next, notice, OPENING, OPENING_LOGS, select, send, switchRules, take, toggleReach, transport }
  from "./support/controls.js";
import { button, expect, expectAccessible, link, open, panel, test, visit } from "./support/lab.js";

test("one button plays the opening in under 40 seconds, and its end leads to a new run", async ({ page }) => {
  await page.clock.install();
  await visit(page);
  await page.clock.pauseAt(Date.now() + 600_000);
  await expect(page.locator(".button.primary")).toHaveText("Watch it happen");
  await button(page, "Watch it happen").click();
  await expect(transport(page, "Pause")).toBeFocused();
  for (let second = 0; second < 40; second += 1) await page.clock.runFor(1000);
  await expectLogs(page, OPENING_LOGS);
  await expect(page.locator(".button.primary")).toHaveText("Start the lessons");

  await button(page, "New run").click();
  await page.getByRole("textbox", { name: "Processes" }).fill("a b");
  await page.getByRole("radio", { name: /^EVS in which / }).check();
  await button(page, "Start").click();
  await expectLogs(page, { a: "", b: "" });
  await expect(button(page, "Rules: full")).toBeVisible();
});

test("a new run holds the second of two FIFO messages, even after a run under spec", async ({ page }) => {
  await open(page, "processes p q\nrules spec\n");
  await button(page, "New").click();
  await expect(page.getByRole("dialog").getByRole("radio")).toHaveCount(3);
  await button(page, "Start").click();
  await send(page, "p", "fifo");
  await send(page, "p", "fifo");
  await take(page, "q receives b");
  await select(page, "q");
  await expect(await details(page, "Process")).toContainText("b: a must be delivered first");
  await expect(await editor(page)).toHaveValue(/^processes p q r\nrules strict\n/);
});

test("a safe message meets a partition, from the action bar", async ({ page }) => {
  await open(page, "processes p q r\n");
  await send(page, "p");
  await take(page, "q receives a");
  await take(page, "p receives its own message a");
  await toggleReach(page, "p", "q", "r");
  await toggleReach(page, "q", "p");
  await toggleReach(page, "r", "p");
  await fire(page, "EVS-START", "q");
  await button(panel(page, "Narration"), "EVS-START′ r").click();
  await next(page, "Settle").click();
  await expectLogs(page, { p: "", q: "T{q,r} a R{q,r}", r: "T{q,r} a R{q,r}" });
  await expect(await editor(page)).toHaveValue(/send p safe a\n[^]*change r \{q r\}\nevs-start q\nevs-join r\nsettle\n$/);
});

test("a form keeps a refused label, and abort holds for one start", async ({ page }) => {
  await open(page, "processes p | q\n");
  const [label, abort] = [page.getByRole("textbox", { name: "Label" }), page.getByRole("checkbox", { name: /^abort/ })];
  await action(page, "EVS-START").click();
  await abort.check();
  await button(page, /^EVS-START \{p\}/).click();
  await select(page, "q");
  await action(page, "EVS-START").click();
  await expect(abort).not.toBeChecked();
  await action(page, "SEND").dblclick();
  await label.fill("a#b");
  await label.press("Enter");
  await expect(page.getByRole("group", { name: "SEND" })).toContainText("“a#b” cannot be a label");
  await label.fill("ab");
  await label.press("Enter");
  await expect(action(page, "SEND")).toBeFocused();
  await action(page, "FAIL").dblclick();
  await expect(notice(page)).toHaveCount(0);
  await expect(await editor(page)).toHaveValue("processes p | q\nevs-start p abort\nsend q safe ab\nfail q\n");
});

test("a disabled control keeps the focus and says why, until another process is selected", async ({ page }) => {
  await open(page, "processes p q\nsend p safe m");
  const start = action(page, "EVS-START");
  await expect(start).toHaveAccessibleDescription(/own message m/);
  await start.press("Enter");
  await expect(notice(page)).toContainText("own message m");
  await expect(start).toBeFocused();
  await page.keyboard.press("2");
  await expect(notice(page)).toHaveCount(0);
  await expectAt(page, 1, 1);
});

test("a breach opens the guarantees, which lead to the strict rules and back", async ({ page }) => {
  await open(page, "processes p q\nrules spec\nsend p fifo a\nsend p fifo b\nreceive q b");
  await expect(button(page, "8 guarantees hold")).toBeVisible();
  await take(page, "q delivers b");
  await expect(button(page, "1 guarantee is broken")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("group", { name: "Evidence", exact: true })).toContainText("q delivered b without having delivered a");
  await expect(page.locator(".timeline .evidence")).toHaveCount(3);
  await button(page, "Try this run under strict").click();
  await expect(notice(page)).toContainText("strict refuses that");
  await expect(page.locator(".timeline .evidence")).toHaveCount(0);
  await switchRules(page, "spec");
  await transport(page, "Step").click();
  await expectLogs(page, { p: "", q: "b" });
});

test("Details follows the run, and has nothing in the page while it is closed", async ({ page }) => {
  await open(page, "processes p q\nsend p safe a\nreceive q a");
  await expect(await details(page, "Specification")).toContainText("received of q");
  await transport(page, "Back").click();
  await expect(panel(page, "Specification")).toContainText("knownmsgs of p");
  await button(await details(page, "Orders"), "a").first().click();
  await expect(page.locator(".sentence .highlighted").first()).toHaveText("a");
  await next(page, "Details").click();
  await expect(page.locator(".drawer, .menu-list, dialog")).toHaveCount(0);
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
  await transport(page, /^Speed/).click();
  await page.getByRole("menuitemradio", { name: "4×" }).click();
  await page.clock.runFor(400);
  await expectAt(page, 3);
  await page.getByRole("slider", { name: "Position" }).press("Space");
  await expect(transport(page, "Play")).toBeVisible();
  await page.clock.runFor(5000);
  await expectAt(page, 3);
});

test("a term opens its definition, which leads to others, and says if it did not load", async ({ page, errors }) => {
  await page.route("**/glossary.tsv", (route) => route.abort(), { times: 1 });
  await open(page, "processes p q\nsend p safe m");
  const [term, wanted] = [panel(page, "Narration").getByRole("link", { name: "safe" }), page.locator(".glossary .wanted")];
  await term.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("The glossary did not load.");
  expect(errors.splice(0)).toEqual([expect.stringContaining("Failed to load resource")]);
  await page.keyboard.press("Escape");
  await expect(term).toBeFocused();
  await term.click();
  await expect(wanted.locator("dt")).toHaveText("Safe");
  await wanted.getByRole("link", { name: /^ack/ }).click();
  await expect(wanted.locator("dt")).toHaveText("Ack");
  await expect(wanted).toBeInViewport();
});

test("the address follows the run, and is written once for a burst of steps", async ({ page }) => {
  await page.clock.install();
  await open(page, OPENING, 0);
  await expect(page).toHaveTitle("A safe message meets a partition · EVS Lab");
  await page.clock.pauseAt(Date.now() + 600_000);
  const addresses = [];
  page.on("framenavigated", (frame) => addresses.push(/at=\d+/.exec(frame.url())?.[0]));
  for (let count = 0; count < 12; count += 1) {
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(100);
  }
  await page.clock.runFor(1000);
  await expect(page).toHaveURL(/#v=2&at=12&s=/);
  expect(addresses).toEqual(["at=12"]);
  await page.reload();
  await expectAt(page, 12, 44);
});

test("Copy link uses the clipboard, or shows the link where it may not", async ({ page }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, OPENING, 7);
  await choose(page, "Share", "Copy link");
  await expect(notice(page)).toContainText("It opens at step 7.");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await choose(page, "Share", "Copy link");
  await expect(page.getByRole("textbox", { name: "Text to copy" })).toBeFocused();
  await expect(page.getByRole("textbox", { name: "Text to copy" })).toHaveValue(copied);
  await visit(page, copied);
  await expectAt(page, 7);
});

test("an embedded run opens with every control in a tab of its own", async ({ page }) => {
  await visit(page, link(OPENING, 7).replace("&s=", "&embed&s="));
  const opening = page.context().waitForEvent("page");
  await transport(page, "Open in EVS Lab").click();
  const full = await opening;
  await expect(panel(full, "Actions")).toBeVisible();
  await expectAt(full, 7, 44);
});

test("? lists the keys, which rest while it is open", async ({ page }) => {
  await open(page, OPENING, 3);
  await transport(page, "Step").focus();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Help" })).toContainText("Play or pause");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Escape");
  await expect(transport(page, "Step")).toBeFocused();
  await expectAt(page, 3);
});

test("a panic shows a message and the script", async ({ page, errors }) => {
  await open(page, "processes p q\n");
  await fire(page, "FAIL", "q");
  await page.evaluate(() => {
    document.createElement = () => {
      delete document.createElement;
      throw new Error("no element for you");
    };
  });
  await button(page, "New").click();
  await expect(page.getByRole("heading", { name: "EVS Lab has stopped" })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Your script" })).toHaveValue("processes p q\nfail q\n");
  await expect(page.locator(".lab")).toHaveCount(0);
  await expectAccessible(page);
  expect(errors.splice(0).join()).toContain("unreachable");
});
