// The panel beside the board. Each is built when it opens, and its signal ends all that it started when it closes.

import { fill, find, h, iconButton } from "../dom.js";
import { app, choose, on } from "../state.js";
import { circuitPanel } from "./circuit.js";
import { identifyPanel } from "./identify.js";
import { learnPanel } from "./learn.js";
import { patternsPanel } from "./patterns.js";
import { quizPanel } from "./quiz.js";
import { rulePanel } from "./rule.js";
import { sharePanel } from "./share.js";
import { tourPanel } from "./tour.js";
import { boardPanel, viewPanel } from "./view.js";

/** @type {Record<string, [string, (signal: AbortSignal) => HTMLElement]>} */
const PANELS = {
  patterns: ["Patterns", patternsPanel],
  learn: ["Learn", learnPanel],
  board: ["Classroom board", boardPanel],
  tour: ["Tour", tourPanel],
  quiz: ["Quiz", quizPanel],
  circuit: ["Circuit", circuitPanel],
  identify: ["Identify", identifyPanel],
  share: ["Save and share", sharePanel],
  rule: ["Rule", rulePanel],
  view: ["Colours and marks", viewPanel],
};

export function showPanels() {
  const holder = find("#panel", HTMLElement);
  let [shown, closing] = ["", new AbortController()];
  on(["choice"], () => {
    if (app.panel === shown) return;
    closing.abort();
    [shown, closing] = [app.panel, new AbortController()];
    const hadFocus = holder.contains(document.activeElement);
    holder.hidden = !shown;
    if (!shown) {
      fill(holder);
      if (hadFocus) find("#board", HTMLElement).focus();
      return;
    }
    const [title, build] = PANELS[shown];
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
      h("div", { className: "content" }, build(closing.signal)),
    );
    heading.focus();
  });
}
