import { readFileSync } from "node:fs";

import { Resvg } from "@resvg/resvg-js";

import { evs } from "./support/command.js";
import { choose, notice } from "./support/controls.js";
import { button, expect, expectAccessible, open, test } from "./support/lab.js";

const example = (name) => readFileSync(`www/examples/${name}.evs`, "utf8");
const OPENING = example("opening");

/** The file that `act` has the page save. */
async function saved(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const bytes = readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

const fromMenu = (page, item) => saved(page, () => choose(page, "Share", item));
const fromDialog = (page, format) => saved(page, () => button(page, `Save ${format}`).click());

/** Opens an SVG file by itself, in a tab of its own. */
async function alone(context, svg) {
  const tab = await context.newPage();
  await tab.goto(`data:image/svg+xml;base64,${Buffer.from(svg).toString("base64")}`);
  await expect(tab.locator("parsererror")).toHaveCount(0);
  return tab;
}

/** The share of two pictures' pixels that differ plainly, among those that are not white in both. */
function difference(page, ...pictures) {
  return page.evaluate(async (files) => {
    const images = await Promise.all(files.map((file) => createImageBitmap(new Blob([Uint8Array.fromBase64(file)]))));
    const { width, height } = images[0];
    const [first, second] = images.map((image) => {
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(image, 0, 0, width, height);
      return context.getImageData(0, 0, width, height).data;
    });
    let [inked, different] = [0, 0];
    for (let pixel = 0; pixel < first.length; pixel += 4) {
      const channels = [pixel, pixel + 1, pixel + 2];
      inked += channels.some((at) => first[at] < 250 || second[at] < 250);
      different += channels.some((at) => Math.abs(first[at] - second[at]) > 64);
    }
    return different / inked;
  }, pictures.map((picture) => picture.toString("base64")));
}

test("each file is, byte for byte, what the command prints", async ({ page }) => {
  await open(page, OPENING, 3);
  const printed = (...flags) => evs(["export", "-", "--format", ...flags], OPENING);
  expect(await fromMenu(page, "Scenario")).toMatchObject({ name: expect.stringMatching(/\.evs$/), text: OPENING });
  expect((await fromMenu(page, "JSON")).text).toBe(printed("json"));
  expect((await fromMenu(page, "ShiViz")).text).toBe(printed("shiviz"));

  await choose(page, "Share", "Picture");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("img", { name: "The picture that will be saved" })).toBeVisible();
  await expectAccessible(page);
  expect((await fromDialog(page, "SVG")).text).toBe(printed("svg"));
  await button(dialog, "Packets").click();
  await dialog.getByLabel("From step").fill("30");
  await dialog.getByLabel("to step").fill("20");
  await expect(dialog).toContainText("Step 30 comes after step 20.");
  await dialog.getByLabel("From step").fill("2");
  await dialog.getByLabel("Title, legend and notes").uncheck();
  expect(await fromDialog(page, "TikZ")).toMatchObject({
    name: expect.stringMatching(/\.packets-2-20\.tex$/),
    text: printed("tikz", "--level", "packets", "--from", "2", "--steps", "20", "--bare"),
  });
  await button(dialog, "Network").click();
  expect((await fromDialog(page, "SVG")).text).toBe(printed("svg", "--network", "--steps", "3", "--bare"));
});

test("an SVG's labels keep their room in another typeface, and its shapes in another renderer", async ({ context }) => {
  const svg = evs(["export", "-", "--format", "svg"], example("moser-1994-figure-6"));
  expect(svg).not.toMatch(/href|url\((?!data:)|@import|var\(|<script|<image|<foreignObject/);
  const widths = (tab) => tab.locator("text").evaluateAll((all) => all.map((text) => text.getBBox().width));
  const tab = await alone(context, svg);
  expect(await tab.evaluate(async () => (await document.fonts.load("12px Inter")).length)).toBe(1);
  const inInter = await widths(tab);

  const wide = await alone(context, svg.replace(/font-family="[^"]*"/, 'font-family="monospace"'));
  const growth = (await widths(wide)).map((width, index) => width - inInter[index]);
  expect(growth.length).toBeGreaterThan(30);
  expect(Math.max(...growth)).toBeLessThan(2);

  const withLetters = await tab.locator("svg").screenshot();
  await tab.locator("text").evaluateAll((all) => all.forEach((text) => text.remove()));
  const outside = new Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render().asPng();
  const blank = await context.newPage();
  expect(await difference(blank, await tab.locator("svg").screenshot(), outside)).toBeLessThan(0.005);
  expect(await difference(blank, withLetters, outside)).toBeGreaterThan(0.01);
});

test("the PNG is the SVG at three times its size, and one that cannot be is refused", async ({ page, context }) => {
  await open(page, OPENING);
  await choose(page, "Share", "Picture");
  const [svg, png] = [await fromDialog(page, "SVG"), await fromDialog(page, "PNG")];
  const [width, height] = [png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)];
  expect(svg.text).toContain(`width="${width / 3}" height="${height / 3}"`);
  const tab = await alone(context, svg.text.replace(/width="\d+" height="\d+"/, `width="${width}" height="${height}"`));
  await tab.setViewportSize({ width, height });
  expect(await difference(page, png.bytes, await tab.screenshot())).toBeLessThan(0.01);

  const sends = Array.from({ length: 700 }, (_, index) => `send p reliable m${index}`);
  await open(page, ["processes p", ...sends].join("\n"), 0);
  await choose(page, "Share", "Picture");
  await button(page, "Save PNG").click();
  await expect(notice(page)).toContainText("too large for a PNG");
});

test("markup stays text in a picture", async ({ context }) => {
  const markup = (place) => `</text></title><script>alert(1)</script><b>${place}</b> &amp; ]]>`;
  const scenario = `title ${markup("t")}\nprocesses p q\nsend p fifo a\nnote ${markup("n")}`;
  const tab = await alone(context, evs(["export", "-", "--format", "svg"], scenario));
  await expect(tab.locator("script, b")).toHaveCount(0);
  for (const place of "tn") await expect(tab.locator("svg")).toContainText(markup(place));
  expect(await tab.title()).toBe(markup("t"));
});
