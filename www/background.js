// The web worker's script. It runs src/bin/worker.rs in slices, so that it can hear Stop.

const SLICE_MS = 80;

/** @typedef {Record<string, unknown>} Reply As serde writes src/worker/message.rs: one key, its kind. */
/**
 * @typedef {object} Exports
 * @property {(request: unknown) => Reply | undefined} handle
 * @property {(milliseconds: number) => Reply | undefined} resume
 */

/** @returns {Promise<Exports>} */
async function load() {
  try {
    const worker = await import(new URL("worker.js", import.meta.url).href);
    await worker.default();
    return worker;
  } catch (cause) {
    throw new Error("Check your connection, and try again.", { cause });
  }
}

/**
 * Begun by the first message: no message is then missed, and a failure has someone to be told to.
 * @type {Promise<Exports> | undefined}
 */
let loading;

/** @param {Reply | undefined} reply */
function post(reply) {
  if (reply) postMessage(reply);
  return reply;
}

addEventListener("message", async ({ data: request }) => {
  try {
    const { handle, resume } = await (loading ??= load());
    if (post(handle(request))) return;
    while (post(resume(SLICE_MS))?.progress) {
      await new Promise((resolve) => setTimeout(resolve));
    }
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    postMessage({ failure: { text: `The work could not be done. ${message}` } });
  }
});
