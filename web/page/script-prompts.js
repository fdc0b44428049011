// The dialogs that a script opens.

import { focusBoard, h, row, stack } from "./dom.js";

/** @typedef {{kind: "text" | "path" | "choice" | "note" | "clipboard", title?: string, text?: string, initial?: string,
 *   labels?: string[], may_cancel?: boolean}} Prompt */

const ASKING = {
  path: "Type its path on this computer.",
  clipboard: "The browser keeps the clipboard from the script. Paste it here.",
};

/** Resolves to the answer, or to null if the user cancels or the signal comes first.
 * @param {Prompt} prompt @param {string} script @param {AbortSignal} signal @returns {Promise<string | null>} */
export async function answerTo(
  { kind, title, text, initial = "", labels, may_cancel = true },
  script,
  signal,
) {
  const pasted = kind === "clipboard" ? await navigator.clipboard.readText().catch(() => null) : null;
  if (pasted !== null || signal.aborted) return pasted;
  const question = h("p", {}, kind === "path" || kind === "clipboard" ? ASKING[kind] : text);
  question.style.cssText = "white-space: pre-wrap; overflow-wrap: anywhere";
  const hasField = kind !== "choice" && kind !== "note";
  const field = h(kind === "clipboard" ? "textarea" : "input", { ariaLabel: "Answer", spellcheck: false });
  field.value = initial;
  const answers = labels ?? ["OK"];
  const buttons = answers.map((label, at) =>
    h("button", { className: at === 0 ? "text primary" : "text", value: String(at) }, label),
  );
  const cancel = !labels && may_cancel && h("button", { className: "text" }, "Cancel");
  const form = h("form", { method: "dialog" }, stack(question, hasField && field, row(...buttons, cancel)));
  const dialog = h(
    "dialog",
    { id: "script-prompt", ariaLabel: title || script },
    h("div", { className: "heading" }, h("h2", {}, title || script)),
    h("div", { className: "content" }, form),
  );
  dialog.style.width = "min(520px, 100% - 20px)";
  document.body.append(dialog);
  dialog.showModal();
  (hasField ? field : buttons[0]).focus();
  field.select();
  signal.addEventListener("abort", () => dialog.close());
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  if (!document.querySelector("dialog[open]")) focusBoard({ preventScroll: true });
  if (dialog.returnValue === "") return null;
  return hasField ? field.value : answers[Number(dialog.returnValue)];
}
