// Paints the last frame through the present camera, so panning and zooming never wait for the program.

import { cellOf, contains } from "./camera.js";
import { find } from "./dom.js";
import { labelCircuit } from "./labels.js";
import { colorOf, eachCell, paintLayer, showsShapes, trace } from "./layers.js";
import { markAreas, markCells, traceArea } from "./marks.js";
import { glide } from "./motion.js";
import { announce, app, camera, on } from "./state.js";
import { markSymmetry } from "./symmetry.js";
import { paintUnknown } from "./unknown.js";

/** @import {Area, RuleFacts, Status} from "./types.js" @import {Inks} from "./marks.js" */

/** Pixels across the smallest squares, and other tiles, that have lines between them. */
const SMALLEST_LINED = { square: 6, other: 9 };
/** Inks for a light and for a dark paper. A rule may bring a dark one to the light theme. */
const INKS = [
  {
    outside: "#eceff3",
    grid: "#c9d0db80",
    accent: "#2563eb",
    born: "#16934b",
    died: "#dc4628",
    faint: "#6b7587",
    cone: "#d98a0b",
  },
  {
    outside: "#252b37",
    grid: "#39415380",
    accent: "#6ea8fe",
    born: "#50d28c",
    died: "#f8715a",
    faint: "#98a2b4",
    cone: "#f0c850",
  },
];
const GHOST = "#e08a1e";

