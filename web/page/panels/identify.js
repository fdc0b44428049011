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
    const subject = `${selection ? "The selection" : "The whole pattern"} at generation ${app.status?.generation.brief}`;
    const answer = async (/** @type {AbortSignal} */ latest) => {
      await settled();
      /** @type {Report} */
      const { sentence, facts } = await ask("identify", { selection }, latest);
      return [muted(subject), h("p", { className: "verdict" }, sentence), factList(facts)];
    };
    report.work(subject, answer);
  }

  async function readComments(/** @type {AbortSignal} */ latest) {
    /** @type {{name: string | null, author: string | null, comments: string[]}} */
    const { name, author, comments: lines } = await ask("comments", {}, latest);
    const text = [name, author && `By ${author}`, ...lines].filter((line) => line !== null).join("\n");
    return text ? [h("h3", {}, "Comments"), h("p", { className: "comments" }, text)] : [];
  }

  const ofSelection = textButton("The selection", () => identify(true));
  let tab = 0;
  const follow = () => {
    ofSelection.disabled = !app.status?.selection;
    if (!app.status || app.status.tab === tab) return;
    tab = app.status.tab;
    identify(Boolean(app.status.selection));
    comments.show(readComments);
  };
  on(["frame"], follow, signal);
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
