// Painting a layer of samples: as a stretched bitmap, or cell by cell where tiles have shapes to show.

import { app, camera } from "./state.js";

/** @import {Frame, Point} from "./types.js" */

/** Smaller tiles are drawn as the slanted squares that they are stored in. */
const SMALLEST_SHAPED = 5;

const bitmaps = new WeakMap();
/** One canvas for each layer, used again for each frame. @type {Record<string, CanvasRenderingContext2D | null>} */
const scratch = {};

export const showsShapes = () => !camera.tiling.isSquare && camera.scale >= SMALLEST_SHAPED;

/** Calls `visit` with the index, the middle and the corners of each of a frame's cells that is on the screen.
 * @param {Pick<Frame, "corner" | "size">} frame
 * @param {(index: number, middle: Point, shape: Point[]) => void} visit
 * @param {Uint8Array} [layer] If given, cells whose value there is 0 are left out. */
export function eachCell({ corner, size }, visit, layer) {
  const [left, top] = camera.offsetOf(corner);
  const [oddX, oddY] = corner.map((at) => Number(at & 1n));
  const { width, height, scale, tiling } = camera;
  for (let y = 0; y < size[1]; y++) {
    const [startX, middleY] = camera.pixelAt([left + 0.5, top + y + 0.5]);
    if (middleY < -scale || middleY > height + scale) continue;
    for (let x = 0; x < size[0]; x++) {
      const middleX = startX + x * tiling.right[0] * scale;
      if (layer?.[y * size[0] + x] === 0 || middleX < -scale || middleX > width + scale) continue;
      visit(y * size[0] + x, [middleX, middleY], tiling.shapes[((x + oddX) & 1) + 2 * ((y + oddY) & 1)]);
    }
  }
}

/** @param {CanvasPath} path @param {Point} middle @param {Point[]} shape */
export function trace(path, [x, y], shape, scale = camera.scale) {
  path.moveTo(x + shape[0][0] * scale, y + shape[0][1] * scale);
  for (let at = 1; at <= shape.length; at++) {
    path.lineTo(x + shape[at % shape.length][0] * scale, y + shape[at % shape.length][1] * scale);
  }
}

/** @param {Uint8Array} colors @param {number} value */
export const colorOf = (colors, value) => `rgb(${colors.subarray(3 * value, 3 * value + 3).join(" ")})`;

/** @param {string} name @param {Uint8Array} layer @param {Point} size @param {Uint8Array} colors */
function bitmapOf(name, layer, [width, height], colors) {
  scratch[name] ??= document.createElement("canvas").getContext("2d");
  const context = scratch[name];
  if (!context || bitmaps.has(layer)) return context?.canvas;
  const { canvas } = context;
  let image = bitmaps.get(canvas);
  if (image?.width !== width || image?.height !== height) {
    Object.assign(canvas, { width, height });
    image = new ImageData(width, height);
  }
  const table = new Uint8Array(1024);
  for (let value = 1; value < 256; value++)
    table.set([...colors.subarray(3 * value, 3 * value + 3), 255], 4 * value);
  const [pixels, words] = [new Uint32Array(image.data.buffer), new Uint32Array(table.buffer)];
  for (let at = 0; at < layer.length; at++) pixels[at] = words[layer[at]];
  context.putImageData(image, 0, 0);
  bitmaps.set(layer, true).set(canvas, image);
  return canvas;
}

/** @param {CanvasRenderingContext2D} context @param {string} name @param {Uint8Array} colors */
export function paintLayer(context, name, colors) {
  const [frame, layer] = [app.frame, app.frame?.layers[name]];
  // The frame may be from before a zoom. It serves until the next comes, unless it would be only a blur.
  if (!frame || !layer || Math.abs(frame.shift - camera.shift) > 10) return;
  if (showsShapes() && frame.shift === 0) {
    // Small paths fill much faster than one large one.
    let inked = 0;
    const fillCell = (
      /** @type {number} */ index,
      /** @type {Point} */ middle,
      /** @type {Point[]} */ shape,
    ) => {
      if (layer[index] !== inked) context.fillStyle = colorOf(colors, layer[index]);
      inked = layer[index];
      context.beginPath();
      trace(context, middle, shape, camera.scale * 0.97);
      context.fill();
    };
    eachCell(frame, fillCell, layer);
    return;
  }
  const bitmap = bitmapOf(name, layer, frame.size, colors);
  const { right, down } = camera.tiling;
  const scale = camera.scale * 2 ** (frame.shift - camera.shift);
  context.save();
  context.transform(
    right[0] * scale,
    0,
    down[0] * scale,
    down[1] * scale,
    ...camera.pixelAt(camera.offsetOf(frame.corner)),
  );
  context.imageSmoothingEnabled = false;
  if (bitmap) context.drawImage(bitmap, 0, 0);
  context.restore();
}
