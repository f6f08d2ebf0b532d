import { mkdir, writeFile, copyFile } from "node:fs/promises";

import { choose, expectAt, expectNoPageScroll } from "./support/controls.js";
import { DIST, host } from "./support/host.js";
import { state } from "./support/interface.js";
import { button, expect, expectAccessible, link, logs, open, panel, test } from "./support/lab.js";

const SCENARIO = "processes p q\nsend p fifo m\n";

/** Opens a page of another origin, with that HTML and its own copy of the module. */
async function openCoursePage(page, html) {
  const folder = test.info().outputPath("course");
  await mkdir(folder, { recursive: true });
  await writeFile(`${folder}/index.html`, `<!doctype html><link rel="icon" href="data:,">${html}`);
  await copyFile(`${DIST}/embed/evs-lab.js`, `${folder}/evs-lab.js`);
  const course = await host(folder);
  page.once("close", course.stop);
  await page.goto(course.url);
}

test("the copied snippet shows the diagrams, sentence and transport in another site", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const title = `"><b>Q&amp;A</b>`;
  await open(page, `title ${title}\n${SCENARIO}settle\n`, 3);
  await choose(page, "Share", "Embed in a page");
  await expectAccessible(page);
  await button(page.getByRole("dialog"), "Copy").click();
  await expect(page.locator(".notice")).toContainText("copied");

  await openCoursePage(page, await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.locator("iframe")).toHaveAttribute("title", title);
  await expectAt(page.frameLocator("iframe"), 3, 5);
  const frame = page.frames()[1];
  await expectNoPageScroll(frame);
  for (const name of ["Network", "Timeline"]) await expect(panel(frame, name)).toBeVisible();
  for (const name of ["Next steps", "Actions"]) await expect(panel(frame, name)).toHaveCount(0);
  await expect(button(frame, "Script")).toHaveCount(0);
  await button(frame, "Step").click();
  await expect.poll(() => logs(frame)).toEqual({ p: "m", q: "" });
});

test("a page of another origin loads, lists, takes, seeks and reads", async ({ page, baseURL }) => {
  await openCoursePage(page, `<iframe src="${baseURL}#embed"></iframe>`);
  const seen = await page.evaluate(async (scenario) => {
    const { connect } = await import("./evs-lab.js");
    const lab = await connect(document.querySelector("iframe"));
    const changed = new Promise((resolve) => lab.addEventListener("change", resolve));
    await lab.load(scenario, Infinity);
    await changed;
    const steps = await lab.steps();
    await lab.take(steps[1]);
    await lab.take("deliver q m");
    const end = await lab.state();
    const refusal = await lab.take("deliver p m").catch((error) => error instanceof Error && error.message);
    await lab.seek(1);
    // A second connection finds a frame that has started already.
    const again = await connect(document.querySelector("iframe"));
    return { steps, end, refusal, back: await again.state() };
  }, SCENARIO);

  expect(seen.steps).toEqual(["receive p m", "receive q m"]);
  expect(seen.end).toMatchObject({ outcome: "p: | q: m", script: `${SCENARIO}receive q m\ndeliver q m\n` });
  expect(seen.end.processes[1].log).toEqual([{ type: "message", text: "m", at: 3 }]);
  expect(seen.end.configurations).toEqual([{ number: 1, kind: "regular", members: ["p", "q"], ends: null }]);
  expect(seen.refusal).toMatch(/p does not hold m/);
  expect(seen.back).toMatchObject({ outcome: "p: | q:", position: 1, length: 3 });
  const frame = page.frames()[1];
  await expectAt(frame, 1, 3);
  await frame.goto(frame.url());
  expect(await frame.evaluate(() => localStorage.length)).toBe(0);
});

/** Connects to the course page's frame, and gives its script or the reason for a refusal. */
function connected(page) {
  return page.evaluate(async () => {
    const { connect } = await import("./evs-lab.js");
    window.lab = await connect(document.querySelector("iframe")).catch((error) => error);
    return window.lab instanceof Error ? `refused: ${window.lab.message}` : (await window.lab.state()).script;
  });
}

test("connect() waits for the example in the address, so the first calls stand", async ({ page, baseURL }) => {
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route("**/examples/*.evs", (route) => arrived.then(() => route.continue()));
  const asked = page.waitForRequest("**/examples/*.evs");
  await openCoursePage(page, `<iframe src="${baseURL}#example=totem-figure-8&embed"></iframe>`);
  const script = connected(page);
  await asked;
  expect(await page.frames()[1].evaluate(() => window.evsLab)).toBeUndefined();
  arrive();
  expect(await script).toContain("One member leaves");
});

