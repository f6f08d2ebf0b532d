// Files as people save them, and links as mail and chat pass them on.

import { writeFile } from "node:fs/promises";

import { editor, expectAt, expectLogs, notice, paste } from "./support/controls.js";
import { button, expect, link, open, test, visit } from "./support/lab.js";

const KEPT = "processes p q\nsend p fifo kept\nsettle\n";
const KEPT_LOGS = { p: "kept", q: "kept" };

const scenario = (title) =>
  `title ${title}\nprocesses zoë q\nsend zoë safe m\nsettle\nevs-start zoë\nevs-join q\nsettle\n`;
const LOGS = { zoë: "m T{q,zoë} R{q,zoë}", q: "m T{q,zoë} R{q,zoë}" };

const VARIANTS = {
  Notepad: (text) => `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`,
  Word: (text) => text.replaceAll(" ", "\u00a0").replace("evs-join", "EVS-START’").replace("send", "Send"),
  chat: (text) => text.replaceAll("\n", " \t\n\n\t").replace("safe m", "SAFE m # a comment"),
};

async function pick(page, path) {
  await editor(page);
  await page.getByLabel("Open", { exact: true }).setInputFiles(path);
}

/** Through the browser's own drag handling, which cancels a drop that the page does not ask for. */
async function drop(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 400, data });
  }
}

async function saved(name, content) {
  const path = test.info().outputPath(name);
  await writeFile(path, content);
  return path;
}

async function expectOpened(page, title) {
  await expect(page.locator(".scenario-title")).toHaveText(title);
  await page.getByRole("slider", { name: "Position" }).press("End");
  await expectLogs(page, LOGS);
}

for (const [way, hand] of Object.entries({ picked: pick, dropped: drop })) {
  test(`a file from any editor opens when ${way}, as does one that holds a link`, async ({ page, baseURL }) => {
    await visit(page);
    for (const [name, vary] of Object.entries(VARIANTS)) {
      await hand(page, await saved(`${name}.txt`, vary(scenario(name))));
      await expectOpened(page, name);
    }
    await hand(page, await saved("link.txt", `${new URL(link(scenario("linked")), baseURL)}\r\n`));
    await expectOpened(page, "linked");
  });

  test(`a file that cannot be read says why when ${way}, and the run is kept`, async ({ page }) => {
    await open(page, KEPT);
    for (const [name, content, cause] of [
      ["utf-16.evs", Buffer.from(`\ufeff${scenario("x")}`, "utf16le"), /not UTF-8 text.*Save it as plain text/],
      ["latin-1.evs", Buffer.from(scenario("x"), "latin1"), /not UTF-8 text \(see line 2\)/],
      ["huge.evs", "# ".repeat(3 << 20), /the limit is 2 MiB/],
    ]) {
      await hand(page, await saved(name, content));
      await expect(notice(page)).toContainText(`“${name}” did not open.`);
      await expect(notice(page)).toContainText(cause);
    }
    await expectLogs(page, KEPT_LOGS);
    await expect(await editor(page)).toHaveValue(KEPT);
  });
}

test("text from any editor opens when pasted on the page or over the script", async ({ page }) => {
  await visit(page);
  for (const [name, vary] of Object.entries(VARIANTS)) {
    await paste(page, vary(scenario(name)));
    await expectOpened(page, name);
  }
  await paste(page, "see you at noon");
  await expect(notice(page)).toContainText("neither a link nor a scenario");
  for (const [name, vary] of Object.entries(VARIANTS)) {
    await (await editor(page)).press("ControlOrMeta+a");
    await paste(page, vary(scenario(name)));
    await expectOpened(page, name);
  }
});

const MANGLED = {
  "full-stop": (url) => `${url}.`,
  bracket: (url) => `${url})`,
  encoded: (url) => url.replace(/#.*/, (fragment) => `#${encodeURIComponent(fragment.slice(1))}`),
  entities: (url) => url.replaceAll("&", "&amp;"),
  spaced: (url) => url.replace(/.{20}$/, "%20$&"),
};

test("a mangled link opens from the address bar", async ({ page, baseURL }) => {
  await visit(page, MANGLED.encoded(String(new URL(link(scenario("first"), 3), baseURL))));
  await expectAt(page, 3);
  for (const [name, mangle] of Object.entries(MANGLED)) {
    await page.goto(mangle(String(new URL(link(scenario(name), 4), baseURL))));
    await expect(page.locator(".scenario-title")).toHaveText(name);
    await expectAt(page, 4);
  }
});

test("a link that mail has wrapped opens when pasted, on the page or in the script", async ({ page, baseURL }) => {
  const wrapped = (title) => `<${new URL(link(scenario(title)), baseURL)}>.`.replace(/.{60}/g, "$&\r\n> ");
  await visit(page);
  await paste(page, wrapped("page"));
  await expectOpened(page, "page");
  await (await editor(page)).press("ControlOrMeta+End");
  await paste(page, wrapped("script"));
  await expectOpened(page, "script");
});

test("a link that cannot open says why, and never opens as a shorter run", async ({ page, baseURL }) => {
  const whole = String(new URL(link(scenario("whole"), 9), baseURL));
  await visit(page, whole.slice(0, -1));
  await expect(notice(page)).toContainText("cut off");
  await open(page, KEPT);
  for (const [url, cause] of [
    [whole.slice(0, -30), "cut off"],
    [whole.replace("v=2", "v=3"), "newer version"],
    [whole.replace(/&s=.*/, ""), "cut off"],
    [String(new URL(link("#".repeat(3 << 20)), baseURL)), "the limit is 2 MiB"],
  ]) {
    await paste(page, url);
    await expect(notice(page)).toContainText(cause);
    await button(page, "Dismiss").click();
  }
  await expectLogs(page, KEPT_LOGS);
});
