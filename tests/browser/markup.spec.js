import { choose, details, editor } from "./support/controls.js";
import { playFrom } from "./support/interface.js";
import { button, expect, open, test, visit } from "./support/lab.js";

/** Text that would add an element, or run, wherever it was taken for HTML, XML or a template. */
const markup = (name) =>
  `${name} "'></title></textarea><img id=injected src=x onerror=ran=1> <script>ran=1</script> &amp; ]]> {p} <!--`;
const [TITLE, NOTE, ASK, RIGHT, WRONG, BECAUSE] = ["Title", "Note", "Ask", "Right", "Wrong", "Because"].map(markup);

const SCENARIO = `title ${TITLE}\nprocesses p q\nsend p fifo m\nnote ${NOTE}\n`;
const LESSON = `${SCENARIO}ask ${ASK}\nright ${RIGHT}\nwrong ${WRONG}\nbecause ${BECAUSE}\nsettle\n`;

// The policy would stop an injected script too. These tests are of the defence before it.
test.use({ bypassCSP: true });

async function expectNothingRan(page) {
  await expect(page.locator("#injected, body script, svg script")).toHaveCount(0);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
}

test("a title and a note show as written, wherever the page shows them", async ({ page }) => {
  await open(page, SCENARIO);
  await expect(page.locator(".scenario-title")).toHaveText(TITLE);
  await expect(page).toHaveTitle(`${TITLE} · EVS Lab`);
  await expect(page.locator(".story")).toContainText(NOTE);
  await expect(await editor(page)).toHaveValue(SCENARIO);
  await playFrom(page, 1, "fail p");
  await page.reload();
  await choose(page, "More", "Recent");
  await expect(page.getByRole("dialog")).toContainText(TITLE);
  await expectNothingRan(page);
});

test("a prediction shows as written", async ({ page }) => {
  await open(page, LESSON, 1);
  const lesson = page.getByRole("region", { name: "Lesson" });
  await expect(lesson).toContainText(NOTE);
  await button(lesson, "Next").click();
  for (const text of [ASK, RIGHT, WRONG]) await expect(lesson).toContainText(text);
  await lesson.getByText(WRONG).click();
  await expect(lesson).toContainText(BECAUSE);
  await expectNothingRan(page);
});

test.describe("the Content-Security-Policy", () => {
  test.use({ bypassCSP: false });

  test("refuses inline scripts, and requests to another origin", async ({ page, errors, baseURL }) => {
    await visit(page);
    const elsewhere = baseURL.replace("127.0.0.1", "localhost");
    await page.evaluate((url) => {
      window.refused = [];
      addEventListener("securitypolicyviolation", (event) => window.refused.push(event.effectiveDirective));
      document.head.append(Object.assign(document.createElement("script"), { text: "ran = 1" }));
      document.body.append(Object.assign(new Image(), { src: url }));
      fetch(url).catch(() => {});
    }, elsewhere);
    await expect.poll(() => page.evaluate(() => window.refused.sort())).toEqual(["connect-src", "img-src", "script-src-elem"]);
    await expectNothingRan(page);
    await page.close();
    for (const error of errors.splice(0)) expect(error).toMatch(/Content Security Policy/);
  });
});

test("names keep the order of their sentence, whichever way either runs", async ({ page }) => {
  // In a list of three, only a comma parts the first two.
  const holding = ["אב", "גד", "m"].map((label) => `send p safe ${label}\nreceive p ${label}\n`).join("");
  await open(page, `processes p q\n${holding}note שלום p, q\nfail q`, 6);
  await details(page, "Process");
  const left = async (within, name) => (await within.getByText(name, { exact: true }).boundingBox()).x;
  const [held, note] = [page.locator(".facts > div", { hasText: "Holds" }).locator("dd > span"), page.locator(".note")];
  const [first, second] = await Promise.all([0, 1].map(async (index) => (await held.nth(index).boundingBox()).x));
  await expect(held.first()).toHaveText("אב");
  expect(first).toBeLessThan(second);
  expect(await left(note, "p")).toBeGreaterThan(await left(note, "q"));
});
