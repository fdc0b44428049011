// Dragging, pinching and the wheel. A reader who scrolls past a viewer must not get caught in it, so the wheel and an
// upright swipe are the page's until the viewer has the focus.

/** @import {Point} from "../page/types.js" */

/** Pixels that a pointer may wander in a tap. */
const TAP_SLACK = 4;
/** Pixels of the wheel that double the zoom, and of a pinch on a touchpad, which comes as Ctrl and the wheel. */
const WHEEL_DOUBLING = { wheel: 240, pinch: 80 };

/** @param {Point[]} points The middle of some, and how far the first is from there. */
function spreadOf(points) {
  const [x, y] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  return { x, y, radius: Math.hypot(points[0][0] - x, points[0][1] - y) };
}

/** @param {HTMLElement} surface @param {(pixels: Point) => void} pan
 * @param {(doublings: number, anchor: Point) => void} zoom */
export function listenForGestures(surface, pan, zoom) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let isDragging = false;
  /** @param {MouseEvent} event @returns {Point} */
  const placeOf = ({ clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    isDragging = pointers.size > 0;
    pointers.set(event.pointerId, placeOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), placeOf(event)];
    if (!from) return;
    const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    const mayBeScrolling = event.pointerType === "touch" && !surface.matches(":focus") && down > across;
    isDragging ||= Math.hypot(across, down) > TAP_SLACK && !mayBeScrolling;
    if (!isDragging) return;
    surface.focus({ preventScroll: true });
    const before = spreadOf([...pointers.values()]);
    const after = spreadOf([...pointers.set(event.pointerId, to).values()]);
    pan([before.x - after.x, before.y - after.y]);
    if (before.radius > 1 && after.radius > 1)
      zoom(Math.log2(after.radius / before.radius), [after.x, after.y]);
  });
  surface.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  // Chromium makes a fling of a quick stroke even where nothing scrolls, and the next tap then only stops it.
  const keepStroke = (/** @type {TouchEvent} */ event) =>
    event.cancelable && surface.matches(":focus") && event.preventDefault();
  surface.addEventListener("touchmove", keepStroke, { passive: false });
  surface.addEventListener("dblclick", (event) => zoom(event.shiftKey ? -1 : 1, placeOf(event)));

  /** @param {WheelEvent} event */
  const turn = (event) => {
    if (!event.ctrlKey && !surface.matches(":focus")) return;
    event.preventDefault();
    const doublings = -event.deltaY / (event.ctrlKey ? WHEEL_DOUBLING.pinch : WHEEL_DOUBLING.wheel);
    zoom(Math.max(-1, Math.min(1, doublings)), placeOf(event));
  };
  surface.addEventListener("wheel", turn, { passive: false });
}
