// The camera's movements: those that the user makes, and the glides of zooming and following.

import { announce, app, camera, fitAll, next, setView } from "./state.js";

/** @import {Area, Point} from "./types.js" */

/** Milliseconds in which a glide covers about two thirds of its way. */
const GLIDE = { zoom: 55, follow: 350 };
/** Doublings between the zoom at which a pattern is a speck, and that at which it fits. */
const SPECK = 5;
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {{left: number, anchor?: Point}} */
const zooming = { left: 0 };

/** @param {Point} pixels */
export function pan(pixels) {
  camera.pan(pixels);
  if (app.view.follow) setView({ follow: false });
  announce("camera");
}

/** @param {number} doublings @param {Point} [anchor] */
export function zoom(doublings, anchor, glides = true) {
  zooming.anchor = app.view.follow ? undefined : anchor;
  if (glides && !isCalm.matches) zooming.left += doublings;
  else camera.zoomTo(camera.zoom + doublings, zooming.anchor);
  if (app.view.widens) setView({ widens: false });
  announce("camera");
}

/** Resolves when a zoom has glided to its end. */
export async function zoomed() {
  while (zooming.left !== 0) await next(["camera"]);
}

/** To the next whole power of two, at which cells are sharpest. @param {number} direction */
export function zoomStep(direction) {
  // Far out, a pattern looks the same for many doublings.
  const stride = Math.max(1, Math.floor(camera.shift / 8));
  const goal = camera.zoom + zooming.left;
  zoom(Math.round(goal + direction * stride) - goal);
}

/** @param {Area | null} [area] Without one, everything. */
export function fit(area) {
  zooming.left = 0;
  if (area) camera.fit(area);
  else fitAll();
  setView(area ? { follow: false } : { widens: true });
  announce("camera");
}

/** Fits the pattern if it is off the screen, or has become a speck on it. */
export function keepInSight() {
  const bounds = app.status?.bounds;
  if (bounds && (!camera.touches(bounds) || camera.zoomFor(bounds) - camera.zoom > SPECK)) fit();
}

/** Moves the camera on by some milliseconds, and tells whether it moved. @param {number} elapsed */
export function glide(elapsed) {
  const share = (/** @type {number} */ time) => 1 - Math.exp(-elapsed / time);
  let hasMoved = zooming.left !== 0;
  if (hasMoved) {
    const part = Math.abs(zooming.left) < 0.01 ? zooming.left : zooming.left * share(GLIDE.zoom);
    const goal = camera.zoom + part;
    zooming.left -= part;
    camera.zoomTo(
      zooming.left === 0 && Math.abs(goal - Math.round(goal)) < 1e-6 ? Math.round(goal) : goal,
      zooming.anchor,
    );
  }
  const bounds = app.view.follow && !app.framing && !app.pointer?.isBusy && app.status?.bounds;
  if (bounds) {
    if (camera.approach(bounds, 0) > 1) hasMoved = camera.approach(bounds, share(GLIDE.follow)) > 0;
    const excess = app.view.widens ? camera.zoom - camera.zoomFor(bounds) : 0;
    if (excess > 0.01) {
      camera.zoomTo(camera.zoom - (excess > 1 ? excess : excess * share(GLIDE.follow)));
      hasMoved = true;
    }
  }
  return hasMoved;
}
