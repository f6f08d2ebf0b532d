import { evs } from "./support/command.js";
import { state } from "./support/interface.js";
import { expect, logs, test, visit } from "./support/lab.js";

const SEED = Number(process.env.SEED ?? 1);
const MOVES = 600;
const KEYS = ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowDown", "PageDown", "PageUp", "Home", "End"]
  .concat(["Tab", "Shift+Tab", "Enter", "Space", "Escape", "Escape", "Backspace"])
  .concat([..."ssrregp?123"]);

/** Park and Miller's generator: numbers from 0 up to 1. */
function generator(seed) {
  let last = seed;
  return () => (last = (last * 48271) % 2147483647) / 2147483647;
}

/**
 * Runs in the page: a point on a control that a pointer can reach. The region is chosen first, or
 * the timeline's many events would get nearly every click.
 */
function chooseTarget([forRegion, forControl]) {
  const controls = "button, summary, input, select, textarea, [role=button], [role=link], svg [data-key]";
  const regions = new Map();
  // Enabled actions are what makes a run worth comparing, so each counts as a region too.
  const actions = [];
  for (const control of document.querySelectorAll(controls)) {
    const { x, y, width, height } = control.getBoundingClientRect();
    const point = { x: x + width / 2, y: y + height / 2 };
    if (!width || !control.contains(document.elementFromPoint(point.x, point.y))) continue;
    const region = control.closest(".menu-list, dialog, section, header, main");
    regions.set(region, [...(regions.get(region) ?? []), point]);
    if (control.matches(":is(.actions, .next-steps) button:not([aria-disabled])")) actions.push([region, [point]]);
  }
  const pick = (list, random) => list[Math.floor(random * list.length)];
  const [region, points] = pick([...regions, ...actions], forRegion);
  return { ...pick(points, forControl), region: region.ariaLabel ?? region.localName };
}

/** The outcome that the command prints, as each process's log. */
function logsByCommand(script) {
  const outcome = evs(["run", "-"], script);
  const rows = outcome.trim().split(" | ").map((row) => row.split(":"));
  return Object.fromEntries(rows.map(([name, log]) => [name.split(" ")[0], log.trim()]));
}

async function expectCommandAgrees(page) {
  await page.evaluate(() => window.evsLab.seek(Infinity));
  const { script } = await state(page);
  expect(await logs(page), script).toEqual(logsByCommand(script));
}

test.use({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });

test(`${MOVES} random clicks and keys end with the logs that the command prints`, async ({ page, context, errors }) => {
  test.slow();
  const random = generator(SEED * 7919);
  const regions = new Set();
  page.on("filechooser", () => {});
  page.on("download", (download) => download.cancel());
  await visit(page);
  context.on("page", (opened) => opened.close());
  const lastKeywords = await page.evaluateHandle(() => {
    const seen = new Set();
    addEventListener("evs-lab:change", () => seen.add(window.evsLab.state().script.trim().split("\n").at(-1).split(" ")[0]));
    return seen;
  });

  for (let move = 1; move <= MOVES; move++) {
    if (random() < 0.35) {
      await page.keyboard.press(KEYS[Math.floor(random() * KEYS.length)]);
    } else {
      const { x, y, region } = await page.evaluate(chooseTarget, [random(), random()]);
      await page.mouse.click(x, y);
      regions.add(region);
    }
    expect(errors, `console errors after move ${move}`).toEqual([]);
  }

  // Playback would move on, and a lesson would keep the page from the end of its run.
  await page.getByRole("button", { name: /^(Pause|Leave the lesson)$/, includeHidden: true }).evaluateAll((buttons) => {
    buttons.forEach((button) => button.click());
  });
  await expectCommandAgrees(page);
  expect([...regions]).toEqual(expect.arrayContaining(["Network", "Timeline", "Actions", "Next steps", "Transport"]));
  const played = await lastKeywords.evaluate((seen) => [...seen]);
  for (const keyword of ["send", "fail", "settle"]) expect(played).toContain(keyword);
});
