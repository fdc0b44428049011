// Between the screen and a plane without bounds. Places in the plane are bigint, in 65,536ths of a cell;
// only their distance from the middle of the screen, in samples, ever becomes a number.

/** @import {Area, Cell, CellText, Point, Tiling} from "./types.js" */

const UNIT = 65536n;
/** The logarithm of the pixels across a cell. */
const ZOOM = { least: -200_000, most: 7, fitted: 5, usual: 4.25 };
/** Distances are cut off here, in samples, which is far off any screen. */
const FAR = 1e6;

/** @param {CellText} text @returns {Cell} */
export const cellOf = ([x, y]) => [BigInt(x), BigInt(y)];
/** @param {Cell} cell @returns {CellText} */
export const textOf = ([x, y]) => [String(x), String(y)];

/** @param {Area} area @param {Cell} cell */
export function contains(area, [x, y]) {
  const [[left, top], [right, bottom]] = area.map(cellOf);
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** @param {Point[]} corners Of a convex shape, clockwise. @param {Point} point */
function isInside(corners, [x, y]) {
  return corners.every(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length];
    return (toX - fromX) * (y - fromY) >= (toY - fromY) * (x - fromX);
  });
}

export class Camera {
  x = 0n;
  y = 0n;
  zoom = ZOOM.usual;
  width = 1;
  height = 1;
  /** @type {Tiling} */
  tiling = { isSquare: true, isHexagonal: false, right: [1, 0], down: [0, 1], shapes: [] };

  /** A sample is 2 to this power cells across, and never less than a pixel. */
  get shift() {
    return Math.max(0, Math.ceil(-this.zoom - 1e-9));
  }

  /** Pixels across a sample. */
  get scale() {
    return 2 ** (this.zoom + this.shift);
  }

