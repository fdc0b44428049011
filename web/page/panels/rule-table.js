// A field for a rule table, which is pasted, typed or taken from a file.

import { obey, post } from "../connection.js";
import { h, row, stack, textButton } from "../dom.js";
import { chooseFiles } from "../reading.js";
import { answering } from "./answering.js";

/** A message to the program holds 1 MiB. */
const LARGEST_TABLE = 1_000_000;
const EXAMPLE = `@RULE Mine
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
0,1,0,0,0,1`;

/** It outlasts the panel, so that closing that loses no typing. */
let draft = "";

/** Whether text that was pasted as a rule is a table. @param {string} text */
export const isTable = (text) => /@(RULE|TABLE|TREE)|n_states|num_nodes/.test(text);

/** @param {AbortSignal} signal */
export function tableField(signal) {
  const field = h("textarea", {
    ariaLabel: "Rule table",
    placeholder: EXAMPLE,
    value: draft,
    rows: 9,
    wrap: "off",
    spellcheck: false,
    autocapitalize: "off",
  });
  const outcome = answering(signal);

  const use = (text = field.value) => {
    draft = field.value = text;
    element.open = true;
    outcome
      .show(async () => {
        if (new Blob([JSON.stringify(text)]).size > LARGEST_TABLE)
          throw new Error("This table is over 1 MB. Open it as a file, and then choose its name here");
        await obey(await post("do", { do: "set_rule_table", text }));
        return [];
      })
      .then(() => outcome.element.scrollIntoView({ block: "nearest" }));
  };
  field.oninput = () => {
    draft = field.value;
  };
  field.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) use();
  };
  const fromFile = () => chooseFiles(async ([file]) => file && use(await file.text()));

  const element = h(
    "details",
    { id: "rule-table" },
    h("summary", {}, "Paste a rule table"),
    stack(
      field,
      row(
        textButton("Use this table", () => use(), true),
        textButton("From a file", fromFile),
      ),
      outcome.element,
    ),
  );
  /** Shows the pattern's own table, unless there is other text. @param {string | null} text */
  const offer = (text) => {
    if (!draft && text) field.value = text;
  };
  return { element, use, offer };
}
