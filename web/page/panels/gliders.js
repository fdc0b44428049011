// For those who build with gliders: the ships, rewinding them, and what a conduit does with its input.

import { act, ask, settled } from "../connection.js";
import { h, muted, row, setText, stack, textButton } from "../dom.js";
import { fit } from "../motion.js";
import { app, camera, on } from "../state.js";
import { answering, factList } from "./answering.js";

/** @import {Area} from "../types.js" */
/** @typedef {{cells: string[], area: Area}} ShipRow */
/** @typedef {{sentence: string, headings: string[], rows: ShipRow[], count: number, generation: string}} Ships */

/** @param {Area} area */
async function select(area) {
  await act("select", { from: area[0], to: area[1] });
  if (!camera.shows(area)) fit(area);
}

/** A ship's name selects it, so its place is left out. @param {Ships} ships */
function shipTable({ headings, rows }) {
  const shipRow = (/** @type {ShipRow} */ { cells: [name, ...rest], area }) => {
    const button = textButton(name, () => select(area));
    button.dataset.tip = `Select the one at ${rest.at(-1)}`;
    return h("tr", {}, h("td", {}, button), ...rest.slice(0, -1).map((cell) => h("td", {}, cell)));
  };
  const head = h("tr", {}, ...headings.slice(0, -1).map((heading) => h("th", {}, heading)));
  return h("div", { className: "table" }, h("table", {}, head, ...rows.map(shipRow)));
}

/** @param {AbortSignal} signal */
export function glidersPanel(signal) {
  const [ships, conduit] = [answering(signal), answering(signal)];
  const list = () =>
    ships.work("Looking for ships", async (latest) => {
      await settled();
      /** @type {Ships} */
      const found = await ask("ships", {}, latest);
      const unlisted = found.count - found.rows.length;
      return [
        muted(`At generation ${found.generation}`),
        h("p", { className: "verdict" }, found.sentence),
        found.count > 0 && shipTable(found),
        unlisted > 0 && muted(`And ${unlisted.toLocaleString("en")} more`),
      ];
    });
  const measure = () =>
    conduit.work("Sending inputs through", async (latest) => {
      await settled();
      /** @type {{sentence: string, facts: [string, string[]][]}} */
      const { sentence, facts } = await ask("conduit", { selection: Boolean(app.status?.selection) }, latest);
      return [h("p", { className: "verdict" }, sentence), factList(facts)];
    });

  const generations = h("input", {
    ariaLabel: "Generations to rewind",
    value: "4",
    size: 4,
    autocomplete: "off",
  });
  const rewind = () => act("rewind", { generations: generations.value });
  generations.addEventListener("keydown", ({ key }) => key === "Enter" && rewind());
  const [rewindButton, measureButton] = [textButton("", rewind), textButton("", measure)];

  // The list outlasts the frames of a run, and a measurement lasts until the next edit.
  let [edit, generation] = ["", ""];
  const follow = () => {
    const { status } = app;
    if (status?.tab !== app.tab) return;
    setText(rewindButton, status.selection ? "Rewind these" : "Rewind all");
    setText(measureButton, status.selection ? "Measure with the selected input" : "Measure as a conduit");
    if (app.pointer?.isBusy) return;
    const isEdited = edit !== String([status.tab, status.edits]);
    const hasMoved = generation !== status.generation.full && !status.isRunning && !status.progress;
    if (isEdited) conduit.clear();
    if (!isEdited && !hasMoved) return;
    [edit, generation] = [String([status.tab, status.edits]), status.generation.full];
    list();
  };
  on(["frame", "pointer"], follow, signal);
  follow();
  const rewinding = row(rewindButton, "by", generations, "generations");
  return stack(rewinding, row(measureButton), conduit.element, ships.element);
}
