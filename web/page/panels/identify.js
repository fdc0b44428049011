// What the selection or the whole pattern is, and what becomes of it.

import { ask, settled } from "../connection.js";
import { h, muted, row, stack, textButton } from "../dom.js";
import { app, choose, on } from "../state.js";
import { aboutFields } from "./about.js";
import { answering, factList } from "./answering.js";
import { momentChoice, momentName } from "./moment.js";

/** @import {Report} from "../types.js" */

/** @param {AbortSignal} signal */
export function identifyPanel(signal) {
  const [report, moment] = [answering(signal), momentChoice(signal, () => identify(false))];
  const [ofWhole, ofSelection] = [false, true].map((selection) =>
    textButton(selection ? "The selection" : "The whole pattern", () => identify(selection)),
  );
  // An answer outlasts the frames of a run, but not an edit, or a stop at another generation.
  let [edit, generation] = ["", ""];

  /** @param {boolean} selection */
  function identify(selection) {
    // What is selected is what is on the screen.
    const start = !selection && moment.isStart();
    [ofWhole.ariaPressed, ofSelection.ariaPressed] = [String(!selection), String(selection)];
    generation = start ? "" : (app.status?.generation.full ?? "");
    const caption = `${selection ? "The selection" : "The whole pattern"} at ${momentName(start)}`;
    const answer = async (/** @type {AbortSignal} */ latest) => {
      await settled();
      /** @type {Report} */
      const { sentence, facts, generation: used } = await ask("identify", { selection, start }, latest);
      // A run may have gone on meanwhile.
      const exact = start ? caption : caption.replace(/\S+$/, used);
      return [muted(exact), h("p", { className: "verdict" }, sentence), factList(facts)];
    };
    report.work(caption, answer);
  }

  const follow = () => {
    const { status } = app;
    if (status?.tab !== app.tab) {
      edit = "";
      return report.clear();
    }
    ofSelection.disabled = !status.selection;
    if (app.pointer?.isBusy) return;
    const hasMoved =
      generation && generation !== status.generation.full && !status.isRunning && !status.progress;
    const isEdited = edit !== String([status.tab, status.edits]);
    edit = String([status.tab, status.edits]);
    if (isEdited) identify(Boolean(status.selection));
    else if (hasMoved || (!generation && !moment.isStart()))
      identify(ofSelection.ariaPressed === "true" && !ofSelection.disabled);
  };
  on(["frame", "pointer", "choice"], follow, signal);
  follow();
  const toOthers = row(
    textButton("Gliders and conduits…", () => choose({ panel: "gliders" })),
    textButton("Find a parent…", () => choose({ panel: "find" })),
  );
  return stack(row(ofWhole, ofSelection), moment.element, report.element, toOthers, aboutFields(signal));
}
