// The population over all that has run.

import { find, h, setText } from "./dom.js";
import { app, on } from "./state.js";

/** @import {Graph, Point} from "./types.js" */

const holder = find("#graph", HTMLElement);
const canvas = h("canvas", { role: "img", ariaLabel: "Population over time" });
const [highest, first, last] = [h("span"), h("span"), h("span")];

/** @param {Graph} graph */
function draw({ points, now }) {
  const { clientWidth: width, clientHeight: height } = canvas;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext("2d");
  if (!context || points.length === 0) return;
  const color = getComputedStyle(canvas).getPropertyValue("--accent");
  /** @param {Point} point @returns {Point} */
  const place = ([x, y]) => [4 + x * (width - 8), 4 + (1 - y) * (height - 8)];
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: 1.5, lineJoin: "round" });
  for (const point of points) context.lineTo(...place(point));
  context.stroke();
  context.lineTo(...place([points[points.length - 1][0], 0]));
  context.lineTo(...place([points[0][0], 0]));
  context.globalAlpha = 0.12;
  context.fill();
  context.globalAlpha = 1;
  context.beginPath();
  context.arc(...place(now), 3.5, 0, 2 * Math.PI);
  context.fill();
}

export function showGraph() {
  holder.append(h("b", {}, "Population"), highest, canvas, first, last);
  on(["frame", "choice"], () => {
    const graph = app.view.graph && app.status?.graph;
    holder.hidden = !graph;
    if (!graph) return;
    setText(highest, `0 to ${graph.highest}`);
    setText(first, `Generation ${graph.first}`);
    setText(last, graph.last);
    draw(graph);
  });
}
