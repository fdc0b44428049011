// The ways in for students and teachers.

import { act } from "../connection.js";
import { h, icon, stack } from "../dom.js";
import { app, camera, choose, fitAll, setView } from "../state.js";

/** @import {View} from "../state.js" */

/** Runs an example in the tab that lessons share.
 * @param {string} title
 * @param {{pattern: string, view?: Partial<View>, speed?: number, zoomOut?: number, waits?: boolean}} example */
export async function showExample(title, { pattern, view = {}, speed = 2, zoomOut = 0, waits = false }) {
  if (!(await act("open_example", { title, text: pattern }))) return;
  const framing = () => {
    fitAll();
    camera.zoomTo(camera.zoom - zoomOut);
  };
  choose({ framing, frame: null, view: { ...app.view, ...view } });
  await act("speed", { notch: speed });
  if (!waits) await act("run");
}

async function openBoard() {
  // The board is fitted to the room that the panel leaves.
  choose({ panel: "board" });
  if (!(await act("open_board"))) return;
  setView({ changes: true, counts: true, why: true });
  act("speed", { notch: 1 });
}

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
    choice(
      "LuBookOpen",
      "Take the tour",
      "From the rules to a working computer part, with live examples.",
      () => choose({ panel: "tour" }),
    ),
    choice(
      "LuGrid3x3",
      "Classroom board",
      "The 19×19 exercise, with the reason for each cell's fate.",
      openBoard,
    ),
    choice("LuCpu", "Build a circuit", "Turn any Boolean expression into gliders that compute it.", () =>
      choose({ panel: "circuit" }),
    ),
    choice("LuTrophy", "Quiz", "Name that pattern, its period or its speed.", () =>
      choose({ panel: "quiz" }),
    ),
  );
}
