// The labels of a circuit's inputs, gates and outputs.

import { outline } from "./marks.js";
import { app, camera } from "./state.js";

/** @import {Circuit, Point, Site} from "./types.js" @import {Inks} from "./marks.js" */

/** Of a label, in pixels. */
const HEIGHT = 22;

/** The left, top, right and bottom of each input's label, as last painted. @type {number[][]} */
let switches = [];

/** The input whose label is at a pixel, or -1. From afar its whole gun serves too. @param {Point} pixel */
export function inputAt([x, y]) {
  const holds = (/** @type {number[]} */ [left, top, right, bottom]) =>
    left <= x && x <= right && top <= y && y <= bottom;
  const inputs = app.status?.circuit?.inputs ?? [];
  const onLabel = inputs.findLastIndex((_, at) => holds(switches[at] ?? []));
  if (onLabel >= 0 || camera.scale > 3) return onLabel;
  return inputs.findIndex(({ area }) => holds([...camera.outline(area)[0], ...camera.outline(area)[2]]));
}

/** @param {CanvasRenderingContext2D} context @param {Circuit} circuit @param {Inks} inks */
export function labelCircuit(context, { inputs, gates, outputs }, inks) {
  Object.assign(context, {
    font: "600 12px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 1.5,
  });
  for (const { area, label } of gates) {
    const [[left, top], , [right]] = camera.outline(area);
    outline(context, area, inks.faint, { dash: [2, 3], tint: 0.06 });
    context.fillStyle = inks.faint;
    const text = [label, label.replace(/.*: /, "")].find(
      (text) => context.measureText(text).width < right - left,
    );
    if (text) context.fillText(text, (left + right) / 2, top - 9);
  }
  /** @param {Site} site @param {string} color @param {boolean} isInput */
  const pill = ({ area, label, value }, color, isInput) => {
    const [[left, top], , [right, bottom]] = camera.outline(area);
    const text = `${label} = ${value === null ? "?" : Number(value)}`;
    const width = context.measureText(text).width + 16;
    // Inputs stand on a staircase that rises to the right, so from afar only their left is free.
    const x = isInput && right - left < width ? left - width + 4 : (left + right - width) / 2;
    const y = isInput ? top - HEIGHT - 3 : bottom + 3;
    outline(context, area, color, { tint: value ? 0.14 : 0 });
    Object.assign(context, { fillStyle: value ? color : inks.paper, strokeStyle: color });
    context.beginPath();
    context.roundRect(x, y, width, HEIGHT, HEIGHT / 2);
    context.fill();
    context.stroke();
    context.fillStyle = value ? inks.paper : color;
    context.fillText(text, x + width / 2, y + HEIGHT / 2 + 0.5);
    return [x, y, x + width, y + HEIGHT];
  };
  for (const output of outputs) pill(output, inks.born, false);
  switches = inputs.map((input) => pill(input, inks.accent, true));
}
