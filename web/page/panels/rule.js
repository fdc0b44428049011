// The rule picker.

import { textOf } from "../camera.js";
import { act, ask, settled } from "../connection.js";
import { fill, focusBoard, h, muted, row, stack, textButton } from "../dom.js";
import { app, camera, on } from "../state.js";
import { symmetry } from "../symmetry.js";
import { answering } from "./answering.js";
import { labReport } from "./lab.js";
import { ruleForm } from "./rule-form.js";
import { isTable, tableField } from "./rule-table.js";

/** @import {RuleWords} from "../types.js" */
/** @import {Form, Neighbourhood} from "./rule-form.js" */
/** @typedef {{name: string, rule: string, group: string, description?: string}} KnownRule */

/** Cells across a quick random fill, at most. */
const WIDEST_FILL = 1024;

/** Fills the selection, or else the grid, or else the middle of the view. */
async function fillAtRandom() {
  const sow = () => act("fill", { percent: app.percent, state: 1, symmetry: symmetry() });
  if (app.status?.selection) return sow();
  const { columns, rows } = app.status?.rule ?? {};
  const half = Math.min(WIDEST_FILL / 2, (Math.min(camera.width, camera.height) / 2 ** camera.zoom) * 0.3);
  const [x, y] = camera.middle;
  const [across, down] = [half / camera.tiling.right[0], half].map((cells) => BigInt(Math.ceil(cells)));
  const ends = [textOf([x - across, y - down]), textOf([x + across, y + down])];
  const [from, to] = ends.map((end, at) => [columns?.[at] ?? end[0], rows?.[at] ?? end[1]]);
  await Promise.all([act("select", { from, to }), sow()]);
  return act("deselect");
}

/** @param {KnownRule[]} rules @param {(rule: string) => unknown} use */
function ruleList(rules, use) {
  return [...new Set(rules.map(({ group }) => group))].flatMap((group) => {
    const buttons = rules
      .filter((rule) => rule.group === group)
      .map(({ name, rule, description }) =>
        h(
          "button",
          { type: "button", tip: description, onclick: () => use(rule) },
          name,
          rule !== name && h("span", { className: "muted" }, rule),
        ),
      );
    return [h("h3", {}, group), h("div", { className: "list" }, ...buttons)];
  });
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
  const [formHolder, table] = [stack(), tableField(signal)];
  known.element.ariaLive = "off";
  // It lies below the form, whose buttons would otherwise move as it grows and shrinks.
  const meaning = h("p", { ariaLive: "polite" });

  /** @type {ReturnType<typeof ruleForm> | undefined} */
  let counts;
  /** The rule in the field, as the form shows it. @type {Form | null | undefined} */
  let described;
  /** While changes to the form are on their way, it is ahead of any answer. */
  let changesUnderWay = 0;
  const showForm = () => described !== undefined && changesUnderWay === 0 && counts?.show(described);

  const describe = () =>
    words.show(async (latest) => {
      /** @type {RuleWords & {form: Form | null}} */
      const { name, family, description, form } = await ask(
        "rule",
        { rule: input.value, theme: app.theme },
        latest,
      ).catch((error) => {
        if (!latest.aborted) meaning.textContent = "";
        throw error;
      });
      if (latest.aborted) return [];
      described = form;
      showForm();
      meaning.textContent = description;
      return [
        h("p", {}, h("b", {}, name ?? ""), h("span", { className: "muted" }, name ? ` · ${family}` : family)),
      ];
    });
  const explore = () =>
    lab.work("Trying random patterns for ten seconds…", (latest) => labReport(input.value, latest));

  let shown = "";
  const showTabsRule = () => {
    shown = app.status?.rule.text ?? "";
    if (input.value !== shown) lab.clear();
    input.value = shown;
    describe();
  };
  /** If the rule is refused, the form goes back to the tab's. @param {string} rule */
  const useForm = async (rule) => {
    changesUnderWay++;
    await act("set_rule", { rule }).then(settled);
    changesUnderWay--;
    showTabsRule();
  };
  /** @param {string} rule */
  const useKnown = (rule) => act("set_rule", { rule }).then(() => field.scrollIntoView({ block: "nearest" }));

  const listChoices = () =>
    known.show(async (latest) => {
      /** @type {{rules: KnownRule[], neighbourhoods: Neighbourhood[], table: string | null}} */
      const choices = await ask("rules", {}, latest);
      table.offer(choices.table);
      if (!counts) {
        counts = ruleForm(choices.neighbourhoods, useForm);
        fill(formHolder, counts.element);
        showForm();
      }
      return ruleList(choices.rules, useKnown);
    });
  const follow = () => {
    if (!app.status || app.status.rule.text === shown) return;
    showTabsRule();
    // A table may have been added.
    const { name, text } = app.status.rule;
    if (counts && name && text.startsWith(name)) listChoices();
  };
  input.oninput = () => {
    lab.clear();
    describe();
  };
  input.onpaste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isTable(text)) return;
    event.preventDefault();
    table.use(text);
  };
  on(["frame"], follow, signal);
  follow();
  listChoices();

  const field = h("form", { className: "row" }, input, h("button", { className: "text primary" }, "Use"));
  field.onsubmit = (event) => {
    event.preventDefault();
    act("set_rule", { rule: input.value }).then((isSet) => isSet && focusBoard());
  };
  return stack(
    field,
    words.element,
    formHolder,
    meaning,
    row(textButton("Fill at random", fillAtRandom), textButton("Is it a game of life?", explore)),
    lab.element,
    table.element,
    muted("End a rule with :T64,64 for a torus, or :P64,64 for a plane with edges."),
    known.element,
  );
}
