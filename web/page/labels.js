// The labels of a circuit's inputs, gates, registers and outputs, and the ways of its gliders.

import { outline } from "./marks.js";
import { app, camera } from "./state.js";

/** @import {Circuit, Point, Site} from "./types.js" @import {Inks} from "./marks.js" */

/** Of a label, in pixels. */
const HEIGHT = 22;
/** What a column of labels leaves free for the buttons at the bottom. */
const FOOT = 90;
/** Of each kind. More would only run off the screen. */
const MOST_LABELS = 100;

/** The left, top, right and bottom of each input's label, as last painted. @type {number[][]} */
let switches = [];

/** `sum = 1` @param {Site} site */
export const reading = ({ label, value }) =>
  `${label} = ${typeof value === "boolean" ? Number(value) : (value ?? "?")}`;

/** The input whose label is at a pixel, or -1. From afar its whole gun serves too. @param {Point} pixel */
export function inputAt([x, y]) {
  const holds = (/** @type {number[]} */ [left, top, right, bottom]) =>
    left <= x && x <= right && top <= y && y <= bottom;
  const inputs = app.status?.circuit?.inputs ?? [];
  const onLabel = inputs.findLastIndex((_, at) => holds(switches[at] ?? []));
  if (onLabel >= 0 || camera.scale > 3) return inputs[onLabel]?.input ?? -1;
  const hit = inputs.find(({ area }) => holds([...camera.outline(area)[0], ...camera.outline(area)[2]]));
  return hit?.input ?? -1;
}

/** From afar a lone glider cannot be seen, so it is marked, and its wire is lit.
 * @param {CanvasRenderingContext2D} context @param {number[][]} wires @param {Inks} inks */
function markWires(context, wires, inks) {
  const [dark, lit, gliders] = [new Path2D(), new Path2D(), new Path2D()];
  // From near by it becomes a ring around the cells.
  const radius = Math.max(2.5, 4 * 2 ** camera.zoom);
  for (const wire of wires) {
    const pixel = (/** @type {number} */ point) =>
      camera.pixelAt(camera.offsetOf([BigInt(wire[2 * point]), BigInt(wire[2 * point + 1])]));
    const path = wire.length > 8 ? lit : dark;
    path.moveTo(...pixel(0));
    for (const corner of [1, 2, 3]) path.lineTo(...pixel(corner));
    if (path === dark) continue;
    const [x, y] = pixel(4);
    gliders.moveTo(x + radius, y);
    gliders.arc(x, y, radius, 0, 2 * Math.PI);
  }
  context.save();
  Object.assign(context, { lineWidth: 1, strokeStyle: inks.faint, fillStyle: inks.died, globalAlpha: 0.16 });
  context.stroke(dark);
  Object.assign(context, { strokeStyle: inks.died, globalAlpha: 0.4 });
  context.stroke(lit);
  context.globalAlpha = radius > 5 ? 0.2 : 1;
  context.fill(gliders);
  context.restore();
}

/** The first place for a label from here that is clear of others. A column that is full goes on beside itself.
 * @param {number[][]} taken @param {Point} wanted @param {number} width @param {1 | -1} way Down and right, or up and left.
 * @returns {Point} */
function freePlace(taken, [x, first], width, way) {
  for (let y = first; ; ) {
    const box = taken.find((box) => x < box[2] && box[0] < x + width && y < box[3] && box[1] < y + HEIGHT);
    if (!box) return [x, y];
    y = way > 0 ? box[3] + 2 : box[1] - HEIGHT - 2;
    if (y < 0 || y > camera.height - FOOT) [x, y] = [way > 0 ? box[2] + 16 : box[0] - width - 16, first];
  }
}

/** @param {CanvasRenderingContext2D} context @param {Circuit} circuit @param {Inks} inks */
export function labelCircuit(context, { inputs, gates, registers, outputs, wires }, inks) {
  markWires(context, wires, inks);
  Object.assign(context, {
    font: "600 12px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 1.5,
  });
  for (const { area, label } of gates) {
    const [[left, top], , [right]] = camera.outline(area);
    if (right - left < 8) continue;
    outline(context, area, inks.faint, { dash: [2, 3], tint: 0.06 });
    context.fillStyle = inks.faint;
    const text = [label, label.replace(/.*: /, "")].find(
      (text) => context.measureText(text).width < right - left,
    );
    if (text) context.fillText(text, (left + right) / 2, top - 9);
  }
  /** The left, top, right and bottom of the labels so far. @type {number[][]} */
  const taken = [];
  /** @param {Site} site @param {string} color @param {boolean} isInput */
  const pill = (site, color, isInput) => {
    const { area } = site;
    const [[left, top], , [right, bottom]] = camera.outline(area);
    const [text, isLit] = [reading(site), site.value === true];
    const width = context.measureText(text).width + 16;
    // Inputs stand on a staircase that rises to the right, so from afar only their left is free. The ends of a
    // diagonal are free on their outer sides.
    const isBeside = right - left < width && (isInput || wires.length > 0 || registers.length > 0);
    const across = !isBeside ? (left + right - width) / 2 : isInput ? left - width + 4 : right + 14;
    const down = isInput ? top - HEIGHT - 3 : bottom + 3;
    const [x, y] = freePlace(taken, [across, down], width, isInput ? -1 : 1);
    outline(context, area, color, { tint: isLit ? 0.14 : 0 });
    Object.assign(context, { fillStyle: isLit ? color : inks.paper, strokeStyle: color });
    if (y !== down && x === across && isBeside) {
      context.beginPath();
      context.moveTo(isInput ? left : right, isInput ? top : bottom);
      context.lineTo(isInput ? x + width : x, y + HEIGHT / 2);
      context.globalAlpha = 0.3;
      context.stroke();
      context.globalAlpha = 1;
    }
    context.beginPath();
    context.roundRect(x, y, width, HEIGHT, HEIGHT / 2);
    context.fill();
    context.stroke();
    context.fillStyle = isLit ? inks.paper : color;
    context.fillText(text, x + width / 2, y + HEIGHT / 2 + 0.5);
    taken.push([x, y, x + width, y + HEIGHT]);
    return taken[taken.length - 1];
  };
  const isNear = (/** @type {Site} */ { area }) => camera.touches(area);
  for (const site of [...outputs, ...registers].filter(isNear).slice(0, MOST_LABELS))
    pill(site, inks.born, false);
  switches = inputs
    .slice(0, MOST_LABELS)
    .map((input) => (isNear(input) ? pill(input, inks.accent, true) : []));
}
