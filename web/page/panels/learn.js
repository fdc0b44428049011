// The ways in for students and teachers.

import { h, icon, stack } from "../dom.js";
import { choose } from "../state.js";

export function learnPanel() {
  /** @param {string} name @param {string} title @param {string} detail @param {() => unknown} onclick */
  const choice = (name, title, detail, onclick) =>
    h(
      "button",
      { type: "button", className: "choice", onclick },
      icon(name),
      h("span", {}, h("b", {}, title), h("small", {}, detail)),
    );
  return stack(
    choice("LuBookOpen", "Take the tour", "From the rules to a working computer, with live examples.", () =>
      choose({ panel: "tour" }),
    ),
    choice("LuGrid3x3", "Classroom board", "The 19×19 exercise, with the reason for each cell's fate.", () =>
      choose({ panel: "board" }),
    ),
    choice("LuCheck", "Check your program", "Paste what it printed, and see where it goes wrong.", () =>
      choose({ panel: "homework" }),
    ),
    choice("LuCpu", "Build a circuit", "Gates, counters and a whole computer, made of gliders.", () =>
      choose({ panel: "circuit" }),
    ),
    choice("LuTrophy", "Quiz", "Name that pattern, its period or its speed.", () =>
      choose({ panel: "quiz" }),
    ),
  );
}
