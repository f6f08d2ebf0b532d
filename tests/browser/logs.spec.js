import { button, expect, logs, open, panel, test } from "./support/lab.js";

const row = (page, name) => page.locator(`[data-log="${name}"]`);

test("a held message says what it waits for, and an entry leads to its step", async ({ page }) => {
  await open(page, "processes p q\nsend p agreed a\nsettle\nsend p safe m\nsettle at q");
  await expect(row(page, "q")).toContainText("held: p has not acked it");
  await row(page, "p").locator('[data-entry="a"]').click();
  await expect.poll(() => logs(page)).toEqual({ p: "a", q: "" });
});

test("an earlier life is struck out, and stale messages are folded", async ({ page }) => {
  const merge = "fail q\nrecover q\npartition p q\nreconfigure\nsettle";
  await open(page, `processes p q\nsend p agreed a\nsettle\n${merge}`);
  expect(await logs(page)).toEqual({ p: "a T{p} R{p,q}", q: "R{q} T{q} R{p,q}" });
  await expect(row(page, "q").locator(".past-life")).toHaveText("a");
  await expect(row(page, "p")).toContainText("came with {p}");
  const explanation = row(page, "q").getByText("never delivered here");
  await row(page, "q").getByText("1 stale").click();
  await expect(explanation).toBeVisible();
});

test("a long log shows its end, and more on request", async ({ page }) => {
  const labels = Array.from({ length: 30 }, (_, index) => `m${index}`);
  await open(page, `processes p\n${labels.map((it) => `send p fifo ${it}\n`).join("")}settle`);
  await expect(row(page, "p").locator('[data-entry="m29"]')).toBeInViewport();
  await button(panel(page, "Logs"), "18 earlier").click();
  await expect.poll(() => logs(page)).toEqual({ p: labels.join(" ") });
});

test("long reasons do not push the latest entries out of sight", async ({ page }) => {
  const delivered = [..."abcdefghijkl"].map((label) => `send p fifo ${label}\nsettle\n`).join("");
  await open(page, `processes p q r s\n${delivered}send p safe x\nsend p safe y\nsend p safe z\nsettle at q`);
  const q = row(page, "q");
  await expect(q.locator('[data-entry="l"]')).toBeInViewport({ ratio: 1 });
  await expect(q.locator(".chip.held").first()).toBeInViewport({ ratio: 1 });
  await expect(q.getByText("and 1 more")).not.toBeInViewport();
});

test("among many processes, the entries that fit are shown, and neighbours share what is the same", async ({ page }) => {
  const labels = Array.from({ length: 11 }, (_, index) => `m${index}`);
  const delivered = labels.map((label) => `send p fifo ${label}\nsettle\n`).join("");
  await open(page, `processes p q r s t\n${delivered}send p safe x\nreceive q x\nreceive r x\nreceive t x`);
  const cell = (name, text) => row(page, name).getByRole("cell").filter({ hasText: text });
  for (const chip of await panel(page, "Logs").locator(".chip").all()) await expect(chip).toBeInViewport({ ratio: 1 });
  await expect(cell("p", "m10")).toHaveAttribute("rowspan", "5");
  await expect(cell("q", "held")).toHaveAttribute("rowspan", "2");
  await expect(cell("t", "held")).not.toHaveAttribute("rowspan");
  await expect(cell("p", "m0")).toHaveCount(0);

  // It leads to the step by which they all have it. Nothing is held there, so every entry fits.
  const whole = labels.join(" ");
  await cell("p", "m10").getByRole("button").click();
  await expect.poll(() => logs(page)).toEqual({ p: whole, q: whole, r: whole, s: whole, t: whole });
  await expect(row(page, "t").locator('[data-entry="m10"]')).toBeInViewport({ ratio: 1 });

  await page.keyboard.press("End");
  await button(panel(page, "Logs"), "Show earlier").click();
  await expect.poll(async () => (await logs(page)).s).toBe(whole);
});

test("eight logs are in sight together at 1366×768", async ({ page }) => {
  const sides = "processes p q r s t u v w\npartition p | q r s | t u v w\nreconfigure\nsettle";
  await open(page, `${sides}\nsend p fifo a\nsettle\nsend q safe b\nsettle at q\nsend t safe c\nreceive w c\nfail v`);
  await expect(row(page, "w")).toContainText("held");
  for (const name of "pqrstuvw") await expect(row(page, name).getByRole("rowheader")).toBeInViewport({ ratio: 1 });
});

test("five people's names leave room for the message and the transitional sets", async ({ page }) => {
  const split = "partition alice bob | carol dave erin\nreconfigure\nsettle";
  await open(page, `processes alice bob carol dave erin\nsend alice safe withdraw\nsettle\n${split}`);
  for (const text of ["withdraw", "came with {alice,bob}", "came with {carol,dave,erin}"]) {
    await expect(panel(page, "Logs").getByText(text)).toBeInViewport({ ratio: 1 });
  }
});

test("among many processes, awaited acks are only listed, until one is lost", async ({ page }) => {
  const script = "processes p q r s t\nsend p safe x\nreceive p x\nreceive q x\nack q x";
  await open(page, script);
  await expect(row(page, "p")).toContainText("held: needs the acks of {p,q,r,s,t}");
  await open(page, `${script}\nchange p {p}\nlose p ack q x`);
  await expect(row(page, "p")).toContainText("q’s ack was lost");
});
