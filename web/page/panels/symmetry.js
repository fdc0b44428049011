// Choosing a symmetry to draw with.

import { h, muted, rebuild, row, setText, stack, textButton } from "../dom.js";
import { app, on, setView } from "../state.js";
import { centreHere, symmetries, symmetry } from "../symmetry.js";

/** @param {AbortSignal} signal */
export function symmetryPanel(signal) {
  const [choices, note] = [h("div", { className: "list" }), muted("")];
  const centre = textButton("", centreHere);
  /** @param {[string, {name: string}]} entry */
  const choice = ([kind, { name }]) => {
    const onclick = () => {
      if (symmetry() === "none") centreHere();
      setView({ symmetry: kind });
    };
    return h("button", { type: "button", value: kind, onclick }, name);
  };
  const follow = () => {
    const offered = Object.entries(symmetries());
    rebuild(choices, offered, () => offered.map(choice));
    for (const button of choices.querySelectorAll("button"))
      button.ariaPressed = String(button.value === symmetry());
    centre.disabled = symmetry() === "none";
    const label = app.status?.selection ? "Centre it on the selection" : "Centre it";
    setText(centre, label);
    const words =
      offered.length > 1
        ? "The pen, the line and the rectangle are repeated about the centre. For a centre between cells, select the cells around it. A random fill has its own centre."
        : "Only squares and hexagons can be drawn with a symmetry.";
    setText(note, words);
  };
  on(["frame", "choice"], follow, signal);
  follow();
  return stack(choices, row(centre), note);
}
