// Build a circuit, set its inputs and read its outputs.

import { act, ask, obey, post } from "../connection.js";
import { h, menu, muted, rebuild, row, stack, textButton } from "../dom.js";
import { app, on } from "../state.js";
import { answering } from "./answering.js";

/** @import {Circuit, Site} from "../types.js" */

/** The switches and the lamps of the circuit in the present tab. @param {AbortSignal} signal */
export function circuitControls(signal) {
  const [switches, lamps] = [stack(), stack()];
  const element = stack(switches, lamps);
  lamps.ariaLive = "polite";

  /** @param {Site} site @param {number} input */
  const switchOf = ({ label }, input) => {
    const button = textButton(label, () => act("flip_input", { input }));
    button.ariaLabel = `Input ${label}`;
    return button;
  };
  /** @param {Circuit} circuit */
  const readings = ({ inputNumbers, outputs, outputNumbers, generation }) => {
    const lamp = (/** @type {Site} */ { label, value }) =>
      h(
        "span",
        { className: `lamp ${value ? "lit" : ""}` },
        `${label} = ${value === null ? "?" : Number(value)}`,
      );
    return [
      inputNumbers.length > 0 && h("p", {}, inputNumbers.join(", ")),
      h("h3", {}, "Outputs"),
      row(...outputs.map(lamp)),
      outputNumbers.length > 0 && h("p", {}, h("b", {}, outputNumbers.join(", "))),
      muted(`They are read from the cells, from generation ${generation} on.`),
    ];
  };
  const follow = () => {
    const circuit = app.status?.circuit;
    element.hidden = !circuit;
    if (!circuit) return;
    rebuild(switches, circuit.source, () => [h("h3", {}, "Inputs"), row(...circuit.inputs.map(switchOf))]);
    for (const [at, button] of [...switches.querySelectorAll("button")].entries()) {
      const { label, value } = circuit.inputs[at];
      rebuild(button, value, () => [`${label} = ${Number(value)}`]);
      button.ariaPressed = String(value);
    }
    rebuild(lamps, [circuit.source, circuit.inputNumbers, circuit.outputs], () => readings(circuit));
  };
  on(["frame"], follow, signal);
  follow();
  return element;
}

/** @param {AbortSignal} signal */
export function circuitPanel(signal) {
  const source = h("textarea", {
    ariaLabel: "Expression",
    rows: 4,
    spellcheck: false,
    placeholder: "sum = a xor b\ncarry = a and b",
  });
  const [examples, outcome] = [menu("Example", [["", "Or pick an example…"]]), answering(signal)];
  /** @param {string} text */
  const build = (text) =>
    outcome.show(async () => obey(await post("do", { do: "open_circuit", text })).then(() => []));
  outcome.show(async () => {
    /** @type {{name: string, description: string}[]} */
    const known = await ask("circuits");
    examples.append(
      ...known.map(({ name, description }) => h("option", { value: name, title: description }, name)),
    );
    return [];
  });
  examples.onchange = () => examples.value && build(examples.value);
  let shown = "";
  const follow = () => {
    if (!app.status?.circuit || app.status.circuit.source === shown) return;
    shown = app.status.circuit.source;
    source.value = shown;
  };
  on(["frame"], follow, signal);
  follow();
  return stack(
    circuitControls(signal),
    h("h3", {}, "Expression"),
    source,
    row(
      textButton("Build", () => build(source.value || source.placeholder), true),
      examples,
    ),
    outcome.element,
    muted("Write and, or, xor, not and brackets. A stream of gliders is a 1, and no stream is a 0."),
  );
}
