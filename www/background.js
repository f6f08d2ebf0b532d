// The web worker's script. It runs src/bin/worker.rs in slices, so that it can hear Stop.

const SLICE_MS = 80;
const CHUNK_BYTES = 4 << 20;

/** @typedef {Record<string, unknown>} Reply As serde writes src/worker/message.rs: one key, its kind. */
/**
 * @typedef {object} Exports
 * @property {(request: unknown) => Reply | undefined} handle
 * @property {(milliseconds: number) => Reply | undefined} resume
 * @property {(name: string) => Reply | undefined} beginLog
 * @property {(bytes: Uint8Array) => Reply | undefined} readLog
 * @property {() => Reply} endLogs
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

/**
 * Reads each file a piece at a time, so that its size does not matter, and stops at a failure.
 * @param {File[]} files
 * @param {Exports} worker
 * @returns {Promise<Reply>}
 */
async function importLogs(files, { beginLog, readLog, endLogs }) {
  for (const file of files) {
    let failure = beginLog(file.name);
    for (let start = 0; start < file.size && !failure; start += CHUNK_BYTES) {
      const piece = await file.slice(start, start + CHUNK_BYTES).arrayBuffer();
      failure = readLog(new Uint8Array(piece));
    }
    if (failure) return failure;
  }
  return endLogs();
}

addEventListener("message", async ({ data: request }) => {
  try {
    const worker = await (loading ??= load());
    if (Array.isArray(request)) return void post(await importLogs(request, worker));
    const { handle, resume } = worker;
    if (post(handle(request))) return;
    while (post(resume(SLICE_MS))?.progress) {
      await new Promise((resolve) => setTimeout(resolve));
    }
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    postMessage({ failure: { text: `The work could not be done. ${message}` } });
  }
});