const canvas = find("#board", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
/** The lines between tiles take long to draw, and change only with the camera. */
const tileLines = { key: "", canvas: document.createElement("canvas") };

/** A table in which every value has one colour. @param {string} hex */
const plain = (hex) =>
  Uint8Array.from({ length: 768 }, (_, at) => Number.parseInt(hex.slice(1 + 2 * (at % 3)).slice(0, 2), 16));

/** The grid, as far as it is near the screen. @param {RuleFacts} rule @returns {Area} */
function gridArea({ columns, rows }) {
  const far = BigInt(Math.ceil(Math.max(...camera.reach)) + 16) << BigInt(camera.shift);
  const [across, down] = camera.middle.map((middle) => [String(middle - far), String(middle + far)]);
  return [
    [(columns ?? across)[0], (rows ?? down)[0]],
    [(columns ?? across)[1], (rows ?? down)[1]],
  ];
}

/** @param {RuleFacts} rule @param {Inks} inks */
function paintTiles(rule, inks) {
  const key = [
    camera.x,
    camera.y,
    camera.zoom,
    canvas.width,
    canvas.height,
    rule.text,
    inks.paper,
    app.view.grid,
  ].join();
  const lines = key === tileLines.key ? null : tileLines.canvas.getContext("2d");
  if (lines) {
    Object.assign(tileLines.canvas, { width: canvas.width, height: canvas.height });
    lines.setTransform(context.getTransform());
    Object.assign(lines, { fillStyle: inks.paper, strokeStyle: inks.grid, lineWidth: 0.75 });
    const { corner: first, size } = camera.window;
    const [corner, area, isBounded] = [cellOf(first), gridArea(rule), rule.columns || rule.rows];
    eachCell({ corner, size }, (index, middle, shape) => {
      const [x, y] = [index % size[0], Math.floor(index / size[0])];
      if (isBounded && !contains(area, [corner[0] + BigInt(x), corner[1] + BigInt(y)])) return;
      lines.beginPath();
      trace(lines, middle, shape);
      if (isBounded) lines.fill();
      if (app.view.grid) lines.stroke();
    });
    tileLines.key = key;
  }
  context.drawImage(tileLines.canvas, 0, 0, camera.width, camera.height);
}

/** @param {RuleFacts} rule @param {Inks} inks */
function paintPaper(rule, inks) {
  const isBounded = rule.columns || rule.rows;
  context.fillStyle = isBounded ? inks.outside : inks.paper;
  context.fillRect(0, 0, camera.width, camera.height);
  if (showsShapes() && camera.scale >= SMALLEST_LINED.other) return paintTiles(rule, inks);
  if (!isBounded) return;
  context.beginPath();
  traceArea(context, gridArea(rule), 0.5);
  Object.assign(context, { fillStyle: inks.paper, strokeStyle: inks.faint, lineWidth: 1 });
  context.fill();
  context.stroke();
}

/** The edges of Margolus blocks are stronger, unless they would flicker. @param {Status} status @param {Inks} inks */
function paintSquareLines({ rule, blocks, isRunning }, inks) {
  const [[left, top], , [right, bottom]] = camera.outline(gridArea(rule));
  const [thickness, { scale }] = [1 / devicePixelRatio, camera];
  const corner = camera.cellAt([0, 0]);
  const first = camera.pixelAt(camera.offsetOf(corner));
  const ink = (/** @type {number} */ axis, /** @type {number} */ line) =>
    blocks && !isRunning && (Number(corner[axis] & 1n) + line) % 2 === blocks[axis]
      ? `${inks.faint}90`
      : inks.grid;
  const sharp = (/** @type {number} */ at) => Math.round(at / thickness) * thickness;
  for (let x = first[0], line = 0; x < Math.min(right - 1, camera.width); x += scale, line++) {
    context.fillStyle = ink(0, line);
    if (x > left + 1) context.fillRect(sharp(x), top, thickness, bottom - top);
  }
  for (let y = first[1], line = 0; y < Math.min(bottom - 1, camera.height); y += scale, line++) {
    context.fillStyle = ink(1, line);
    if (y > top + 1) context.fillRect(left, sharp(y), right - left, thickness);
  }
}

function paint() {
  const { frame, status } = app;
  if (!frame || !status) return;
  const inks = { paper: colorOf(frame.colors, 0), ...INKS[Number(frame.colors[1] < 128)] };
  context.setTransform(canvas.width / camera.width, 0, 0, canvas.height / camera.height, 0, 0);
  paintPaper(status.rule, inks);
  context.globalAlpha = 0.3;
  if (frame.layers.under) paintLayer(context, "under", plain(inks.faint));
  context.globalAlpha = status.floating?.isForeseeing ? 0.4 : 0.55;
  if (frame.layers.ghost) paintLayer(context, "ghost", plain(GHOST));
  context.globalAlpha = 1;
  paintLayer(context, "cells", frame.colors);
  markCells(context, inks);
  paintUnknown(context, inks);
  context.globalAlpha = 0.25;
  if (frame.layers.selected) paintLayer(context, "selected", plain(inks.accent));
  context.globalAlpha = 1;
  const showsStates = status.rule.states > 2 && app.view.coloring === "state";
  if (frame.layers.floating) paintLayer(context, "floating", showsStates ? frame.colors : plain(inks.accent));
  if (app.view.grid && camera.tiling.isSquare && camera.scale >= SMALLEST_LINED.square)
    paintSquareLines(status, inks);
  if (status.circuit) labelCircuit(context, status.circuit, inks);
  markSymmetry(context, inks.cone);
  markAreas(context, status, inks);
}

/** @type {Promise<void> | null} */
let nextPaint = null;
let lastPaint = 0;

export function repaint() {
  nextPaint ??= new Promise((resolve) => {
    requestAnimationFrame((now) => {
      nextPaint = null;
      if (glide(Math.min(now - lastPaint, 34))) announce("camera");
      lastPaint = now;
      paint();
      resolve();
    });
  });
}

/** Resolves once the last frame has been shown, so that none is skipped. A hidden page paints nothing. */
export async function painted() {
  if (nextPaint && !document.hidden)
    await Promise.race([nextPaint, new Promise((resolve) => setTimeout(resolve, 100))]);
}

function resize() {
  const { width, height } = canvas.getBoundingClientRect();
  const showsAll = () => app.status?.bounds && camera.shows(app.status.bounds);
  const showedAll = showsAll();
  Object.assign(camera, { width: Math.max(1, width), height: Math.max(1, height) });
  // A panel that opens must not cut off a pattern that was whole.
  if (showedAll && !showsAll() && app.status?.bounds) {
    camera.approach(app.status.bounds);
    camera.zoomTo(Math.min(camera.zoom, camera.zoomFor(app.status.bounds)));
  }
  Object.assign(canvas, {
    width: Math.round(camera.width * devicePixelRatio),
    height: Math.round(camera.height * devicePixelRatio),
  });
  // Resizing wipes the canvas, which would flash.
  context.fillStyle = getComputedStyle(canvas).getPropertyValue("--paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  paint();
  announce("camera");
}

export function startPainting() {
  on(["frame", "camera", "choice", "pointer"], repaint);
  resize();
  new ResizeObserver(resize).observe(canvas);
}