test("connect() waits for what a changed src names, and for a file on another site", async ({ page, baseURL }) => {
  const address = "https://files.example.org/week.evs";
  const headers = { "Access-Control-Allow-Origin": "*" };
  await page.route(address, (route) => route.fulfill({ headers, body: SCENARIO }));
  await openCoursePage(page, `<iframe width="900" height="600" src="${baseURL}#v=2&embed&file=${address}"></iframe>`);
  const script = connected(page);
  await page.frameLocator("iframe").getByRole("button", { name: "Fetch it from" }).click();
  expect(await script).toBe(SCENARIO);
  for (const [src, title] of [
    [`${baseURL}#example=totem-figure-8&embed`, "One member leaves"],
    [`${baseURL}?again#example=opening&embed`, "A safe message"],
  ]) {
    const after = await page.evaluate(async (src) => {
      const [{ connect }, frame] = [await import("./evs-lab.js"), document.querySelector("iframe")];
      frame.src = src;
      return (await (await connect(frame)).state()).script;
    }, src);
    expect(after).toContain(title);
  }
});

test("a host that never answers gets a time limit", async ({ page, baseURL }) => {
  await page.addInitScript(() => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (milliseconds) => timeout(milliseconds / 100);
  });
  await page.route("**/silent.evs", () => {});
  await page.goto(`${baseURL}#file=silent.evs`);
  await expect(page.locator(".notice")).toContainText("did not send it within 20 seconds");
});

test("connect() says why a link did not open, also one that has lost its &embed", async ({ page, baseURL }) => {
  const whole = new URL(link(`${SCENARIO}settle\n`), baseURL).href;
  for (const [address, cause] of [
    [whole.replace("&s=", "&embed&s=").slice(0, -9), /^refused: .*cut off/],
    [whole.slice(0, -9), /^refused: .*cut off/],
    [`${baseURL}#example=nothing&embed`, /^refused: .*nothing/],
  ]) {
    await openCoursePage(page, `<iframe src="${address}"></iframe>`);
    expect(await connected(page)).toMatch(cause);
  }
});

test("a lazy frame far down a page answers, and tells of a line that plays no step", async ({ page, baseURL }) => {
  const address = `${new URL(link(SCENARIO, 1), baseURL)}&embed`;
  await openCoursePage(page, `<p style="height: 30000px"></p><iframe loading="lazy" src="${address}"></iframe>`);
  expect(await connected(page)).toBe(SCENARIO);
  const script = await page.evaluate(async () => {
    const changed = new Promise((resolve) => window.lab.addEventListener("change", resolve));
    await Promise.all([window.lab.take("note x"), changed]);
    return (await window.lab.state()).script;
  });
  expect(script).toBe(`${SCENARIO}note x\n`);
});

test("a frame that is not an embedded page does not answer", async ({ page, baseURL }) => {
  await openCoursePage(page, `<iframe src="${new URL(link(SCENARIO), baseURL)}"></iframe>`);
  await state(page.frames()[1]);
  const result = await page.evaluate(async () => {
    const { connect } = await import("./evs-lab.js");
    const signal = AbortSignal.timeout(500);
    return connect(document.querySelector("iframe"), { signal }).catch((error) => error.name);
  });
  expect(result).toBe("TimeoutError");
});

test("a refused call names the cause and changes nothing", async ({ page }) => {
  await open(page, SCENARIO);
  const before = await state(page);
  for (const [method, parameter, cause] of [
    ["load", "processes p\nsetle", /line 2, column 1: .*“settle”/],
    ["load", undefined, /must be a string/],
    ["take", "recover p", /p is operational/],
    ["take", "fail p\nfail q", /single line/],
    ["seek", -1, /whole number/],
    ["seek", "1", /whole number/],
  ]) {
    const call = page.evaluate(([name, value]) => window.evsLab[name](value), [method, parameter]);
    await expect(call).rejects.toThrow(cause);
    expect(await state(page)).toEqual(before);
  }
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("the interface does not give an open prediction away", async ({ page }) => {
  await open(page, `${SCENARIO}ask Who delivers m?\nright Both\nwrong Nobody\nsettle\n`, 1);
  await page.evaluate(() => window.evsLab.seek(Infinity));
  expect(await state(page)).toMatchObject({ position: 1 });
  expect(await page.evaluate(() => window.evsLab.steps())).toEqual([]);
  await expect(page.evaluate(() => window.evsLab.take("settle"))).rejects.toThrow(/question/);
});

test("the example page drives its frame, and follows it", async ({ page }) => {
  await page.goto("embed/");
  await button(page, "receive q m").click();
  await expect(page.locator("output")).toHaveText("p: | q: | r: (step 2 of 2)");
  await button(page.frameLocator("iframe"), "Back").click();
  await expect(page.locator("output")).toContainText("step 1 of 2");
  await page.getByLabel("Line", { exact: true }).fill("recover q");
  await button(page, "Play the line").click();
  await expect(page.locator("#refusal")).toContainText("q is operational");
});
