// The rule picker.

import { textOf } from "../camera.js";
import { act, ask } from "../connection.js";
import { focusBoard, h, muted, row, stack, textButton } from "../dom.js";
import { app, camera, on } from "../state.js";
import { symmetry } from "../symmetry.js";
import { answering } from "./answering.js";
import { labReport } from "./lab.js";

/** @import {RuleWords} from "../types.js" */

/** Cells across a quick random fill, at most. */
const WIDEST_FILL = 1024;

/** Fills the selection, or else the grid, or else the middle of the view. */
async function fillAtRandom() {
  const fill = () => act("fill", { percent: app.percent, state: 1, symmetry: symmetry() });
  if (app.status?.selection) return fill();
  const { columns, rows } = app.status?.rule ?? {};
  const half = Math.min(WIDEST_FILL / 2, (Math.min(camera.width, camera.height) / 2 ** camera.zoom) * 0.3);
  const [x, y] = camera.middle;
  const [across, down] = [half / camera.tiling.right[0], half].map((cells) => BigInt(Math.ceil(cells)));
  const ends = [textOf([x - across, y - down]), textOf([x + across, y + down])];
  const [from, to] = ends.map((end, at) => [columns?.[at] ?? end[0], rows?.[at] ?? end[1]]);
  await Promise.all([act("select", { from, to }), fill()]);
  return act("deselect");
}

/** @param {AbortSignal} signal */
export function rulePanel(signal) {
  const input = h("input", {
    className: "first",
    ariaLabel: "Rule",
    placeholder: "B3/S23, HighLife, B2/S34H…",
    autocomplete: "off",
    spellcheck: false,
  });
  const [words, lab, known] = [answering(signal), answering(signal), answering(signal)];
  known.element.ariaLive = "off";

  const describe = () =>
    words.show(async (latest) => {
      /** @type {RuleWords} */
      const { name, family, description } = await ask(
        "rule",
        { rule: input.value, theme: app.theme },
        latest,
      );
      return [
        h("p", {}, h("b", {}, name ?? ""), h("span", { className: "muted" }, name ? ` · ${family}` : family)),
        h("p", {}, description),
      ];
    });
  const explore = () =>
    lab.work("Trying random patterns for ten seconds…", (latest) => labReport(input.value, latest));
  let shown = "";
  const follow = () => {
    if (!app.status || app.status.rule.text === shown) return;
    shown = app.status.rule.text;
    if (input.value !== shown) lab.clear();
    input.value = shown;
    describe();
  };
  input.oninput = () => {
    lab.clear();
    describe();
  };
  on(["frame"], follow, signal);
  follow();

  known.show(async (latest) => {
    /** @type {{name: string, rule: string, group: string, description: string}[]} */
    const rules = await ask("rules", {}, latest);
    return [...new Set(rules.map(({ group }) => group))].flatMap((group) => {
      const buttons = rules
        .filter((rule) => rule.group === group)
        .map(({ name, rule, description }) => {
          const onclick = () =>
            act("set_rule", { rule }).then(() => form.scrollIntoView({ block: "nearest" }));
          return h(
            "button",
            { type: "button", tip: description, onclick },
            name,
            rule !== name && h("span", { className: "muted" }, rule),
          );
        });
      return [h("h3", {}, group), h("div", { className: "list" }, ...buttons)];
    });
  });

  const form = h("form", { className: "row" }, input, h("button", { className: "text primary" }, "Use"));
  form.onsubmit = (event) => {
    event.preventDefault();
    act("set_rule", { rule: input.value }).then((isSet) => isSet && focusBoard());
  };
  return stack(
    form,
    words.element,
    row(textButton("Fill at random", fillAtRandom), textButton("Is it a game of life?", explore)),
    lab.element,
    muted(
      "End a rule with :T64,64 for a torus, or :P64,64 for a plane with edges. Open a .rule file to use its rule.",
    ),
    known.element,
  );
}
