// What is drawn over the cells: changes, neighbour counts, outlines and the cell under the pointer.

import { colorOf, eachCell, trace } from "./layers.js";
import { app, camera } from "./state.js";

/** @import {Area, Frame, Point, Status} from "./types.js" */
/** @typedef {{paper: string, outside: string, grid: string, accent: string, born: string, died: string, faint: string, cone: string}} Inks */

/** Smaller cells have no room for a number, or for a mark. */
export const SMALLEST_COUNTED = 11;
const SMALLEST_MARKED = 5;
const DIED = 1;
const BORN = 2;

/** @param {CanvasPath} path @param {Area} area */
export function traceArea(path, area, margin = 0) {
  const outward = [-margin, margin, margin, -margin];
  /** @type {Point[]} */
  const corners = camera
    .outline(area)
    .map(([x, y], at) => [x + outward[at], y + (at < 2 ? -margin : margin)]);
  trace(path, [0, 0], corners, 1);
}

/** @param {CanvasRenderingContext2D} context @param {Area} area @param {string} color
 * @param {{tint?: number, dash?: number[], margin?: number}} [style] */
export function outline(context, area, color, { tint = 0, dash = [], margin = 0.5 } = {}) {
  context.save();
  context.beginPath();
  traceArea(context, area, margin);
  Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: 1.5, lineJoin: "round" });
  context.setLineDash(dash);
  context.stroke();
  context.globalAlpha = tint;
  if (tint > 0) context.fill();
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Frame} frame @param {Uint8Array} changes @param {Inks} inks */
function markChanges(context, frame, changes, inks) {
  context.lineWidth = Math.max(1, camera.scale / 14);
  Object.assign(context, { fillStyle: inks.born, strokeStyle: inks.died });
  /** @param {number} index @param {Point} middle @param {Point[]} shape */
  const mark = (index, middle, shape) => {
    context.beginPath();
    trace(context, middle, shape, camera.scale * (changes[index] === DIED ? 0.78 : 1));
    if (changes[index] === DIED) context.stroke();
    if (changes[index] === BORN) context.fill();
  };
  eachCell(frame, mark, changes);
}

/** @param {CanvasRenderingContext2D} context @param {Frame} frame @param {Uint8Array} counts @param {Inks} inks */
function writeCounts(context, frame, counts, inks) {
  const size = Math.max(8, camera.scale * (camera.tiling.isSquare ? 0.5 : 0.42));
  Object.assign(context, {
    font: `600 ${size}px system-ui, sans-serif`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const isLight = (/** @type {number} */ value) => frame.colors[3 * value + 1] > 150;
  eachCell(frame, (index, [x, y]) => {
    const value = frame.layers.cells?.[index] ?? 0;
    if (counts[index] === 0 && value === 0) return;
    const isBorn = frame.layers.changes?.[index] === BORN;
    const onCell = isBorn || isLight(value) !== isLight(0) ? colorOf(frame.colors, 0) : inks.faint;
    context.fillStyle = value === 0 ? inks.faint : onCell;
    context.fillText(String(counts[index]), x, y + size / 14);
  });
}

/** Marks that belong under the grid lines. @param {CanvasRenderingContext2D} context @param {Inks} inks */
export function markCells(context, inks) {
  const { frame } = app;
  if (frame?.shift !== 0) return;
  const { changes, counts } = frame.layers;
  if (changes && camera.scale >= SMALLEST_MARKED) markChanges(context, frame, changes, inks);
  if (counts && camera.scale >= SMALLEST_COUNTED) writeCounts(context, frame, counts, inks);
}

/** @param {CanvasRenderingContext2D} context @param {Status} status @param {Inks} inks */
export function markAreas(context, { lightCone, selection, floating }, inks) {
  if (lightCone) outline(context, lightCone, inks.cone, { tint: 0.08 });
  if (floating) outline(context, floating.area, inks.accent, { dash: [5, 4], margin: 3 });
  else if (selection && !app.frame?.layers.selected) outline(context, selection, inks.accent, { tint: 0.12 });
  if (app.lasso.length > 0) {
    const half = 0.5 * 2 ** -camera.shift;
    context.beginPath();
    for (const [x, y] of app.lasso.map((cell) => camera.offsetOf(cell)))
      context.lineTo(...camera.pixelAt([x + half, y + half]));
    context.closePath();
    Object.assign(context, { strokeStyle: inks.accent, lineWidth: 1.5 });
    context.stroke();
  }
  if (app.sighting && !floating)
    outline(context, app.sighting.area, inks.accent, { dash: [2, 4], margin: 4 });
  if (app.pointer && !floating && app.tool !== "pan" && camera.scale >= 8) {
    const [left, top] = camera.offsetOf(app.pointer.cell);
    context.beginPath();
    trace(context, camera.pixelAt([left + 0.5, top + 0.5]), camera.shapeOf(app.pointer.cell));
    Object.assign(context, { strokeStyle: inks.accent, lineWidth: 2 });
    context.stroke();
  }
}
