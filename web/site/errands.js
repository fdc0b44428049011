// Slow questions and files. Each is made by a worker of its own, which is ended if the page gives up on it.

import { Instance } from "./instance.js";

/** Milliseconds for which a worker is kept for the next errand. Only its end gives its memory back. */
const LINGER = 5000;

/** @type {Instance | null} */
let idle = null;
let timer = 0;

/** @param {Instance} instance */
function rest(instance) {
  idle?.end();
  idle = instance;
  clearTimeout(timer);
  timer = setTimeout(() => {
    idle?.end();
    idle = null;
  }, LINGER);
}

/** @param {WebAssembly.Module} program @param {[Uint8Array, string, Uint8Array]} errand Its copy, route and message.
 * @param {AbortSignal} [signal] @returns {Promise<Uint8Array<ArrayBuffer>>} */
export async function runErrand(program, errand, signal) {
  const rested = idle;
  idle = null;
  const instance = rested ?? (await Instance.start(program));
  try {
    return await instance.call("runErrand", errand, signal);
  } finally {
    if (signal?.aborted || instance.hasEnded) instance.end();
    else rest(instance);
  }
}
