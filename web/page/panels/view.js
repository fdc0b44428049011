// How the cells are coloured and marked, in general and on the classroom board.

import { act } from "../connection.js";
import { h, menu, muted, rebuild, row, stack, textButton } from "../dom.js";
import { app, choose, on, setView } from "../state.js";
import { copy } from "../transfer.js";
import { lesson } from "./lesson.js";

/** @typedef {"grid" | "changes" | "counts" | "why" | "cone" | "names" | "graph"} Mark */

/** @type {Record<Mark, string[]>} */
const MARKS = {
  grid: ["Grid lines"],
  changes: ["Mark changed cells", "Green was just born, and a red outline has just died."],
  counts: ["Show neighbour counts", "Where the cells are large enough."],
  why: ["Explain the cell under the pointer"],
  names: ["Name the object under the pointer"],
  cone: ["Show the light cone", "Nothing since the last edit can have gone beyond it."],
  graph: ["Show the population graph"],
};
/** @type {Record<string, string>} */
const LEGENDS = {
  state: "Each state has its colour. Zoomed out, two states are shaded by their density.",
  age: "From warm for the newly born to blue for 32 generations or more, counted since the last edit.",
  fate: "Red is about to die, and green is about to be born.",
};

/** @param {Mark} mark @param {AbortSignal} signal */
function checkbox(mark, signal) {
  const [label, detail] = MARKS[mark];
  const box = h("input", {
    type: "checkbox",
    checked: app.view[mark],
    onchange: () => setView({ [mark]: box.checked }),
  });
  on(["choice"], () => Object.assign(box, { checked: app.view[mark] }), signal);
  return h("label", { className: "check" }, box, label, detail && h("small", { className: "muted" }, detail));
}

/** @param {AbortSignal} signal */
function underneath(signal) {
  const tabs = menu("Underneath", []);
  tabs.onchange = () => setView({ under: tabs.value ? Number(tabs.value) : null });
  const follow = () => {
    const others = app.tabs.filter(({ id }) => id !== app.tab).map(({ id, title }) => [String(id), title]);
    rebuild(tabs, [others, app.view.under], () =>
      [["", "Nothing"], ...others].map(([value, title]) =>
        h("option", { value, selected: value === String(app.view.under) }, title),
      ),
    );
  };
  on(["frame", "choice"], follow, signal);
  follow();
  return stack(row("Underneath", tabs), muted("Another tab's cells, faintly, to compare or to trace."));
}

/** @param {AbortSignal} signal */
export function viewPanel(signal) {
  const coloring = menu("Colour by", [
    ["state", "State"],
    ["age", "Age"],
    ["fate", "Fate"],
  ]);
  const legend = muted("");
  const follow = () => {
    coloring.value = app.view.coloring;
    legend.textContent = LEGENDS[app.view.coloring];
  };
  coloring.onchange = () => setView({ coloring: coloring.value });
  on(["choice"], follow, signal);
  follow();
  const marks = /** @type {Mark[]} */ (Object.keys(MARKS));
  return stack(
    row("Colour by", coloring),
    legend,
    underneath(signal),
    h("h3", {}, "Marks"),
    ...marks.map((mark) => checkbox(mark, signal)),
  );
}

async function openBoard() {
  if (!(await act("open_board"))) return;
  setView({ changes: true, counts: true, why: true });
  act("speed", { notch: 1 });
}

/** @param {AbortSignal} signal */
export function boardPanel(signal) {
  const content = stack(
    h(
      "p",
      {},
      "A live cell with 2 or 3 live neighbours survives. A dead cell with exactly 3 is born. All else is dead next, and so is everything beyond the edge.",
    ),
    row(textButton("Copy as . O text", () => copy({ make: "board" }, "the board"), true)),
    checkbox("changes", signal),
    checkbox("counts", signal),
    checkbox("why", signal),
    row(textButton("Check your program's output", () => choose({ panel: "homework" }))),
  );
  const { element, show } = lesson(content, signal);
  show(openBoard);
  return element;
}
