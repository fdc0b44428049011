// The homework check: is what a student's program printed right, and if not, which bug is it?

import { ask } from "../connection.js";
import { h, menu, muted, row, stack, textButton } from "../dom.js";
import { withoutFlags } from "../flags.js";
import { copy } from "../transfer.js";
import { answering } from "./answering.js";

/** @typedef {{printed: string[], expected: string[], reasons: string[]}} Difference */

/** The program takes no larger message. */
const MOST_BYTES = 1_000_000;
const WIDEST_DRAWN = 60;

/** @param {string} title @param {string[]} rows @param {string[]} others Cells that differ from these are marked. */
function drawn(title, rows, others) {
  const cellsIn = (/** @type {string} */ cells, /** @type {number} */ y) =>
    [...cells].map((cell, x) =>
      h(cell === others[y][x] ? "span" : "mark", { className: cell === "O" ? "alive" : "" }),
    );
  const board = h(
    "div",
    { role: "img", ariaLabel: `${title}, with the wrong cells marked` },
    ...rows.flatMap(cellsIn),
  );
  board.style.gridTemplateColumns = `repeat(${rows[0].length}, 1fr)`;
  return h("figure", {}, h("figcaption", {}, title), board);
}

/** @param {Difference} difference */
function compared({ printed, expected, reasons }) {
  return [
    Math.max(expected.length, expected[0].length) <= WIDEST_DRAWN &&
      h(
        "div",
        { className: "boards" },
        drawn("Yours", printed, expected),
        drawn("Correct", expected, printed),
      ),
    muted("Counting rows and columns from 0:"),
    h("ul", {}, ...reasons.map((reason) => h("li", {}, reason))),
  ];
}

/** @param {AbortSignal} signal */
export function homeworkPanel(signal) {
  const output = h("textarea", {
    ariaLabel: "What your program printed",
    placeholder: "Paste what your program printed: two generations or more",
    rows: 6,
    wrap: "off",
    className: "printed",
    spellcheck: false,
  });
  const start = menu("It starts from", [
    ["printed", "its first board"],
    ["classroom", "the classroom board"],
    ["exam", "the exam board"],
  ]);
  const wraps = h("input", { type: "checkbox" });
  const field = (/** @type {string} */ label, /** @type {string} */ placeholder) =>
    h("input", { ariaLabel: label, placeholder, autocomplete: "off", className: "grow" });
  const [live, size, from] = [field("Live cell", "O"), field("Size", "19x19"), field("First board", "1")];
  const report = answering(signal);

  function question() {
    const sides = size.value
      .match(/^\s*(\d{1,9})\s*[x×,]\s*(\d{1,9})\s*$/i)
      ?.slice(1)
      .map(Number);
    if (size.value.trim() && !sides) throw new Error("Write the size as width and height, such as 19x19");
    if (!/^\s*([1-9]\d{0,8})?\s*$/.test(from.value)) throw new Error("The first board is a number, from 1");
    if (new Blob([JSON.stringify(output.value)]).size > MOST_BYTES)
      throw new Error("That is past the limit of 1 MB. The first few generations are enough");
    const given = { live: live.value.trim() || null, size: sides, from: Number(from.value) || null };
    return { output: output.value, start: start.value, wraps: wraps.checked, ...given };
  }

  const check = () =>
    report.work("Checking…", async (latest) => {
      /** @type {{isCorrect: boolean, headline: string, difference: Difference | null, remarks: string[]}} */
      const { isCorrect, headline, difference, remarks } = await ask("homework", question(), latest);
      return [
        h("p", { className: isCorrect ? "verdict right" : "verdict wrong" }, headline),
        ...(difference ? compared(difference) : []),
        ...remarks.map((remark) => h("p", {}, withoutFlags(remark))),
      ];
    });
  const form = h(
    "form",
    { className: "stack" },
    output,
    row("It starts from", start),
    h("label", { className: "check" }, wraps, "Opposite edges are joined"),
    h(
      "details",
      {},
      h("summary", {}, "If it is misread"),
      stack(row("Live cell", live), row("Size", size), row("First board", from)),
    ),
    row(
      h("button", { className: "text primary" }, "Check"),
      textButton("Copy the exam board", () => copy({ make: "exam_board" }, "the exam board")),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    check();
  };
  // A verdict is about the text and the settings that it was given for.
  form.oninput = () => report.clear();
  return stack(
    form,
    report.element,
    muted("On the exam board, every known bug shows within three generations."),
  );
}
