import { notice } from "./support/controls.js";
import { addressCatchesUp, playFrom, state } from "./support/interface.js";
import { button, expect, expectAccessible, link, logs, open, panel, test, visit } from "./support/lab.js";

const MINE = "title Mine\nprocesses p q\nsend p fifo m\n";
const THEIRS = "title Theirs\nprocesses a b\n";

/** Leaves two branches: in the first m is delivered, and in the second, the current one, q fails. */
async function workOnTwoBranches(page) {
  await open(page, MINE);
  await button(page, "Settle").click();
  await playFrom(page, 1, "fail q", "receive p m");
  await addressCatchesUp(page);
}

async function expectBothBranches(page) {
  await expect(button(page, "branch 2 of 2")).toBeVisible();
  expect(await state(page)).toMatchObject({ script: `${MINE}fail q\nreceive p m\n`, position: 3 });
  await button(page, "branch 2 of 2").click();
  await page.getByRole("menuitemradio", { name: "Branch 1" }).click();
  await expect.poll(() => logs(page)).toEqual({ p: "m", q: "m" });
}

async function openRecent(page, title) {
  await button(page, "Recent").click();
  await page.getByRole("dialog").getByRole("button", { name: title }).click();
}

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

test("work survives a reload, with its branches", async ({ page }) => {
  await workOnTwoBranches(page);
  await page.reload();
  await expect(button(page, "Return to branch 1")).toBeVisible();
  await expectBothBranches(page);
});

test("work survives a reload during which the address catches up", async ({ page }) => {
  await workOnTwoBranches(page);
  await page.route((url) => url.pathname.endsWith("/"), async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await route.continue();
  });
  await page.keyboard.press("Home");
  await page.reload();
  await expect(button(page, "branch 2 of 2")).toBeVisible();
  await page.waitForFunction(() => window.evsLab);
  expect(await state(page)).toMatchObject({ script: `${MINE}fail q\nreceive p m\n`, position: 0 });
});

test("a link that follows work in the same tab reloads as that link", async ({ page }) => {
  await workOnTwoBranches(page);
  await open(page, THEIRS);
  await page.reload();
  await expect.poll(() => logs(page)).toEqual({ a: "", b: "" });
});

test("text that does not play survives a reload, beside the last good run", async ({ page }) => {
  await open(page, MINE);
  await button(page, "Script").click();
  const editor = panel(page, "Script").getByRole("textbox");
  await editor.fill(`${MINE}\tsetle\n\nend\n`);
  await expect(panel(page, "Script")).toContainText("Did you mean");
  await page.reload();
  await expect(editor).toHaveValue(`${MINE}\tsetle\n\nend\n`);
  expect((await state(page)).script).toBe(MINE);
});

test("the bare address goes on with the latest work, and offers a fresh start", async ({ page }) => {
  await workOnTwoBranches(page);
  await visit(page);
  await expect(button(page, "branch 2 of 2")).toBeVisible();
  await button(notice(page), "Start afresh").click();
  await expect(page.locator(".scenario-title")).toHaveText("A safe message meets a partition");
  await openRecent(page, "Mine");
  await expectBothBranches(page);
});

test("a link opened in the same tab leaves the work one Back away", async ({ page }) => {
  await workOnTwoBranches(page);
  await page.goto(link(THEIRS));
  await expect.poll(() => logs(page)).toEqual({ a: "", b: "" });
  await expect(notice(page)).toContainText("kept under Recent");
  await addressCatchesUp(page);
  await page.goBack();
  await expectBothBranches(page);
});

test("the link that work began from opens afresh, and both runs are kept", async ({ page }) => {
  await workOnTwoBranches(page);
  await open(page, MINE);
  expect((await state(page)).script).toBe(MINE);
  await playFrom(page, 1, "fail p");
  await button(page, "Recent").click();
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toHaveText([/^Mine1 branch, at step 2/, /^Mine2 branches, at step 3/]);
  await expectAccessible(page);

  page.once("dialog", (question) => question.accept());
  await button(rows.first(), "Delete").click();
  await expect(rows).toHaveCount(1);
  await rows.getByRole("button", { name: "Mine" }).click();
  await expectBothBranches(page);
  expect(Object.keys(await stored(page))).toHaveLength(1);
});

test("two tabs on the same work do not write over each other", async ({ page, context }) => {
  await workOnTwoBranches(page);
  await page.reload();
  const other = await context.newPage();
  await visit(other);
  await playFrom(other, 3, "recover q");
  await addressCatchesUp(other);
  await other.reload();
  await playFrom(page, 3, "deliver p m");
  await addressCatchesUp(page);
  await expect.poll(async () => Object.keys(await stored(page))).toHaveLength(2);
  await Promise.all([page.reload(), other.reload()]);
  expect((await state(page)).script).toMatch(/deliver p m\n$/);
  expect((await state(other)).script).toMatch(/recover q\n$/);
});

test("merely stepping through a link saves nothing", async ({ page }) => {
  await open(page, MINE, 0);
  await button(page, "Step").click();
  await expect(page).toHaveURL(/at=1/);
  await page.reload();
  expect((await state(page)).position).toBe(1);
  expect(await stored(page)).toEqual({});
});

function fillStorage() {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
    } catch {
      // Less may still fit.
    }
  }
}

function blockStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied", "SecurityError");
    },
  });
}

for (const [fault, cause, words] of [
  ["full", fillStorage, "storage is full"],
  ["blocked", blockStorage, "blocks storage"],
]) {
  test(`${fault} storage gets a notice, and work lasts for the visit`, async ({ page }) => {
    await page.addInitScript(cause);
    await workOnTwoBranches(page);
    await expect(notice(page)).toContainText(words);
    await page.goto(link(THEIRS));
    await expect.poll(() => logs(page)).toEqual({ a: "", b: "" });
    await openRecent(page, "Mine");
    await expectBothBranches(page);
  });
}

const WHOLE = "version 1\ntime 1\ncurrent 0\nposition 0\ntitle \nbranch processes p q\n\tfail p\nend\n";

for (const [fault, record] of [
  ["is not a record", '{"branches":[]}'],
  ["is cut short", WHOLE.replace("\tfail p\nend\n", "")],
  ["names a branch that it lacks", WHOLE.replace("current 0", "current 1")],
  ["does not play", WHOLE.replace("fail p", "recover p")],
]) {
  test(`saved work that ${fault} gets a notice, and stays until it is discarded`, async ({ page }) => {
    await visit(page);
    await page.evaluate((text) => localStorage.setItem("evs-lab.work.1", text), record);
    await visit(page);
    await expect(notice(page)).toContainText("Your saved work is damaged");
    await playFrom(page, 0, "fail r");
    await expect.poll(async () => Object.keys(await stored(page))).toHaveLength(2);
    expect((await stored(page))["evs-lab.work.1"]).toBe(record);
    await button(notice(page), "Discard it").click();
    await expect(notice(page)).toHaveCount(0);
    expect(Object.keys(await stored(page))).not.toContain("evs-lab.work.1");
  });
}

test("work saved by a newer version is left as it is", async ({ page }) => {
  await visit(page);
  await page.evaluate(() => localStorage.setItem("evs-lab.work.1", "version 2\nanything"));
  await visit(page);
  await expect(notice(page)).toContainText("newer version");
  await playFrom(page, 0, "fail r");
  await expect.poll(async () => Object.values(await stored(page))).toHaveLength(2);
  expect((await stored(page))["evs-lab.work.1"]).toBe("version 2\nanything");
});
