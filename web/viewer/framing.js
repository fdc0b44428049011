// Where a viewer's camera goes: home, along a script's track, or after the pattern.

import { Camera, cellOf, textOf } from "../page/camera.js";

/** @import {Area, Point} from "../page/types.js" @import {Script} from "./script.js" @import {Facts} from "./types.js" */

/** The camera's places are in these parts of a cell. */
const UNIT = 65536;
/** A track's speed has this many more bits, so that a third stays a third for a long way. */
const TRACK_BITS = 32n;
/** Milliseconds in which following covers about two thirds of its way. */
const GLIDE = 250;
/** The logarithm of the pixels across a cell of a small pattern. */
const CLOSEST_FIT = 4;
/** Pixels by which the element is wider than its picture. */
const BORDERS = 2;

/** @param {number} cells */
const distance = (cells) => BigInt(Math.round(cells * UNIT));

/** @param {Area} one @param {Area} other */
function overlap(one, other) {
  const [[first, last], [otherFirst, otherLast]] = [one.map(cellOf), other.map(cellOf)];
  return [0, 1].every((axis) => first[axis] <= otherLast[axis] && otherFirst[axis] <= last[axis]);
}

export class Framing {
  camera = new Camera();
  follows = false;
  /** Whether following may also zoom out. */
  #widens = true;
  /** Whether the reader has left the camera alone. */
  isUntouched = true;
  /** The generations for which the camera has been moved along the track. */
  #tracked = 0n;
  #facts;
  #script;
  #start;

  /** @param {Facts} facts @param {Script} script @param {Area | null} start The first generation's bounds. */
  constructor(facts, script, start) {
    this.#facts = facts;
    this.#script = script;
    this.#start = start;
    this.camera.tiling = facts.tiling;
  }

  /** The whole grid, if that has an end and is not much larger than the pattern needs. @returns {Area | null} */
  #firstSight() {
    const [left, top, width, height] = this.#facts.grid.map(BigInt);
    if (!width || !height) return this.#start;
    /** @type {Area} */
    const grid = [textOf([left, top]), textOf([left + width - 1n, top + height - 1n])];
    return this.#start && this.camera.zoomFor(grid) < this.camera.zoomFor(this.#start) - 3
      ? this.#start
      : grid;
  }

  /** @param {Area | null} area */
  fit(area) {
    this.camera.fit(area);
    this.camera.zoomTo(Math.min(this.camera.zoom, CLOSEST_FIT));
    this.#widens = true;
  }

  /** Goes to the first generation's view. */
  goHome() {
    const { camera } = this;
    const { x, y, scale } = this.#script.view;
    const [columns, rows] = this.#facts.size;
    this.fit(this.#firstSight());
    if (x !== undefined || y !== undefined || scale !== undefined) {
      // A script's camera starts from the middle of the runs, which on a bounded grid is the grid's.
      const isBounded = this.#facts.grid[2] || this.#facts.grid[3];
      const middle = (/** @type {number} */ side) => distance((isBounded ? 0 : Math.floor(side / 2)) - 0.5);
      if (columns && x !== undefined) camera.x = middle(columns);
      if (rows && y !== undefined) camera.y = middle(rows);
      camera.x += distance(x ?? 0);
      camera.y += distance(y ?? 0);
      // A narrow screen shows the same cells as the width that the script was written for.
      const shrinking = Math.min(1, (camera.width + BORDERS) / (this.#script.size?.[0] ?? 1));
      if (scale) camera.zoomTo(Math.log2(scale * shrinking));
    }
    [this.follows, this.isUntouched, this.#tracked] = [this.#script.autofit, true, 0n];
  }

  /** How far the track has gone, in cells. @returns {Point} */
  get trackOffset() {
    const [across, down] = this.#script.track ?? [0, 0];
    return [across * Number(this.#tracked), down * Number(this.#tracked)];
  }

  /** @param {bigint} age Generations since the first. @param {Area | null} bounds */
  keepUp(age, bounds) {
    const { track, view, timing } = this.#script;
    if (track) {
      const gone = (/** @type {bigint} */ time) =>
        track.map((speed) => (distance(speed * 2 ** Number(TRACK_BITS)) * time) >> TRACK_BITS);
      const [now, before] = [gone(age), gone(this.#tracked)];
      this.camera.x += this.follows ? 0n : now[0] - before[0];
      this.camera.y += this.follows ? 0n : now[1] - before[1];
      this.#tracked = age;
    }
    // A spaceship is followed unasked, once it has left its place. A gun or an explosion never does.
    const isDirected = track || timing.loop || view.x !== undefined || view.y !== undefined;
    const hasEnd = this.#facts.grid[2] && this.#facts.grid[3];
    if (
      this.isUntouched &&
      !isDirected &&
      !hasEnd &&
      bounds &&
      this.#start &&
      !overlap(bounds, this.#start)
    ) {
      this.follows = true;
    }
  }

  /** Follows for some milliseconds, and tells whether the camera moved. @param {Area | null} bounds @param {number} elapsed */
  follow(bounds, elapsed) {
    if (!this.follows || !bounds) return false;
    const { camera } = this;
    const share = 1 - Math.exp(-elapsed / GLIDE);
    const excess = this.#widens ? camera.zoom - camera.zoomFor(bounds) : 0;
    if (excess > 0.01) camera.zoomTo(camera.zoom - (excess > 1 ? excess : excess * share));
    const lag = camera.approach(bounds, 0);
    const longestLag = Math.min(camera.width, camera.height) / 8;
    if (lag > 1) camera.approach(bounds, Math.max(share, 1 - longestLag / lag));
    return lag > 1 || excess > 0.01;
  }

  /** @param {boolean} follows */
  setFollowing(follows) {
    [this.follows, this.#widens, this.isUntouched] = [follows, true, false];
  }

  /** @param {Point} pixels */
  pan(pixels) {
    this.camera.pan(pixels);
    this.setFollowing(false);
  }

  /** @param {number} doublings @param {Point} [anchor] */
  zoom(doublings, anchor) {
    this.camera.zoomTo(this.camera.zoom + doublings, this.follows ? undefined : anchor);
    [this.#widens, this.isUntouched] = [false, false];
  }
}
