import { waitForAnimations } from "./support/controls.js";
import { button, expect, expectAccessible, open, panel, test } from "./support/lab.js";

const node = (page, name) => page.locator(`.network [data-process="${name}"]`);

async function centre(page, name) {
  await waitForAnimations(page);
  const { x, y, width, height } = await node(page, name).locator(".disc").boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, name, to) {
  const from = await centre(page, name);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 5 });
}

async function expectLastLines(page, ...lines) {
  const script = page.getByRole("textbox", { name: "Scenario" });
  if (!(await script.isVisible())) await button(page, "Script").click();
  const last = async () => (await script.inputValue()).trim().split("\n").slice(-lines.length);
  await expect.poll(last).toEqual(lines);
}

/** The names of the animations and transitions that start in the panel while `act` runs. */
async function motions(page, act) {
  await page.evaluate(() => {
    window.motions = new Set();
    const network = document.querySelector(".network");
    network.addEventListener("animationstart", (event) => window.motions.add(event.animationName));
    network.addEventListener("transitionrun", (event) => window.motions.add(event.propertyName));
  });
  await act();
  return () => page.evaluate(() => [...window.motions].join(" "));
}

test("dragging a process out partitions, and dragging it in merges", async ({ page }) => {
  await open(page, "processes p q r");
  const p = await centre(page, "p");
  await drag(page, "p", { x: p.x, y: p.y - 110 });
  await expect(panel(page, "Network")).toContainText("partition p | q r");
  const moved = await motions(page, () => page.mouse.up());
  await expect(page.locator(".link.cut")).toHaveCount(2);
  await expect.poll(moved).toMatch(/\bd\b/);
  await expect(panel(page, "Narration")).toContainText("p now reaches only itself; q and r now reach only each other.");

  await drag(page, "p", await centre(page, "r"));
  await page.mouse.up();
  await expectLastLines(page, "partition p | q r", "partition p q r");
});

test("a drag that ends in its own component plays nothing", async ({ page }) => {
  await open(page, "processes p q r");
  await drag(page, "q", await centre(page, "r"));
  await page.mouse.up();
  await expect(node(page, "q")).toHaveAttribute("aria-pressed", "true");
  await expectLastLines(page, "processes p q r");
});

test("a link is cut in one direction by a click, and restored from the keyboard", async ({ page }) => {
  await open(page, "processes p q r");
  const [p, q] = [await centre(page, "p"), await centre(page, "q")];
  await page.mouse.click((p.x + q.x) / 2, (p.y + q.y) / 2);
  await expectAccessible(page);
  await button(page, "Cut p → q").click();
  await expect(page.locator(".link.one-way")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(page.locator(".sheet")).toHaveCount(0);

  await node(page, "q").press("Enter");
  await button(page, "Links of q").press("Enter");
  await page.getByRole("menuitem", { name: "Restore p → q" }).press("Enter");
  await button(page, "Links of q").press("Enter");
  await page.getByRole("menuitem", { name: "Cut q off" }).press("Enter");
  await expectLastLines(page, "change q {q r}", "change q {p q r}", "partition p r | q");
});

test("among many processes, the pointer finds each link, and links glide apart", async ({ page }) => {
  await open(page, "processes p q r s t u v w");
  const between = async (from, to) => {
    const [a, b] = [await centre(page, from), await centre(page, to)];
    return [(a.x + b.x) / 2, (a.y + b.y) / 2];
  };
  for (const [from, to] of ["pq", "tu", "vw"]) {
    const middle = await between(from, to);
    await page.mouse.move(...middle);
    const lit = await page.locator(".link.hovered").boundingBox();
    expect(Math.hypot(lit.x + lit.width / 2 - middle[0], lit.y + lit.height / 2 - middle[1])).toBeLessThan(3);
    await page.mouse.click(...middle);
    await expect(button(page, `Cut ${from} → ${to}`)).toBeVisible();
    await page.keyboard.press("Escape");
  }
  await node(page, "p").locator(".name").hover();
  await expect(page.locator(".link.hovered")).toHaveCount(0);

  const mesh = page.locator(".link.wire");
  const drawn = async () => {
    const lines = (await mesh.getAttribute("d")).split("M").slice(1).map((line) => line.split(" "));
    return lines.filter(([x, y, toX, toY]) => x !== toX || y !== toY).length;
  };
  expect(await drawn()).toBe(28);
  await mesh.evaluate((path) => path.addEventListener("transitionrun", () => (window.hasGlided = true)));
  await page.evaluate(() => window.evsLab.take("partition p q r s | t u v w"));
  await expect.poll(drawn).toBe(12);
  await page.waitForFunction(() => window.hasGlided);
});

test("a click receives a packet, or loses it if its link is cut", async ({ page }) => {
  await open(page, "processes p q r\npartition p q | r\nsend p fifo a", 3);
  const sent = await motions(page, () => button(page, "Step").click());
  await expect.poll(sent).toContain("set-out");
  const received = await motions(page, () => button(page, "Packet: q receives a").click());
  await expect.poll(received).toContain("depart");
  await button(page, "Packet: a to r is lost").click();
  await expect(page.locator("[data-packets]")).toHaveCount(1);
  await expectLastLines(page, "receive q a", "lose r a");
});

test("a stack lists its packets, and says why one cannot be lost", async ({ page }) => {
  await open(page, "processes p q\nsend p fifo a\nsend p fifo b");
  await button(page, "2 packets on their way to q").click();
  const rows = page.locator(".sheet li");
  await button(rows.last(), "Lose").click({ force: true });
  await expect(page.locator(".notice")).toContainText("a working link loses nothing");
  await button(rows.last(), "Receive").click();
  await button(rows.last(), "Receive").click();
  await expect(page.locator(".sheet")).toHaveCount(0);
  await expectLastLines(page, "receive q b", "receive q a");
});

test("installing a configuration is announced", async ({ page }) => {
  await open(page, "processes p\nevs-start p\nsettle", 4);
  const installed = await motions(page, () => button(page, "Step").click());
  await expect(node(page, "p").locator(".patch.transitional")).toBeVisible();
  await expect.poll(installed).toContain("announce");
});

test("a packet sets out from its sender, and a seek moves nothing", async ({ page }) => {
  await open(page, "processes p q\nsend p fifo m\npartition p | q\nreconfigure\nsettle", 0);
  const sender = await centre(page, "p");
  const starts = await page.evaluate(async () => {
    window.evsLab.take("send p fifo m");
    await new Promise((resolve) => addEventListener("evs-lab:change", resolve, { once: true }));
    return [...document.querySelectorAll(".network .packet")].map((packet) => {
      packet.getAnimations().forEach((animation) => (animation.currentTime = 0));
      const { x, y, width, height } = packet.querySelector(".pill").getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    });
  });
  expect(starts).toHaveLength(2);
  for (const { x, y } of starts) expect(Math.hypot(x - sender.x, y - sender.y)).toBeLessThan(2);

  await centre(page, "p");
  await page.evaluate(() => window.evsLab.seek(Infinity));
  await expect(node(page, "q")).toContainText("R{q}");
  expect(await page.locator(".network").evaluate((network) => network.getAnimations({ subtree: true }).length)).toBe(0);
});
