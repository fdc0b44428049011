// Cells that are marked as unknown, for a completion. They are this window's own, and show while Find is open.

import { trace } from "./layers.js";
import { toast } from "./notices.js";
import { announce, app, camera } from "./state.js";

/** @import {Cell} from "./types.js" @import {Inks} from "./marks.js" @import {Gesture} from "./tools.js" */

/** As many as fit in one message. */
const MOST_MARKS = 10_000;
/** Smaller cells have no room for a question mark. */
const SMALLEST_LETTERED = 11;

/** @type {Map<number, Map<string, Cell>>} */
const marksOfTabs = new Map();

export const unknownPen = { isOn: false };
export const penMarks = () => unknownPen.isOn && app.panel === "find";

/** Those of the tab that is shown. */
export function unknownCells() {
  const marks = marksOfTabs.get(app.tab) ?? new Map();
  marksOfTabs.set(app.tab, marks);
  return /** @type {Map<string, Cell>} */ (marks);
}

/** @param {Cell[]} cells @param {boolean} isUnknown */
export function mark(cells, isUnknown) {
  const marks = unknownCells();
  for (const cell of cells) {
    if (!isUnknown) marks.delete(String(cell));
    else if (marks.size < MOST_MARKS) marks.set(String(cell), cell);
  }
  if (marks.size === MOST_MARKS) toast(`No more than ${MOST_MARKS.toLocaleString("en")} cells can be marked`);
  announce("choice");
}

/** The cells of a straight line, after its first. @param {Cell} from @param {Cell} to @returns {Cell[]} */
function lineAfter([x, y], to) {
  const [dx, dy] = [Number(to[0] - x), Number(to[1] - y)];
  const steps = Math.min(Math.max(Math.abs(dx), Math.abs(dy)), MOST_MARKS);
  const along = (/** @type {number} */ length, /** @type {number} */ step) =>
    BigInt(Math.round((length * (step + 1)) / steps));
  return Array.from({ length: steps }, (_, step) => [x + along(dx, step), y + along(dy, step)]);
}

/** A stroke that starts on a mark rubs marks out. @param {Cell} start @returns {Gesture} */
export function marking(start) {
  const before = new Map(unknownCells());
  const isUnknown = !before.has(String(start));
  let last = start;
  mark([start], isUnknown);
  return {
    move(pixels) {
      for (const cell of pixels.map((pixel) => camera.cellAt(pixel))) {
        mark(lineAfter(last, cell), isUnknown);
        last = cell;
      }
    },
    cancel() {
      marksOfTabs.set(app.tab, before);
      announce("choice");
    },
  };
}

/** @param {CanvasRenderingContext2D} context @param {Inks} inks */
export function paintUnknown(context, inks) {
  if (app.panel !== "find" || camera.shift > 0) return;
  const places = [...unknownCells().values()].map((cell) => {
    const [left, top] = camera.offsetOf(cell);
    return { middle: camera.pixelAt([left + 0.5, top + 0.5]), shape: camera.shapeOf(cell) };
  });
  context.save();
  context.beginPath();
  for (const { middle, shape } of places) trace(context, middle, shape);
  Object.assign(context, { fillStyle: inks.cone, globalAlpha: 0.35 });
  context.fill();
  const font = `600 ${camera.scale * 0.55}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", globalAlpha: 1 });
  if (camera.scale >= SMALLEST_LETTERED) for (const { middle } of places) context.fillText("?", ...middle);
  context.restore();
}
