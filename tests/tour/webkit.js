// Drives WebKitGTK through its WebDriver. It needs a display, such as that of `xvfb-run`.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";

import { expect } from "@playwright/test";

const KEYS = { ArrowRight: "\uE014", End: "\uE010", Escape: "\uE00C" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function command(address, body, method = body ? "POST" : "GET") {
  const response = await fetch(address, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** @type {import("./driver.js").Launch} */
export async function webkit({ width, height }) {
  const [port, home] = [await freePort(), await mkdtemp(`${tmpdir()}/evs-lab-`)];
  const env = { ...process.env, HOME: home, NO_AT_BRIDGE: "1" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { env, stdio: "ignore" });
  process.once("exit", () => driver.kill());
  const root = `http://127.0.0.1:${port}`;
  await expect(() => command(`${root}/status`)).toPass({ timeout: 30_000 });

  const binary = execFileSync("find", ["/usr/lib", "-name", "MiniBrowser", "-print", "-quit"], { encoding: "utf8" });
  const alwaysMatch = { "webkitgtk:browserOptions": { binary: binary.trim(), args: ["--automation"] } };
  const session = `${root}/session/${(await command(`${root}/session`, { capabilities: { alwaysMatch } })).sessionId}`;

  /** @type {import("./driver.js").Driver["evaluate"]} */
  const evaluate = (script, ...args) =>
    command(`${session}/execute/sync`, { script: `return (${script})(...arguments)`, args });
  /** @type {(type: string, actions: object[]) => Promise<unknown>} */
  const act = (type, actions) => command(`${session}/actions`, { actions: [{ type, id: type, actions }] });
  /** @param {import("./driver.js").Point} point */
  const move = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });

  const toolbar = (await command(`${session}/window/rect`)).height - (await evaluate(() => innerHeight));
  await command(`${session}/window/rect`, { x: 0, y: 0, width, height: height + toolbar });
  return {
    goto: (url) => command(`${session}/url`, { url }),
    reload: () => command(`${session}/refresh`, {}),
    evaluate,
    stroke: ([first, ...rest]) =>
      act("pointer", [move(first), { type: "pointerDown", button: 0 }, ...rest.map(move), { type: "pointerUp", button: 0 }]),
    press: (key) => act("key", ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] }))),
    screenshot: async () => Buffer.from(await command(`${session}/screenshot`), "base64"),
    async close() {
      await command(session, undefined, "DELETE").finally(() => driver.kill());
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
