// Searching for a parent of the pattern, or for the rest of one whose unknown cells are marked.

import { cellOf, textOf } from "../camera.js";
import { act, ask, settled } from "../connection.js";
import { h, muted, row, setText, stack, textButton } from "../dom.js";
import { complain } from "../notices.js";
import { app, choose, on, tabTitle } from "../state.js";
import { mark, unknownCells, unknownPen } from "../unknown.js";
import { answering } from "./answering.js";

/** @import {CellText} from "../types.js" */
/** @typedef {{sentence: string, more?: string, cells?: string, replaces?: string}} Answer */

/** The other phases of a completion may reach this far beyond its cells. */
const MARGIN_OF_PHASES = 2;

/** @param {string} ariaLabel @param {string} value */
const numberField = (ariaLabel, value, isSigned = false) =>
  h("input", {
    ariaLabel,
    value,
    size: 3,
    autocomplete: "off",
    required: true,
    pattern: isSigned ? " *-?\\d{1,4} *" : " *\\d{1,4} *",
    title: "A whole number",
  });

/** @param {HTMLInputElement} box @param {string} label @param {string} [detail] */
const check = (box, label, detail) =>
  h("label", { className: "check" }, box, label, detail && h("small", { className: "muted" }, detail));

const clearMarks = () => mark([...unknownCells().values()], false);

async function markSelection() {
  await settled();
  /** @type {CellText[]} */
  const cells = await ask("empty_cells");
  mark(cells.map(cellOf), true);
}

/** @param {AbortSignal} signal */
export function findPanel(signal) {
  const result = answering(signal);
  const reveal = () => result.element.scrollIntoView({ block: "nearest" });
  const [generations, margin] = [numberField("Generations back", "1"), numberField("Margin", "2")];
  const period = numberField("Period", "1");
  const moves = [numberField("Cells right", "0", true), numberField("Cells down", "0", true)];
  const [isFree, fewest, pen] = [0, 1, 2].map(() => h("input", { type: "checkbox" }));

  /** @param {"parent" | "completion"} question @param {HTMLInputElement[]} fields @param {() => object} details */
  const search = (question, fields, details) => {
    if (!fields.every((field) => field.reportValidity())) return;
    const [tab, title] = [app.tab, `${question === "parent" ? "Parent" : "Completion"} of ${tabTitle()}`];
    result.work(`Searching for a ${question}`, async (latest) => {
      await settled();
      const asked = { tab, selection: Boolean(app.status?.selection), fewest: fewest.checked, ...details() };
      /** @type {Answer} */
      const { sentence, more, cells, replaces } = await ask(question, asked, latest);
      const put = async () => {
        if (!(await act("put_find", { tab, cells, replaces }))) return;
        if (question === "completion" && tab === app.tab) clearMarks();
        result.clear();
      };
      requestAnimationFrame(reveal);
      const open = () => act("open_find", { cells, title });
      return [
        h("p", { className: "verdict" }, sentence),
        more && muted(more),
        cells && row(textButton("Put it in place", put, true), textButton("Open in a new tab", open)),
      ];
    });
    reveal();
  };
  const findParent = () =>
    search("parent", [generations, margin], () => ({
      generations: Number(generations.value),
      margin: isFree.checked ? null : Number(margin.value),
    }));
  const complete = () =>
    search("completion", [period, ...moves], () => ({
      unknown: [...unknownCells().values()].map(textOf),
      period: Number(period.value),
      moves: moves.map((field) => Number(field.value)),
      margin: MARGIN_OF_PHASES,
    }));

  isFree.onchange = () => Object.assign(margin, { disabled: isFree.checked });
  pen.onchange = () => {
    unknownPen.isOn = pen.checked;
    choose({ tool: "pen" });
  };
  const [parentButton, completeButton] = [textButton("", findParent), textButton("", complete)];
  const markButton = textButton("Mark the empty selected cells", () => markSelection().catch(complain));
  const clearButton = textButton("Clear marks", clearMarks);
  const follow = () => {
    const hasSelection = Boolean(app.status?.selection);
    setText(parentButton, hasSelection ? "Find a parent of the selection" : "Find a parent");
    setText(completeButton, hasSelection ? "Complete the selection" : "Complete it");
    pen.checked = unknownPen.isOn;
    markButton.disabled = !hasSelection;
    clearButton.disabled = completeButton.disabled = unknownCells().size === 0;
  };
  on(["frame", "choice"], follow, signal);
  follow();
  return stack(
    h("h3", {}, "A pattern that turns into this one"),
    row("Back by", generations, "with a margin of", margin),
    check(isFree, "Anything outside its box", "Then none proves a Garden of Eden"),
    row(parentButton),
    h("h3", {}, "The rest of this one"),
    check(pen, "The pen marks cells as unknown"),
    row(markButton, clearButton),
    row("Period", period, muted("1 is a still life")),
    row("Moving right", moves[0], "and down", moves[1]),
    row(completeButton),
    h("h3", {}, "The answer"),
    check(fewest, "With the fewest cells", "This can take much longer"),
    result.element,
  );
}
