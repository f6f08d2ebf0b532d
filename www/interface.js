// The page's end of the JavaScript interface: `window.evsLab`, and answers to the embedding page.

/** @import { Lab } from "./embed/evs-lab.js" */
/**
 * The exports of web/interface.rs.
 * @typedef {Omit<Lab, "version"> & { isEmbedded(): boolean, isOpening(): boolean, addressRefusal(): string | undefined }} App
 */

const VERSION = 1;
/** How long a frame waits for the navigation that a changed `src` brings. */
const NAVIGATION_MS = 2000;

/** @param {string} address */
const queryAndFragment = (address) => address.replace(/^[^?#]*/, "");

// The page rewrites its address as the run moves, so the one that it was sent to is kept here.
let sentTo = queryAndFragment(location.href);
addEventListener("popstate", () => (sentTo = queryAndFragment(location.href)));

/** @param {unknown} value */
function text(value) {
  if (typeof value === "string") return value;
  throw new TypeError("A scenario or a line must be a string.");
}

/** @param {number} value */
function position(value) {
  if (value >= 0 && Math.floor(value) === value) return Math.min(value, 2 ** 31);
  throw new TypeError("A position must be a whole number from 0, or Infinity.");
}

/** @param {App} app */
export function publish(app) {
  /** @type {Omit<Lab, "version">} */
  const methods = {
    load: (scenario, at = 0) => app.load(text(scenario), position(at)),
    steps: () => app.steps(),
    take: (line) => app.take(text(line)),
    seek: (at) => app.seek(position(at)),
    state: () => app.state(),
  };
  window.evsLab = { version: VERSION, ...methods };
  // Only an embedded page takes calls, and it never holds the reader's saved work. A link that was
  // cut off may have lost its `&embed`, so any page says why its address did not open.
  const offered = new Map(app.isEmbedded() ? Object.entries(methods) : []);
  if (parent !== window && (app.isEmbedded() || app.addressRefusal())) answerParent(offered, app);
}

/** @param {() => boolean} isTrue */
async function until(isTrue) {
  while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 25));
}

/**
 * @param {Map<string, Function>} methods
 * @param {App} app
 */
function answerParent(methods, { addressRefusal, isOpening }) {
  let isLeaving = false;
  addEventListener("beforeunload", () => (isLeaving = true));
  addEventListener("pageshow", () => (isLeaving = false));
  addEventListener("message", async ({ source, data, ports: [port] }) => {
    if (source !== parent || data?.evsLab !== VERSION || !port) return;
    // After a reload or the browser's Back, `src` is out of date and no navigation will come.
    const deadline = Date.now() + NAVIGATION_MS;
    const hasArrived = () => !data.src || queryAndFragment(String(data.src)) === sentTo || Date.now() > deadline;
    await until(() => hasArrived() && !isLeaving && !isOpening());
    if (methods.size === 0 && !addressRefusal()) return;
    port.onmessage = ({ data: { id, method, parameters } }) => {
      try {
        const call = methods.get(method);
        if (!call) throw new TypeError(addressRefusal() ?? `There is no method “${method}”.`);
        port.postMessage({ id, result: call(...parameters) });
      } catch (error) {
        port.postMessage({ id, error });
      }
    };
    if (methods.size > 0) addEventListener("evs-lab:change", () => port.postMessage({ event: "change" }));
    port.postMessage({ event: "connect", refusal: addressRefusal() });
  });
  parent.postMessage({ evsLab: VERSION }, "*");
}
