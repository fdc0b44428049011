// Saving the cells, and making pictures of them.

import { ACTIONS } from "../actions.js";
import { h, menu, muted, row, stack, textButton } from "../dom.js";
import { host } from "../host.js";
import { app, on } from "../state.js";
import { copy, download } from "../transfer.js";
import { nameField } from "./about.js";
import { momentChoice } from "./moment.js";

const FORMATS = [
  ["rle", "RLE, for any program"],
  ["mc", "Macrocell, for any size"],
  ["mc.gz", "Macrocell, compressed"],
  ["cells", "Plaintext"],
  ["txt", "Grid of . and O"],
  ["lif", "Life 1.06"],
  ["csv", "CSV, cells only"],
  ["apg", "apgcode, cells only"],
];
const PICTURES = [
  ["gif", "GIF animation"],
  ["apng", "PNG animation"],
  ["png", "PNG picture"],
  ["svg", "SVG picture"],
];

/** @param {AbortSignal} signal */
export function sharePanel(signal) {
  const onlySelection = h("input", { type: "checkbox" });
  const scope = h("label", { className: "check" }, onlySelection, "Only the selection");
  const moment = momentChoice(signal);
  const subject = () => ({ selection: onlySelection.checked && !scope.hidden, start: moment.isStart() });
  const follow = () => scope.toggleAttribute("hidden", !app.status?.selection);
  on(["frame"], follow, signal);
  follow();

  const [format, picture] = [menu("Format", FORMATS), menu("Kind of picture", PICTURES)];
  const generations = h("input", {
    ariaLabel: "Generations",
    placeholder: "to suit the pattern",
    autocomplete: "off",
  });
  const length = row("Generations", generations);
  picture.onchange = () => length.toggleAttribute("hidden", ["png", "svg"].includes(picture.value));
  const save = () => download({ make: "pattern", extension: format.value, ...subject() });
  const render = () => {
    const looks = {
      theme: app.theme,
      coloring: app.view.coloring,
      generations: length.hidden ? "" : generations.value,
    };
    return download({ make: "picture", extension: picture.value, ...subject(), ...looks });
  };
  return stack(
    nameField(signal),
    moment.element,
    scope,
    h("h3", {}, "Pattern file"),
    row(format, textButton("Save", save, true)),
    ...host.sharing(subject),
    h("h3", {}, "Picture"),
    row(picture, textButton("Export", render, true)),
    length,
    muted(
      "An oscillator loops through its period, and a spaceship is followed. The colours are those on the screen.",
    ),
    h("h3", {}, "Clipboard"),
    row(
      textButton("Copy RLE", () => copy({ make: "pattern", extension: "rle", ...subject() }, "as RLE")),
      textButton("Copy . O text", () => copy({ make: "board", ...subject() }, "as text")),
      textButton("Paste", ACTIONS.paste.run),
    ),
  );
}