  /** @param {number} samples */
  #distance(samples) {
    return BigInt(Math.round(samples * Number(UNIT))) << BigInt(this.shift);
  }

  /** @param {bigint} distance */
  #samples(distance) {
    return Math.min(FAR, Math.max(-FAR, Number(distance >> BigInt(this.shift)) / Number(UNIT)));
  }

  /** From pixels to samples along the rows and the columns. @param {Point} pixels @returns {Point} */
  #unslanted([x, y]) {
    const { right, down } = this.tiling;
    const rows = y / down[1];
    return [(x - rows * down[0]) / right[0] / this.scale, rows / this.scale];
  }

  /** Samples from the middle of the screen to the top-left corner of a cell. @param {Cell} cell @returns {Point} */
  offsetOf([x, y]) {
    return [this.#samples(x * UNIT - UNIT / 2n - this.x), this.#samples(y * UNIT - UNIT / 2n - this.y)];
  }

  /** @param {Point} offset In samples from the middle of the screen. @returns {Point} */
  pixelAt([across, rows]) {
    const { right, down } = this.tiling;
    return [
      this.width / 2 + (across * right[0] + rows * down[0]) * this.scale,
      this.height / 2 + rows * down[1] * this.scale,
    ];
  }

  /** Samples from the middle of the screen to its edges. @returns {Point} */
  get reach() {
    return this.#unslanted([this.width / 2, this.height / 2]);
  }

  /** The corners of a rectangle of cells on the screen, cut off outside it. @param {Area} area */
  outline(area) {
    const [first, last] = area.map(cellOf);
    const limits = this.reach.map((samples) => samples + 8);
    const [[left, top], [right, bottom]] = [
      this.offsetOf(first),
      this.offsetOf([last[0] + 1n, last[1] + 1n]),
    ].map((offset) =>
      offset.map((samples, axis) => Math.min(limits[axis], Math.max(-limits[axis], samples))),
    );
    return [left, right, right, left].map((across, at) => this.pixelAt([across, at < 2 ? top : bottom]));
  }

  /** Whether all of an area is on the screen. @param {Area} area */
  shows(area) {
    return this.outline(area).every(([x, y]) => x >= 0 && x <= this.width && y >= 0 && y <= this.height);
  }

  /** Whether any of an area is on the screen. @param {Area} area */
  touches(area) {
    const corners = this.outline(area);
    return [this.width, this.height].every(
      (end, axis) =>
        corners.some((corner) => corner[axis] > 0) && corners.some((corner) => corner[axis] < end),
    );
  }

  /** @param {Cell} cell */
  shapeOf([x, y]) {
    return this.tiling.shapes[Number((x & 1n) + 2n * (y & 1n))];
  }

  /** @param {Point} pixel @returns {Cell} */
  cellAt([x, y]) {
    const [across, rows] = this.#unslanted([x - this.width / 2, y - this.height / 2]);
    /** @type {Cell} */
    const nearest = [
      (this.x + this.#distance(across) + UNIT / 2n) >> 16n,
      (this.y + this.#distance(rows) + UNIT / 2n) >> 16n,
    ];
    if (this.tiling.isSquare || this.shift > 0) return nearest;
    for (let around = 0; around < 9; around++) {
      /** @type {Cell} */
      const cell = [nearest[0] + BigInt((around % 3) - 1), nearest[1] + BigInt(Math.floor(around / 3) - 1)];
      const [left, top] = this.offsetOf(cell);
      const middle = this.pixelAt([left + 0.5, top + 0.5]);
      if (isInside(this.shapeOf(cell), [(x - middle[0]) / this.scale, (y - middle[1]) / this.scale]))
        return cell;
    }
    return nearest;
  }

  get middle() {
    return this.cellAt([this.width / 2, this.height / 2]);
  }

  /** Moves the camera, so that the cells move the other way. @param {Point} pixels */
  pan(pixels) {
    const [across, rows] = this.#unslanted(pixels);
    this.x += this.#distance(across);
    this.y += this.#distance(rows);
  }

  /** @param {number} zoom @param {Point} [anchor] The pixel that stays in place. */
  zoomTo(zoom, [x, y] = [this.width / 2, this.height / 2]) {
    this.pan([x - this.width / 2, y - this.height / 2]);
    this.zoom = Math.min(ZOOM.most, Math.max(ZOOM.least, zoom));
    this.pan([this.width / 2 - x, this.height / 2 - y]);
  }

  /** Moves a share of the way to the middle of an area, and tells how many pixels were left to go.
   * @param {Area} area */
  approach(area, share = 1) {
    const [first, last] = area.map(cellOf);
    const [dx, dy] = [
      ((first[0] + last[0]) * UNIT) / 2n - this.x,
      ((first[1] + last[1]) * UNIT) / 2n - this.y,
    ];
    const part = BigInt(Math.round(share * 1024));
    this.x += (dx * part) / 1024n;
    this.y += (dy * part) / 1024n;
    return Math.hypot(this.#samples(dx), this.#samples(dy)) * this.scale;
  }

  /** The zoom at which an area fills most of the screen. @param {Area} area */
  zoomFor(area) {
    const [first, last] = area.map(cellOf);
    const sides = [last[0] - first[0] + 1n, last[1] - first[1] + 1n];
    const dropped = Math.max(0, ...sides.map((side) => side.toString(2).length - 40));
    const [columns, rows] = sides.map((side) => Number(side >> BigInt(dropped)));
    const { right, down } = this.tiling;
    const [width, height] = [columns * right[0] + rows * Math.abs(down[0]), rows * down[1]];
    const share = this.width > 700 ? 0.84 : 0.92;
    return Math.min(
      ZOOM.fitted,
      Math.log2(share * Math.min(this.width / width, this.height / height)) - dropped,
    );
  }

  /** @param {Area | null} area */
  fit(area) {
    this.approach(area ?? [textOf([0n, 0n]), textOf([0n, 0n])]);
    this.zoom = area ? this.zoomFor(area) : ZOOM.usual;
  }

  /** The samples to ask for. They reach past the screen, on a lattice, so that a small pan needs no new ones. */
  get window() {
    const lattice = 2 ** Math.max(1, Math.min(5, Math.round(Math.log2(64 / this.scale))));
    const halves = this.reach.map((samples) => (Math.ceil(samples / lattice) + 1) * lattice);
    const bits = BigInt(this.shift + Math.log2(lattice));
    const [left, top] = [this.x, this.y].map(
      (middle, axis) => ((middle >> (16n + bits)) << bits) - (BigInt(halves[axis]) << BigInt(this.shift)),
    );
    /** @type {Point} */
    const size = [2 * halves[0] + lattice, 2 * halves[1] + lattice];
    return { corner: textOf([left, top]), size, shift: this.shift };
  }
}
