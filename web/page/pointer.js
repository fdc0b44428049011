// Mouse, pen and fingers on the board.

import { textOf } from "./camera.js";
import { act } from "./connection.js";
import { find } from "./dom.js";
import { inputAt } from "./labels.js";
import { pan, zoom } from "./motion.js";
import { announce, app, camera, on } from "./state.js";
import { beginGesture, isOnSelection, panning } from "./tools.js";

/** @import {Cell, Point} from "./types.js" @import {Gesture} from "./tools.js" */

/** Pixels that a press may wander and still be a click. */
const SLOP = 6;
/** A finger's gesture starts only after this many milliseconds, in case a second one comes to pinch. */
const SECOND_FINGER = 90;
/** One that comes later still takes the gesture back, unless that has both lasted this long and gone this far. */
const DELIBERATE = { milliseconds: 700, pixels: 60 };
/** A mouse that stays in a cell for this many milliseconds is not just passing through. */
const LINGERING = 300;

const board = find("#board", HTMLCanvasElement);
/** @type {Map<number, Point>} */
const down = new Map();
/** `path` is where it has been that no gesture has yet heard of.
 * @type {{start: Point, path: Point[], time: number, travel: number, hasMoved: boolean, isFinger: boolean, gesture: Gesture | null} | null} */
let press = null;
/** Where what floats is held and since when, and where it last lingered.
 * @type {{cell: Cell, since: number, rest: Cell} | null} */
let held = null;

/** @param {MouseEvent} event @returns {Point} */
function pixelOf({ clientX, clientY }) {
  const { left, top } = board.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point | undefined} pixel */
export function pointAt(pixel) {
  const before = String(app.pointer?.cell);
  app.pointer = pixel ? { pixel, cell: camera.cellAt(pixel), isBusy: down.size > 0 } : null;
  announce("pointer");
  return String(app.pointer?.cell) !== before;
}

function showCursor() {
  const moves = app.status?.floating || (app.pointer && isOnSelection(app.pointer.cell));
  const isHand = app.tool === "pan" || app.tool === "pick";
  const usual = app.pointer && inputAt(app.pointer.pixel) >= 0 ? "pointer" : isHand ? "grab" : "crosshair";
  board.style.cursor = moves ? "move" : usual;
}

/** @param {PointerEvent} event */
function onDown(event) {
  const [pixel, isFinger] = [pixelOf(event), event.pointerType === "touch"];
  board.focus({ preventScroll: true });
  board.setPointerCapture(event.pointerId);
  down.set(event.pointerId, pixel);
  if (press?.gesture) {
    const isMeant =
      event.timeStamp - press.time > DELIBERATE.milliseconds && press.travel > DELIBERATE.pixels;
    if (press.isFinger && !isMeant && press.gesture.cancel) press.gesture.cancel();
    else press.gesture.release?.(false);
  }
  press =
    down.size > 1
      ? null
      : {
          start: pixel,
          path: [],
          time: event.timeStamp,
          travel: 0,
          hasMoved: false,
          isFinger,
          gesture: null,
        };
  if (press && !isFinger) press.gesture = event.button === 0 ? beginGesture(pixel, false) : panning(pixel);
  pointAt(pixel);
}

/** @param {Point} from @param {Point} to @param {Point} other */
function pinch(from, to, other) {
  if (!app.view.follow) pan([(from[0] - to[0]) / 2, (from[1] - to[1]) / 2]);
  const spread = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
  zoom(Math.log2(spread), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2], false);
}

/** Moves what floats to a cell or, without one, back to where it last lingered.
 * @param {PointerEvent} event @param {Cell} [to] */
function carry({ timeStamp }, to) {
  if (!held) return;
  const rest = timeStamp - held.since > LINGERING ? held.cell : held.rest;
  if (to || rest !== held.cell) act("carry", { to: textOf(to ?? rest) });
  held = { cell: to ?? rest, since: timeStamp, rest };
}

function followFloating() {
  const cell = app.pointer?.cell ?? camera.middle;
  held = app.status?.floating ? (held ?? { cell, since: 0, rest: cell }) : null;
}

/** @param {PointerEvent} event */
function onLeave(event) {
  // What a finger touched stays pointed at, since it cannot hover.
  if (event.pointerType === "touch") return;
  pointAt(undefined);
  // On its way to a button, the mouse has dragged what floats along.
  carry(event);
}

/** @param {PointerEvent} event */
function onMove(event) {
  const [pixel, before] = [pixelOf(event), down.get(event.pointerId)];
  const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
  if (before) down.set(event.pointerId, pixel);
  if (before && other) return pinch(before, pixel, other);
  if (press) {
    press.travel += distance(before ?? pixel, pixel);
    press.hasMoved ||= distance(press.start, pixel) > SLOP;
    if (press.hasMoved && event.timeStamp - press.time > SECOND_FINGER)
      press.gesture ??= beginGesture(press.start, true);
    press.path.push(...(event.getCoalescedEvents?.().map(pixelOf) ?? []), pixel);
    press.gesture?.move?.(press.path.splice(0));
  }
  if (pointAt(pixel) && !before) carry(event, app.pointer?.cell);
}

/** @param {PointerEvent} event */
function onUp(event) {
  if (!down.delete(event.pointerId)) return;
  if (press && !press.gesture && event.type === "pointerup") {
    press.gesture = beginGesture(press.start, true);
    if (press.hasMoved) press.gesture.move?.([...press.path, pixelOf(event)]);
  }
  press?.gesture?.release?.(press.hasMoved);
  pointAt(press ? pixelOf(event) : undefined);
  press = null;
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
  // A pinch on a touchpad comes as a wheel with Ctrl. Far out, a notch goes further.
  const doublings = Math.max(-1, Math.min(1, -pixels / (event.ctrlKey ? 60 : 220)));
  zoom(doublings * (1 + camera.shift / 12), pixelOf(event));
}

export function listenToPointer() {
  board.addEventListener("pointerdown", onDown);
  board.addEventListener("pointermove", onMove);
  board.addEventListener("pointerup", onUp);
  board.addEventListener("pointercancel", onUp);
  board.addEventListener("pointerleave", onLeave);
  board.addEventListener("wheel", onWheel, { passive: false });
  // Chromium makes a fling of a quick stroke even where nothing scrolls, and the next tap then only stops it.
  board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  on(["frame"], followFloating);
  on(["camera"], () => app.pointer && pointAt(app.pointer.pixel));
  on(["pointer", "choice", "frame"], showCursor);
}
