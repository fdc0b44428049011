// Build a circuit, set its inputs and read its outputs.

import { act, ask, obey, post } from "../connection.js";
import { h, menu, muted, rebuild, row, setText, stack, textButton } from "../dom.js";
import { reading } from "../labels.js";
import { app, on } from "../state.js";
import { answering } from "./answering.js";

/** @import {Circuit, Site} from "../types.js" */

/** Goes to the next tick of the circuit in the present tab, or to the one before. @param {"next" | "before"} way */
export function stepTick(way) {
  const clock = app.status?.circuit?.clock;
  if (clock) act("go_to", { generation: clock[way] });
}

/** The switches and the lamps of the circuit in the present tab. @param {AbortSignal} signal */
export function circuitControls(signal) {
  const [switches, lamps, tick] = [stack(), stack(), h("b", { className: "grow tick" })];
  const stepper = row(
    tick,
    textButton("Tick back", () => stepTick("before")),
    textButton("Next tick", () => stepTick("next")),
  );
  const element = stack(switches, stepper, lamps);

  /** A button for a bit, and a field for a word. @param {Site} site */
  const switchOf = ({ label, input }) => {
    const ariaLabel = `Input ${label}`;
    if (input !== undefined)
      return Object.assign(
        textButton(label, () => act("flip_input", { input })),
        { ariaLabel },
      );
    const field = h("input", { ariaLabel, inputMode: "numeric", size: 6, autocomplete: "off" });
    field.onchange = async () => {
      await act("set_inputs", { text: `${label}=${field.value}` });
      // What was refused gives way to the value that still holds.
      delete field.dataset.shown;
      follow();
    };
    return h("label", {}, `${label} = `, field);
  };
  /** @param {string} title @param {Site[]} sites */
  const lampsOf = (title, sites) => {
    const lamp = (/** @type {Site} */ site) =>
      h("span", { className: `lamp ${site.value === true ? "lit" : ""}` }, reading(site));
    return sites.length > 0 ? [h("h3", {}, title), row(...sites.map(lamp))] : [];
  };
  /** @param {Circuit} circuit */
  const readings = ({ inputNumbers, registers, outputs, outputNumbers, generation, clock }) => [
    inputNumbers.length > 0 && h("p", {}, inputNumbers.join(", ")),
    ...lampsOf("Registers", registers),
    ...lampsOf("Outputs", outputs),
    outputNumbers.length > 0 && h("p", {}, h("b", {}, outputNumbers.join(", "))),
    muted(
      clock
        ? `They are read from the cells. A tick takes ${clock.period} generations.`
        : `They are read from the cells, from generation ${generation} on.`,
    ),
  ];
  const follow = () => {
    const circuit = app.status?.circuit;
    element.hidden = !circuit;
    if (!circuit) return;
    const { source, inputs, inputNumbers, registers, outputs, clock } = circuit;
    switches.hidden = inputs.length === 0;
    rebuild(switches, source, () => [h("h3", {}, "Inputs"), row(...inputs.map(switchOf))]);
    for (const [at, control] of [...switches.querySelectorAll("button, input")].entries()) {
      const value = String(inputs[at].value);
      if (!(control instanceof HTMLInputElement)) {
        setText(control, reading(inputs[at]));
        control.ariaPressed = value;
      } else if (control.dataset.shown !== value) {
        [control.value, control.dataset.shown] = [value, value];
      }
    }
    stepper.hidden = !clock;
    setText(tick, `Tick ${clock?.tick ?? "?"}`);
    // A running machine would be read out without end.
    lamps.ariaLive = clock && app.status?.isRunning ? "off" : "polite";
    rebuild(lamps, [source, inputNumbers, registers, outputs], () => readings(circuit));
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
    const lines = shown.split("\n").length;
    Object.assign(source, { rows: Math.min(12, Math.max(4, lines)), wrap: lines > 4 ? "off" : "soft" });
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
    muted(
      "Write and, or, xor, not and brackets, or arithmetic on words such as “input n:4”. To remember, write “register i:4 = 0; next i = i + n”.",
    ),
  );
}
