// The bar over the board, which offers what suits the moment: for what floats, the selection or the tool.

import { PASTE_MODES } from "./actions.js";
import { buttonsFor } from "./buttons.js";
import { cellOf } from "./camera.js";
import { act, ask } from "./connection.js";
import { find, focusBoard, h, icon, menu, rebuild, setText } from "./dom.js";
import { brief } from "./numbers.js";
import { app, choose, on } from "./state.js";

/** @import {RuleWords, Status} from "./types.js" */

const bar = find("#context", HTMLElement);
const caption = h("b", { className: "caption" });
const phase = h("output", { tip: "Generations stepped while it floats" });
const foreseen = h("output", { id: "foreseen", className: "muted" });
const mode = menu(
  "Paste mode",
  PASTE_MODES.map((name) => [name, name[0].toUpperCase() + name.slice(1)]),
);
mode.dataset.tip = "How it combines with the cells under it (Shift+M)";
mode.onchange = () => act("paste_mode", { mode: mode.value });

/** The states of the rule, once the program has described it. */
const palette = { key: "", states: /** @type {RuleWords["states"]} */ ([]) };

/** @param {Status} status */
function forFloating(status) {
  const ghost = h("input", {
    id: "ghost",
    ariaLabel: "Ghost",
    placeholder: "Ghost",
    value: status.ghost ?? "",
    autocomplete: "off",
  });
  ghost.onchange = () => act("ghost", { generations: ghost.value });
  ghost.addEventListener("keydown", ({ key }) => key === "Enter" && focusBoard());
  const [earlier, later, ...ends] = buttonsFor(
    `earlier later | ${status.floating?.isPasted ? "ownTab" : "clear"} drop place`,
  );
  ends.at(-1)?.classList.add("primary");
  return [
    caption,
    ...buttonsFor("| flipAcross flipDown anticlockwise clockwise |"),
    h("div", { className: "row" }, earlier, phase, later),
    h("label", { tip: "Type a number of generations, to see the result in orange" }, icon("LuGhost"), ghost),
    foreseen,
    mode,
    ...ends,
  ];
}

function forTool() {
  const density = h("input", {
    type: "range",
    min: "1",
    max: "100",
    value: String(app.percent),
    ariaLabel: "Density",
  });
  const shown = h("output", {}, `${app.percent}%`);
  density.oninput = () => {
    app.percent = density.valueAsNumber;
    setText(shown, `${app.percent}%`);
  };
  const swatches = (palette.states.length > 2 ? palette.states : []).map(({ name, color }, state) => {
    const label = name ? `State ${state}: ${name}` : `State ${state}`;
    const swatch = h("span", { className: "swatch" });
    swatch.style.background = `rgb(${color.join(" ")})`;
    const ariaPressed = String(state === app.ink);
    return h(
      "button",
      { type: "button", ariaLabel: label, tip: label, ariaPressed, onclick: () => choose({ ink: state }) },
      swatch,
    );
  });
  return [app.tool === "random" && h("label", {}, "Density", density, shown), ...swatches];
}

/** @param {Status} status */
async function learnStates({ rule }) {
  const key = String([rule.text, app.theme]);
  if (key === palette.key) return;
  Object.assign(palette, { key, states: [] });
  if (app.ink >= rule.states || rule.states === 2) app.ink = 1;
  /** @type {RuleWords | null} */
  const words =
    rule.states > 2 ? await ask("rule", { rule: rule.text, theme: app.theme }).catch(() => null) : null;
  if (words && key === palette.key) palette.states = words.states;
  if (words) show();
}

function show() {
  const { status } = app;
  if (!status) return;
  learnStates(status);
  const { floating, selection } = status;
  const isDrawing = ["pen", "line", "rectangle", "random", "dropper"].includes(app.tool);
  const hasToolOptions = isDrawing && (app.tool === "random" || palette.states.length > 2);
  if (floating) {
    setText(caption, floating.label.slice(0, 30));
    setText(phase, `Phase ${floating.phase > 0 ? "+" : ""}${floating.phase}`);
    setText(foreseen, floating.foreseen ?? "");
    // Setting it again would close a menu that is open.
    if (mode.dataset.shown !== status.pasteMode) mode.dataset.shown = mode.value = status.pasteMode;
    rebuild(bar, ["floating", floating.isPasted], () => forFloating(status));
  } else if (selection && !hasToolOptions) {
    const [first, last] = selection.map(cellOf);
    setText(caption, `${brief(last[0] - first[0] + 1n)} × ${brief(last[1] - first[1] + 1n)}`);
    const list =
      "| cut copy paste clear crop fill | flipAcross flipDown anticlockwise clockwise | advance advanceRest find";
    rebuild(bar, "selection", () => [caption, ...buttonsFor(list)]);
  } else {
    rebuild(bar, [hasToolOptions, app.tool, app.ink, palette.key], () => (hasToolOptions ? forTool() : []));
  }
  bar.hidden = !bar.firstChild;
}

export function showContextBar() {
  on(["frame", "choice"], show);
}
