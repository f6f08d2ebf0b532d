import { evs } from "./support/command.js";
import { expect, open, test } from "./support/lab.js";

const SEED = Number(process.env.SEED ?? 1);
const MOVES = 150;
/** Timers and fetches make each walk another, so walks go on until they have reached all of this. */
const [FEWEST_WALKS, MOST_WALKS] = [4, 30];
const WANTED = ["Network", "Timeline", "Actions", "Next steps", "Transport", "send", "fail", "settle"];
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

/** Runs in the page. A written history has no end to go to, and a lesson may keep the page from it. */
function stateAtEnd() {
  window.evsLab.seek(Infinity);
  const { script, outcome, position, length } = window.evsLab.state();
  return length > 0 && position === length ? { script, outcome } : null;
}

/** Adds to `reached` the regions that it clicks in, and the keywords of the lines that it plays. */
async function walk(page, random, reached, errors) {
  await open(page, "processes p q r\n");
  const keywords = await page.evaluateHandle(() => {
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
      reached.add(region);
    }
    expect(errors, `console errors after move ${move}`).toEqual([]);
  }
  for (const keyword of await keywords.evaluate((seen) => [...seen])) reached.add(keyword);
}

test.use({ reducedMotion: "reduce", permissions: ["clipboard-read", "clipboard-write"] });

test("random clicks and keys end with the outcome that the command prints", async ({ page, context, errors }) => {
  test.slow();
  const [random, reached] = [generator(SEED * 7919), new Set()];
  page.on("filechooser", () => {});
  page.on("download", (download) => download.cancel());
  context.on("page", (opened) => opened.close());
  let compared = 0;
  const isDone = () => compared >= FEWEST_WALKS && WANTED.every((it) => reached.has(it));
  for (let walks = 0; !isDone(); walks++) {
    expect(walks, `${compared} walks were compared, and all reached ${[...reached]}`).toBeLessThan(MOST_WALKS);
    await walk(page, random, reached, errors);
    const end = await page.evaluate(stateAtEnd);
    if (end) {
      expect(end.outcome, end.script).toBe(evs(["run", "-"], end.script).trim());
      compared += 1;
    }
  }
});
