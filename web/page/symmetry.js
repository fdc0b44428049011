// The symmetry that the drawing tools and the random fill keep, and its mark on the board.

import { cellOf, textOf } from "./camera.js";
import { app, camera, gridArea, setView } from "./state.js";

/** @import {Area, Point} from "./types.js" */

/** @param {number} count */
const spokes = (count) => Array.from({ length: count }, (_, at) => (180 * at) / count);

/** The names of those that these tiles have, and the angles of their mirrors on the screen.
 * @returns {Record<string, {name: string, mirrors: number[]}>} */
export function symmetries() {
  const { isSquare, isHexagonal } = camera.tiling;
  const none = { name: "None", mirrors: [] };
  if (!isSquare && !isHexagonal) return { none };
  return {
    none,
    left_right: { name: "Left and right", mirrors: [90] },
    top_bottom: { name: "Top and bottom", mirrors: [0] },
    both_mirrors: { name: "Both mirrors", mirrors: [0, 90] },
    ...(isSquare && { diagonal: { name: "Diagonal", mirrors: [45] } }),
    half_turn: { name: "Half turn", mirrors: [] },
    turns: { name: isSquare ? "Quarter turns" : "Sixth turns", mirrors: [] },
    all: { name: "All turns and mirrors", mirrors: spokes(isSquare ? 4 : 6) },
  };
}

/** The one that was chosen, unless the rule has since changed to tiles that lack it. */
export const symmetry = () => (app.view.symmetry in symmetries() ? app.view.symmetry : "none");

/** Puts the centre in the middle of the selection, or else of a bounded grid, or else of the view. */
export function centreHere() {
  setView({ around: app.status?.selection ?? gridArea() ?? [textOf(camera.middle), textOf(camera.middle)] });
}

/** Where the program takes the centre to be: between cells only if the symmetry allows. @param {Area} around
 * @returns {Point} */
function centreOf(around) {
  const [first, last] = around.map(cellOf);
  const [across, down] = [0, 1].map((axis) => Number((first[axis] + last[axis]) & 1n));
  const kind = symmetry();
  // On hexagons, a mirror keeps only the edges that lie along it or across it.
  const fits = camera.tiling.isSquare
    ? across === down || !["diagonal", "turns", "all"].includes(kind)
    : kind === "half_turn" || (down === 0 && !["turns", "all"].includes(kind));
  const [left, top] = camera.offsetOf([(first[0] + last[0]) >> 1n, (first[1] + last[1]) >> 1n]);
  const [cell, half] = [2 ** -camera.shift, Number(fits) / 2];
  return camera.pixelAt([left + (0.5 + across * half) * cell, top + (0.5 + down * half) * cell]);
}

/** @param {CanvasRenderingContext2D} context @param {string} color */
export function markSymmetry(context, color) {
  if (symmetry() === "none" || !app.view.around) return;
  const [x, y] = centreOf(app.view.around);
  const far = Math.hypot(x, y) + camera.width + camera.height;
  context.save();
  Object.assign(context, { strokeStyle: color, lineWidth: 1.5, globalAlpha: 0.7 });
  context.beginPath();
  context.arc(x, y, 5, 0, 2 * Math.PI);
  for (const degrees of symmetries()[symmetry()].mirrors) {
    const [dx, dy] = [Math.cos, Math.sin].map((part) => far * part((degrees * Math.PI) / 180));
    context.moveTo(x - dx, y - dy);
    context.lineTo(x + dx, y + dy);
  }
  context.stroke();
  context.restore();
}
