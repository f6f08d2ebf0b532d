import { execFileSync } from "node:child_process";
import { appendFile, cp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";

import { choose } from "./support/controls.js";
import { DIST, host } from "./support/host.js";
import { button, expect, panel, test, visit } from "./support/lab.js";

test.use({ serviceWorkers: "allow" });

const releaseIn = async (site) => (await readdir(site)).find((name) => name.startsWith("release-"));

async function filesOf(site) {
  const entries = await readdir(`${site}/${await releaseIn(site)}`, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile());
}

/** Each kept release, and how many files it has. */
function kept(page) {
  return page.evaluate(async () => {
    const count = async (name) => [name.split("/").at(-2), (await (await caches.open(name)).keys()).length];
    return Object.fromEntries(await Promise.all((await caches.keys()).map(count)));
  });
}

async function expectKeptWhole(page, site) {
  const withIndex = (await filesOf(site)).length + 1;
  await expect.poll(() => kept(page)).toMatchObject({ [await releaseIn(site)]: withIndex });
  await page.waitForFunction(async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    return !installing && !waiting && active.state === "activated";
  });
}

/** Takes the host away, and the browser's ordinary cache with it. */
async function goOffline(page, server) {
  server.stop();
  const browser = await page.context().newCDPSession(page);
  await browser.send("Network.clearBrowserCache");
}

/** Replaces the site by one whose styles and opening example carry `mark`, sealed as a build would. */
async function publish(site, mark) {
  const [stage, release] = [`${site}.stage`, await releaseIn(DIST)];
  await cp(`${DIST}/${release}`, stage, { recursive: true });
  await cp("www/service-worker.js", `${stage}/service-worker.js`);
  const html = await readFile(`${DIST}/index.html`, "utf8");
  await writeFile(`${stage}/index.html`, html.replaceAll(`${release}/`, ""));
  await appendFile(`${stage}/styles.css`, `:root { --release: ${mark}; }`);
  await writeFile(`${stage}/examples/opening.evs`, `title ${mark}\nprocesses p\n`);
  const env = { ...process.env, TRUNK_STAGING_DIR: stage, TRUNK_PUBLIC_URL: "./" };
  execFileSync("bash", ["scripts/seal-release"], { env });
  await rm(site, { recursive: true, force: true });
  await rename(stage, site);
}

/** The styles came with the page, and the example is fetched now. Both must be of one release. */
async function expectRelease(page, mark) {
  const styled = () => getComputedStyle(document.documentElement).getPropertyValue("--release");
  expect(await page.evaluate(styled)).toBe(mark);
  await page.evaluate(() => (location.hash = "example=opening"));
  await expect(page.locator(".scenario-title")).toHaveText(mark);
}

test("after one visit the page, its lessons and its worker work offline", async ({ page }) => {
  const server = await host(DIST);
  await visit(page, server.url);
  await expectKeptWhole(page, DIST);
  await goOffline(page, server);

  await visit(page, `${server.url}?from=mail#example=totem-figure-8`);
  await expect(page.locator(".scenario-title")).toContainText("One member leaves");
  await visit(page, `${server.url}index.html#lesson=safe`);
  await expect(page.locator(".scenario-title")).toContainText(/safe/i);
  await visit(page, server.url);
  await choose(page, "More", "Explore");
  await button(page, "List the endings").click();
  await expect(panel(page, "Explore").getByRole("list", { name: "Endings" })).toContainText("T{q,r}");
});

test.describe("with a new release", () => {
  let site, server;

  test.beforeEach(async ({ page }) => {
    site = test.info().outputPath("site");
    await publish(site, "first");
    server = await host(site);
    await visit(page, server.url);
    await expectKeptWhole(page, site);
  });

  test.afterEach(() => server.stop());

  test("the next load runs it, while an open page keeps the old one", async ({ page, context }) => {
    const first = await releaseIn(site);
    await publish(site, "second");
    const other = await context.newPage();
    await visit(other, server.url);
    await expectRelease(other, "second");
    await other.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expectKeptWhole(other, site);
    await expectRelease(page, "first");

    await page.close();
    await publish(site, "third");
    await visit(other, server.url);
    await other.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expectKeptWhole(other, site);
    await expect.poll(() => kept(other)).not.toHaveProperty(first);
    await goOffline(other, server);
    await visit(other, server.url);
    await expectRelease(other, "third");
  });

  test("one that arrives only in part does not replace the whole old one", async ({ page }) => {
    await publish(site, "second");
    await rm(`${site}/${await releaseIn(site)}/examples/opening.evs`);
    const fate = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      return installing.state;
    });
    expect(fate).toBe("redundant");
    await goOffline(page, server);
    await visit(page, server.url);
    await expectRelease(page, "first");
  });
});
