import { expect, panel, test, visit } from "./support/lab.js";

/**
 * Runs in the page. Swaps all prose for `<font>` elements, now and at each `translateNow()`. The words stay, to be compared.
 * @param {"browser" | "script"} kind A browser's translator also merges neighbouring text nodes.
 */
function translate(kind) {
  const swap = (text) => {
    const [outer, inner] = [document.createElement("font"), document.createElement("font")];
    inner.textContent = text.data;
    outer.append(inner);
    if (kind === "browser") return text.replaceWith(outer);
    text.parentNode.insertBefore(outer, text);
    text.parentNode.removeChild(text);
  };
  const isProse = (text) => text.data.trim() && !text.parentElement.closest('font, textarea, [translate="no"]');
  const proseIn = (root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) found.push(walker.currentNode);
    return found.filter(isProse);
  };
  const merge = (text) => {
    while (text.isConnected && text.nextSibling instanceof Text) {
      text.appendData(text.nextSibling.data);
      text.nextSibling.remove();
    }
  };
  window.translateNow = () => {
    if (kind === "browser") proseIn(document.body).forEach(merge);
    proseIn(document.body).forEach(swap);
  };
  window.translateNow();
}

const words = (page) => page.locator(".lab").evaluate((lab) => lab.textContent.split(" "));

const MOVES = [
  (page) => page.evaluate(() => window.evsLab.seek(0)),
  ...Array(3).fill((page) => page.keyboard.press("ArrowRight")),
  ...[30, 12, Infinity, 22].map((to) => (page) => page.evaluate((at) => window.evsLab.seek(at), to)),
  (page) => page.evaluate(() => window.evsLab.take("change r {r}")),
  async (page) => {
    await page.evaluate(() => (location.hash = "lesson=safe"));
    await expect(page).toHaveTitle(/safe/i);
    await expect(panel(page, "Lesson")).toBeVisible();
  },
  ...Array(3).fill((page) => page.keyboard.press("ArrowRight")),
  (page) => page.evaluate(() => window.evsLab.load("processes a b\nsend a agreed x\nsettle", Infinity)),
];

for (const kind of ["browser", "script"]) {
  test(`under a ${kind}'s translator, the page says what it says without one`, async ({ page, browser }) => {
    const plain = await browser.newPage();
    for (const each of [page, plain]) {
      await each.emulateMedia({ reducedMotion: "reduce" });
      await visit(each, "./#example=opening");
    }
    await page.evaluate(translate, kind);
    const seen = new Set();
    for (const move of MOVES) {
      expect(await page.locator("font").count()).toBeGreaterThan(10);
      await Promise.all([move(page), move(plain)]);
      await expect(async () => expect(await words(page)).toEqual(await words(plain))).toPass({ timeout: 20_000 });
      seen.add(String(await words(page)));
      await page.evaluate(() => window.translateNow());
    }
    expect(seen.size).toBeGreaterThan(MOVES.length / 2);
    await plain.close();
  });
}
