// Work that may keep the user waiting.

import { settled } from "./connection.js";
import { textButton } from "./dom.js";
import { complain, toast } from "./notices.js";

/** Runs something that may be slow, with a notice and a way to cancel if it is.
 * @param {string} doing @param {(signal: AbortSignal) => Promise<unknown>} work */
export async function patiently(doing, work, canCancel = true) {
  const cancel = new AbortController();
  let dismiss = () => {};
  const timer = setTimeout(() => {
    dismiss = toast(doing, {
      button: canCancel ? textButton("Cancel", () => cancel.abort()) : undefined,
      seconds: Infinity,
    });
  }, 400);
  try {
    await settled();
    await work(cancel.signal);
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    clearTimeout(timer);
    dismiss();
  }
}
