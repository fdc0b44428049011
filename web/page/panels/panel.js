// The panel beside the board. Most are built when they open, and their signal ends all that they started when they
// close. Those in which the user has a place to lose are put aside instead, and get the event `reopen`.

import { fill, find, focusBoard, h, iconButton } from "../dom.js";
import { app, choose, on } from "../state.js";
import { circuitPanel } from "./circuit.js";
import { findPanel } from "./find.js";
import { glidersPanel } from "./gliders.js";
import { homeworkPanel } from "./homework.js";
import { identifyPanel } from "./identify.js";
import { learnPanel } from "./learn.js";
import { patternsPanel } from "./patterns.js";
import { quizPanel } from "./quiz.js";
import { rulePanel } from "./rule.js";
import { scriptsPanel } from "./scripts.js";
import { sharePanel } from "./share.js";
import { symmetryPanel } from "./symmetry.js";
import { tourPanel } from "./tour.js";
import { boardPanel, viewPanel } from "./view.js";

/** @type {Record<string, [string, (signal: AbortSignal) => HTMLElement]>} */
const PANELS = {
  patterns: ["Patterns", patternsPanel],
  scripts: ["Scripts", scriptsPanel],
  learn: ["Learn", learnPanel],
  board: ["Classroom board", boardPanel],
  homework: ["Check your program", homeworkPanel],
  tour: ["Tour", tourPanel],
  quiz: ["Quiz", quizPanel],
  circuit: ["Circuit", circuitPanel],
  identify: ["Identify", identifyPanel],
  gliders: ["Gliders", glidersPanel],
  find: ["Find", findPanel],
  share: ["Save and share", sharePanel],
  rule: ["Rule", rulePanel],
  view: ["Colours and marks", viewPanel],
  symmetry: ["Symmetry", symmetryPanel],
};
const LASTING = ["patterns", "board", "homework", "tour", "quiz", "circuit"];

/** @type {Map<string, HTMLElement>} */
const putAside = new Map();

/** @param {string} name @param {AbortSignal} closing */
function contentOf(name, closing) {
  const [old, lasts] = [putAside.get(name), LASTING.includes(name)];
  old?.firstChild?.dispatchEvent(new Event("reopen"));
  const content =
    old ??
    h("div", { className: "content" }, PANELS[name][1](lasts ? new AbortController().signal : closing));
  if (lasts) putAside.set(name, content);
  return content;
}

export function showPanels() {
  const holder = find("#panel", HTMLElement);
  let [shown, closing] = ["", new AbortController()];
  on(["choice"], () => {
    if (app.panel === shown) return;
    closing.abort();
    const old = putAside.get(shown);
    if (old) old.dataset.scrolled = String(old.scrollTop);
    [shown, closing] = [app.panel, new AbortController()];
    const hadFocus = holder.contains(document.activeElement);
    holder.hidden = !shown;
    if (!shown) {
      fill(holder);
      if (hadFocus) focusBoard();
      return;
    }
    const [[title], content] = [PANELS[shown], contentOf(shown, closing.signal)];
    const heading = h("h2", { id: "panel-title", tabIndex: -1 }, title);
    heading.style.outline = "none";
    fill(
      holder,
      h(
        "div",
        { className: "heading" },
        heading,
        iconButton("LuX", "Close the panel", () => choose({ panel: "" })),
      ),
      content,
    );
    content.scrollTop = Number(content.dataset.scrolled ?? 0);
    // On a phone, a field would bring up the keyboard.
    const field = matchMedia("(pointer: fine)").matches && content.querySelector("input.first");
    heading.focus();
    if (field instanceof HTMLInputElement) {
      field.focus({ preventScroll: true });
      field.select();
    }
  });
}
