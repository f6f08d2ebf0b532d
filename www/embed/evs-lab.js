// Drives an embedded EVS Lab from the page around it. It needs no other file, so it may be copied.

/** @import { EmbeddedLab } from "./evs-lab.js" */

const VERSION = 1;

/**
 * @param {HTMLIFrameElement} frame
 * @param {{ signal?: AbortSignal }} options
 * @returns {Promise<EmbeddedLab>}
 */
export async function connect(frame, { signal } = {}) {
  // A lazy frame far down the page would not start until the reader came near it.
  frame.loading = "eager";
  const port = await openPort(frame, signal);
  const events = new EventTarget();
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  const calls = new Map();
  let lastId = 0;
  port.onmessage = ({ data: { id, result, error, event } }) => {
    if (event) events.dispatchEvent(new Event(event));
    else if (error) calls.get(id)?.reject(error);
    else calls.get(id)?.resolve(result);
    calls.delete(id);
  };
  /** @type {(method: string) => (...parameters: unknown[]) => Promise<any>} */
  const remote =
    (method) =>
    (...parameters) =>
      new Promise((resolve, reject) => {
        port.postMessage({ id: ++lastId, method, parameters });
        calls.set(lastId, { resolve, reject });
      });
  return Object.assign(events, {
    version: VERSION,
    load: remote("load"),
    steps: remote("steps"),
    take: remote("take"),
    seek: remote("seek"),
    state: remote("state"),
  });
}

/**
 * Offers the frame a port now, in case it has started, and again when it says that it has.
 * @param {HTMLIFrameElement} frame
 * @param {AbortSignal} [signal]
 * @returns {Promise<MessagePort>}
 */
function openPort(frame, signal) {
  const waiting = new AbortController();
  const opened = new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: waiting.signal });
    const offer = () => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: { refusal } }) => (refusal ? reject(new Error(refusal)) : resolve(port1));
      // A frame that is still blank has another origin, and the offer tells only the frame's own address.
      frame.contentWindow?.postMessage({ evsLab: VERSION, src: frame.src }, "*", [port2]);
    };
    /** @param {MessageEvent} message */
    const hear = ({ source, data }) => source === frame.contentWindow && data?.evsLab && offer();
    addEventListener("message", hear, { signal: waiting.signal });
    offer();
  });
  return opened.finally(() => waiting.abort());
}
