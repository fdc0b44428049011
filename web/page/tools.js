// What each tool does with a press, a drag and a release.

import { contains, textOf } from "./camera.js";
import { act, ask } from "./connection.js";
import { inputAt } from "./labels.js";
import { pan } from "./motion.js";
import { complain, toast } from "./notices.js";
import { app, camera, choose } from "./state.js";
import { symmetry } from "./symmetry.js";
import { marking, penMarks } from "./unknown.js";

/** @import {Cell, Point} from "./types.js" */
/**
 * @typedef {object} Gesture
 * @property {(pixels: Point[]) => void} [move]
 * @property {(hasMoved: boolean) => void} [release]
 * @property {() => void} [cancel] Takes back what it has done, since it was the start of a pinch.
 */

/** Corners of a lasso's loop: as many as fit in one message. */
const LONGEST_LOOP = 10_000;

/** @param {Point} pixel */
const textAt = (pixel) => textOf(camera.cellAt(pixel));
/** @param {Point[]} pixels */
const latest = (pixels) => textAt(pixels[pixels.length - 1]);

/** @param {Point} start @returns {Gesture} */
export function panning(start) {
  let last = start;
  return {
    move(pixels) {
      const now = pixels[pixels.length - 1];
      pan([last[0] - now[0], last[1] - now[1]]);
      last = now;
    },
  };
}

/** @param {string} tool @param {Cell} start @returns {Gesture} */
export function drawing(tool, start) {
  if (tool !== "random" && camera.shift > 0) {
    toast("Zoom in to draw: each pixel now stands for several cells");
    return {};
  }
  if (tool === "pen" && penMarks()) return marking(start);
  const stroke = {
    stroke: crypto.getRandomValues(new Uint32Array(1))[0],
    tool,
    state: app.ink,
    percent: app.percent,
    symmetry: symmetry(),
    around: app.view.around,
  };
  const first = textOf(start);
  let last = first;
  act("draw", { ...stroke, points: [first] });
  return {
    move(pixels) {
      const points = tool === "pen" ? [last, ...pixels.map(textAt)] : [first, latest(pixels)];
      if (points.slice(1).every((point) => String(point) === String(last))) return;
      last = latest(pixels);
      act("draw", { ...stroke, points });
    },
    release: () => act("end_stroke"),
    cancel: () => act("cancel_stroke"),
  };
}

/** @param {(hasMoved: boolean) => boolean} lands @returns {Gesture} */
function carrying(lands) {
  return {
    move: (pixels) => act("carry", { to: latest(pixels) }),
    release: (hasMoved) => lands(hasMoved) && act("place"),
  };
}

/** Whether a press there would pick the selection up. @param {Cell} cell */
export function isOnSelection(cell) {
  const [selection, { frame }] = [app.status?.selection, app];
  if (!["select", "lasso"].includes(app.tool) || !selection || !contains(selection, cell)) return false;
  if (!frame?.layers.selected) return true;
  const [x, y] = cell.map((at, axis) => Number((at - frame.corner[axis]) >> BigInt(frame.shift)));
  return frame.layers.selected[y * frame.size[0] + x] > 0;
}

/** @param {Cell} start @returns {Gesture} */
function selecting(start) {
  act("deselect");
  return {
    move: (pixels) => act("select", { from: textOf(start), to: latest(pixels) }),
    cancel: () => act("deselect"),
  };
}

/** @param {Cell} start @returns {Gesture} */
function lassoing(start) {
  const loop = [start];
  act("deselect");
  return {
    move(pixels) {
      for (const cell of pixels.map((pixel) => camera.cellAt(pixel)))
        if (String(cell) !== String(loop.at(-1)) && loop.length < LONGEST_LOOP) loop.push(cell);
      choose({ lasso: loop });
    },
    release(hasMoved) {
      if (hasMoved) act("lasso", { points: loop.map(textOf) });
      choose({ lasso: [] });
    },
    cancel: () => choose({ lasso: [] }),
  };
}

/** A finger cannot hover, so it moves what floats, and a button places it.
 * @param {Point} pixel @param {boolean} isFinger @returns {Gesture} */
export function beginGesture(pixel, isFinger) {
  const cell = camera.cellAt(pixel);
  const at = textOf(cell);
  const input = app.status?.floating ? -1 : inputAt(pixel);
  if (input >= 0) return { release: (hasMoved) => hasMoved || act("flip_input", { input }) };
  if (app.tool === "pan" && (isFinger || !app.status?.floating)) return panning(pixel);
  if (app.status?.floating) {
    act("carry", { to: at });
    return carrying(() => !isFinger);
  }
  if (isOnSelection(cell)) {
    act("lift_selection", { at });
    return { ...carrying((hasMoved) => hasMoved), cancel: () => act("drop") };
  }
  switch (app.tool) {
    case "lasso":
      return lassoing(cell);
    case "select":
      return selecting(cell);
    case "pick":
      act("lift_object", { at });
      return { ...carrying((hasMoved) => hasMoved && !isFinger), cancel: () => act("drop") };
    case "dropper":
      ask("cell", { at }).then(({ state }) => choose({ ink: state, tool: "pen" }), complain);
      return {};
    default:
      return drawing(app.tool, cell);
  }
}
