// The rule lab's report: is this rule a game of life, by Bays' criteria?

import { ask, post } from "../connection.js";
import { h, muted } from "../dom.js";
import { app } from "../state.js";
import { showExample } from "./lesson.js";

/** @typedef {{label: string, caption: string, pattern: string}} Exhibit */
/** @typedef {{heading: string, verdict: string | null, text: string, table: string[][] | null, exhibits: Exhibit[]}} Section */

/** @param {string[][]} table Its first row is the headings. */
function tableOf([headings, ...rows]) {
  const rowOf = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    h("tr", {}, ...cells.map((cell) => h(tag, {}, cell)));
  return h(
    "div",
    { className: "table", tabIndex: 0 },
    h("table", {}, rowOf("th", headings), ...rows.map((cells) => rowOf("td", cells))),
  );
}

/** @param {Exhibit} exhibit @param {AbortSignal} signal */
async function exhibitButton({ label, caption, pattern }, signal) {
  const picture = await post("export", { make: "thumbnail", text: pattern, theme: app.theme }, signal);
  const src = URL.createObjectURL(await picture.blob());
  const onclick = () => showExample(label, { pattern, view: { follow: true } });
  return h(
    "button",
    { type: "button", className: "choice exhibit", onclick },
    h("img", { alt: "", src, onload: () => URL.revokeObjectURL(src) }),
    h("span", {}, h("b", {}, label), h("small", {}, caption)),
  );
}

/** @param {string} rule @param {AbortSignal} signal */
export async function labReport(rule, signal) {
  /** @type {{summary: string, sections: Section[]}} */
  const { summary, sections } = await ask("explore", { rule }, signal);
  const parts = [];
  for (const { heading, verdict, text, table, exhibits } of sections) {
    parts.push(
      h("p", {}, h("b", {}, heading), verdict && h("span", { className: "answer" }, verdict)),
      muted(text),
      table && tableOf(table),
    );
    for (const exhibit of exhibits) parts.push(await exhibitButton(exhibit, signal));
  }
  return [h("p", { className: "verdict" }, summary), ...parts];
}
