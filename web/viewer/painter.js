// Paints the last frame through the present camera, so that panning and zooming never wait for the worker.

import { textOf } from "../page/camera.js";

/** @import {Camera} from "../page/camera.js" @import {Point} from "../page/types.js" */
/** @import {Frame, Playback} from "./playback.js" */
/** @typedef {{states: number[][], grid: string, outside: string, label: string, halos: Map<string, string>}} Inks */

/** Pixels across the smallest cells that have their own shapes, and lines between them. */
const SMALLEST = { shaped: 5, lined: 4, linedUnasked: 8 };
/** A lone cell in a large sample is still drawn this strongly. */
const FAINTEST = 0.5;
/** A label is seen within this many doublings of its own zoom, and fades through the last. */
const LABEL_RANGE = 2;

const contextOf = (canvas = document.createElement("canvas")) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @param {number[]} color */
const css = (color, alpha = 1) => `rgb(${color.join(" ")} / ${alpha})`;
/** @param {number[]} color */
const isDim = ([red, green, blue]) => 0.3 * red + 0.6 * green + 0.1 * blue < 128;

/** Red, green and blue of any colour that CSS knows. @param {string} color */
function partsOf(color) {
  const context = Object.assign(contextOf(), { fillStyle: color });
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

/** The rule's colours, then the script's theme, then its own colours. @param {Playback} playback @param {boolean} isDark
 * @returns {Inks} */
export function inksFor({ facts, script }, isDark) {
  /** @type {Record<string, string>} */
  const chosen = Object.assign({}, script.theme?.slice(0, facts.states === 2 ? 2 : 1), script.colors);
  // A script that colours cells and not the paper was written for a black one.
  const hasOwnColors = Object.keys(chosen).some((part) => part !== "GRID");
  const isOnDark = chosen[0] ? isDim(partsOf(chosen[0])) : isDark || hasOwnColors;
  const table = isOnDark ? facts.colors.dark : facts.colors.light;
  const states = Array.from({ length: facts.states }, (_, state) =>
    chosen[state] ? partsOf(chosen[state]) : [...table.subarray(3 * state, 3 * state + 3)],
  );
  // A rule whose colours need a dark paper has brought its own.
  if (isDim([...table]) !== isOnDark) states[0] = [...table.subarray(0, 3)];
  const ink = isDim(states[0]) ? [255, 255, 255] : [0, 0, 0];
  const [grid, label] = [script.colors.GRID ?? css(ink, 0.11), css(ink)];
  const labelColors = new Set(script.labels.map(({ color }) => color ?? label));
  const halos = new Map([...labelColors].map((color) => [color, isDim(partsOf(color)) ? "#fff8" : "#000"]));
  return { states, grid, outside: css(ink, 0.14), label, halos };
}

export class Painter {
  #context;
  #scratch = contextOf();
  /** What the scratch canvas holds. @type {[Frame?, Inks?]} */
  #held = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#context = contextOf(canvas);
  }

  /** @param {Playback} playback @param {Inks} inks */
  paint(playback, inks) {
    const [context, { camera }, { frame, facts, script }] = [this.#context, playback.framing, playback];
    const { canvas } = context;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
    context.fillStyle = css(inks.states[0]);
    context.fillRect(0, 0, camera.width, camera.height);
    const isLined = script.grid ?? (script.isEmpty && camera.scale >= SMALLEST.linedUnasked);
    // The frame may be from before a zoom. It serves until the next comes, unless it would be only a blur.
    if (frame?.shift === 0 && !camera.tiling.isSquare && camera.scale >= SMALLEST.shaped) {
      this.#paintShapes(frame, camera, inks, isLined);
    } else if (frame && Math.abs(frame.shift - camera.shift) <= 10) {
      this.#paintBitmap(frame, camera, inks);
      if (isLined && camera.tiling.isSquare && camera.scale >= SMALLEST.lined) this.#paintLines(camera, inks);
    }
    if (facts.grid[2] || facts.grid[3]) this.#paintOutside(facts.grid, camera, inks);
    this.#paintLabels(playback, inks);
  }

  /** @param {Frame} frame @param {Inks} inks */
  #bitmapOf(frame, inks) {
    const { canvas } = this.#scratch;
    if (this.#held[0] === frame && this.#held[1] === inks) return canvas;
    const [{ samples, size, shift }, { states }] = [frame, inks];
    const [table, areShades] = [new Uint8ClampedArray(4 * 256), shift > 0 && states.length === 2];
    for (let value = 1; value < (areShades ? 256 : states.length); value++) {
      const opacity = areShades ? FAINTEST * 255 + (1 - FAINTEST) * value : 255;
      table.set([...states[areShades ? 1 : value], opacity], 4 * value);
    }
    const image = new ImageData(...size);
    const [pixels, words] = [new Uint32Array(image.data.buffer), new Uint32Array(table.buffer)];
    for (let at = 0; at < samples.length; at++) pixels[at] = words[samples[at]];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    this.#scratch.putImageData(image, 0, 0);
    this.#held = [frame, inks];
    return canvas;
  }

  /** @param {Frame} frame @param {Camera} camera @param {Inks} inks */
  #paintBitmap(frame, camera, inks) {
    const [context, { right, down }] = [this.#context, camera.tiling];
    const scale = camera.scale * 2 ** (frame.shift - camera.shift);
    const corner = camera.pixelAt(camera.offsetOf(frame.corner));
    context.save();
    context.transform(right[0] * scale, 0, down[0] * scale, down[1] * scale, ...corner);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#bitmapOf(frame, inks), 0, 0);
    context.restore();
  }

  /** @param {Frame} frame @param {Camera} camera @param {Inks} inks @param {boolean} isLined */
  #paintShapes({ samples, corner, size }, camera, inks, isLined) {
    const [context, { scale, width, height }] = [this.#context, camera];
    const [left, top] = camera.offsetOf(corner);
    const [oddX, oddY] = corner.map((at) => Number(at & 1n));
    const colors = inks.states.map((color) => css(color));
    Object.assign(context, { strokeStyle: inks.grid, lineWidth: 0.5 });
    for (let at = 0; at < samples.length; at++) {
      if (!samples[at] && !isLined) continue;
      const [column, row] = [at % size[0], Math.floor(at / size[0])];
      const [x, y] = camera.pixelAt([left + column + 0.5, top + row + 0.5]);
      if (x < -scale || y < -scale || x > width + scale || y > height + scale) continue;
      context.beginPath();
      for (const [dx, dy] of camera.tiling.shapes[((column + oddX) & 1) + 2 * ((row + oddY) & 1)]) {
        context.lineTo(x + dx * scale * 0.97, y + dy * scale * 0.97);
      }
      context.closePath();
      if (samples[at]) Object.assign(context, { fillStyle: colors[samples[at]] }).fill();
      else context.stroke();
    }
  }

  /** @param {Camera} camera @param {Inks} inks */
  #paintLines(camera, inks) {
    const [context, thickness] = [this.#context, 1 / devicePixelRatio];
    const [left, top] = camera.pixelAt(camera.offsetOf(camera.cellAt([0, 0])));
    const sharp = (/** @type {number} */ at) => Math.round(at / thickness) * thickness;
    context.fillStyle = inks.grid;
    for (let x = left; x < camera.width; x += camera.scale)
      context.fillRect(sharp(x), 0, thickness, camera.height);
    for (let y = top; y < camera.height; y += camera.scale)
      context.fillRect(0, sharp(y), camera.width, thickness);
  }

  /** Shades what lies beyond a bounded grid. @param {number[]} grid @param {Camera} camera @param {Inks} inks */
  #paintOutside(grid, camera, inks) {
    const far = BigInt(Math.ceil(Math.max(...camera.reach)) + 16) << BigInt(camera.shift);
    const [columns, rows] = camera.middle.map((middle, axis) =>
      grid[2 + axis]
        ? [grid[axis], grid[axis] + grid[2 + axis] - 1].map(BigInt)
        : [middle - far, middle + far],
    );
    const outside = new Path2D();
    for (const corner of camera.outline([textOf([columns[0], rows[0]]), textOf([columns[1], rows[1]])])) {
      outside.lineTo(...corner);
    }
    outside.rect(0, 0, camera.width, camera.height);
    Object.assign(this.#context, { fillStyle: inks.outside }).fill(outside, "evenodd");
  }

  /** @param {Playback} playback @param {Inks} inks */
  #paintLabels({ script, framing: { camera, trackOffset }, age }, inks) {
    const context = this.#context;
    context.save();
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    for (const { at, scale, isFixed, text, size, hasFixedSize, alpha, color, times } of script.labels) {
      const doublings = camera.zoom - Math.log2(scale);
      const strength = Math.min(1, LABEL_RANGE - Math.abs(doublings));
      if (strength <= 0 || age < times[0] || age > times[1]) continue;
      const place = at.map((cells, axis) => cells + (isFixed ? 0 : trackOffset[axis]) + 0.5);
      if (!place.every(Number.isFinite)) continue;
      const whole = camera.offsetOf([BigInt(Math.floor(place[0])), BigInt(Math.floor(place[1]))]);
      const offset = place.map(
        (cells, axis) => whole[axis] + (cells - Math.floor(cells)) / 2 ** camera.shift,
      );
      const [x, y] = camera.pixelAt(/** @type {Point} */ (offset));
      const [lines, pixels] = [text.split("\n"), hasFixedSize ? size : size * 2 ** doublings];
      Object.assign(context, {
        font: `${pixels}px system-ui, sans-serif`,
        globalAlpha: alpha * strength,
        fillStyle: color ?? inks.label,
        strokeStyle: inks.halos.get(color ?? inks.label),
        lineWidth: pixels / 8,
      });
      for (const [number, line] of lines.entries()) {
        const middle = y + (number - (lines.length - 1) / 2) * pixels * 1.1;
        context.strokeText(line, x, middle);
        context.fillText(line, x, middle);
      }
    }
    context.restore();
  }
}
