// What the selection or the whole pattern is, and what becomes of it.

import { ask, settled } from "../connection.js";
import { h, muted, row, stack, textButton } from "../dom.js";
import { app, on } from "../state.js";
import { aboutFields } from "./about.js";
import { answering, factList } from "./answering.js";
import { momentChoice, momentName } from "./moment.js";

/** @import {Report} from "../types.js" */

/** @param {AbortSignal} signal */
export function identifyPanel(signal) {
  const [report, moment] = [answering(signal), momentChoice(signal, () => identify(false))];

  /** @param {boolean} selection */
  function identify(selection) {
    // What is selected is what is on the screen.
    const start = !selection && moment.isStart();
    const caption = `${selection ? "The selection" : "The whole pattern"} at ${momentName(start)}`;
    const answer = async (/** @type {AbortSignal} */ latest) => {
      await settled();
      /** @type {Report} */
      const { sentence, facts, generation } = await ask("identify", { selection, start }, latest);
      // A run may have gone on meanwhile.
      const exact = start ? caption : caption.replace(/\S+$/, generation);
      return [muted(exact), h("p", { className: "verdict" }, sentence), factList(facts)];
    };
    report.work(caption, answer);
  }

  const ofSelection = textButton("The selection", () => identify(true));
  // An answer outlasts a run, but not an edit.
  let subject = "";
  const follow = () => {
    const { status } = app;
    if (status?.tab !== app.tab) {
      subject = "";
      return report.clear();
    }
    ofSelection.disabled = !status.selection;
    if (app.pointer?.isBusy || subject === String([status.tab, status.edits])) return;
    subject = String([status.tab, status.edits]);
    identify(Boolean(status.selection));
  };
  on(["frame", "pointer", "choice"], follow, signal);
  follow();
  return stack(
    row(
      textButton("The whole pattern", () => identify(false)),
      ofSelection,
    ),
    moment.element,
    report.element,
    aboutFields(signal),
  );
}
