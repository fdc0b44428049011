// What the selection or the whole pattern is and what becomes of it, and the comments that it came with.

import { ask, settled } from "../connection.js";
import { h, muted, row, stack, textButton } from "../dom.js";
import { app, on } from "../state.js";
import { answering, factList } from "./answering.js";

/** @import {Report} from "../types.js" */

/** @param {AbortSignal} signal */
export function identifyPanel(signal) {
  const [report, comments] = [answering(signal), answering(signal)];

  /** @param {boolean} selection */
  function identify(selection) {
    const caption = `${selection ? "The selection" : "The whole pattern"} at generation ${app.status?.generation.brief}`;
    const answer = async (/** @type {AbortSignal} */ latest) => {
      await settled();
      /** @type {Report} */
      const { sentence, facts } = await ask("identify", { selection }, latest);
      return [muted(caption), h("p", { className: "verdict" }, sentence), factList(facts)];
    };
    report.work(caption, answer);
  }

  async function readComments(/** @type {AbortSignal} */ latest) {
    /** @type {{name: string | null, author: string | null, comments: string[]}} */
    const { name, author, comments: lines } = await ask("comments", {}, latest);
    const text = [name, author && `By ${author}`, ...lines].filter((line) => line !== null).join("\n");
    return text ? [h("h3", {}, "Comments"), h("p", { className: "comments" }, text)] : [];
  }

  const ofSelection = textButton("The selection", () => identify(true));
  // An answer outlasts a run, but not an edit.
  let subject = "";
  const follow = () => {
    const { status } = app;
    ofSelection.disabled = !status?.selection;
    if (!status || app.pointer?.isBusy || subject === String([status.tab, status.edits])) return;
    subject = String([status.tab, status.edits]);
    identify(Boolean(status.selection));
    comments.show(readComments);
  };
  on(["frame", "pointer"], follow, signal);
  follow();
  return stack(
    row(
      textButton("The whole pattern", () => identify(false)),
      ofSelection,
    ),
    report.element,
    comments.element,
  );
}
