// The faces of a box of corner-point cells, as flat arrays of quadrilaterals.
import { unpack } from "web/data/results.js";

/** @typedef {number[]} Box The first i and the one past the last, and then those of j and k. */

/** @typedef {{points: Float32Array, cells: Int32Array}} Faces Four times x, y and depth each. */

// A corner's bits say whether it is at the high side along i, j and k.
const SIDES = [
  [0, 2, 6, 4],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 3, 7, 6],
  [0, 1, 3, 2],
  [4, 5, 7, 6],
];

export class Geometry {
  /** @param {Box} box @param {{pillars: string, depths: string, active: string}} answer */
  constructor(box, answer) {
    this.low = [box[0], box[2], box[4]];
    this.shape = [box[1] - box[0], box[3] - box[2], box[5] - box[4]];
    this.pillars = unpack(answer.pillars);
    this.depths = unpack(answer.depths);
    this.active = unpack(answer.active);
  }

  /**
   * The number here of a cell of the whole grid, or -1.
   * @param {number[]} place
   */
  cellAt(place) {
    const [i, j, k] = place.map((index, axis) => index - this.low[axis]);
    const [nx, ny, nz] = this.shape;
    return i >= 0 && j >= 0 && k >= 0 && i < nx && j < ny && k < nz ? (k * ny + j) * nx + i : -1;
  }

  /** @param {number} cell */
  placeOf(cell) {
    const [nx, ny] = this.shape;
    const own = [cell % nx, Math.floor(cell / nx) % ny, Math.floor(cell / nx / ny)];
    return own.map((index, axis) => index + this.low[axis]);
  }

  /** @param {number} cell @param {number} corner */
  depthAt(cell, corner) {
    const [nx, ny] = this.shape;
    const i = 2 * (cell % nx) + (corner & 1);
    const j = 2 * (Math.floor(cell / nx) % ny) + ((corner >> 1) & 1);
    const k = 2 * Math.floor(cell / nx / ny) + (corner >> 2);
    return this.depths[(k * 2 * ny + j) * 2 * nx + i];
  }

  /** @param {number} cell @param {number} corner */
  cornerOf(cell, corner) {
    const [nx, ny] = this.shape;
    const row = (Math.floor(cell / nx) % ny) + ((corner >> 1) & 1);
    const at = 6 * (row * (nx + 1) + (cell % nx) + (corner & 1));
    const ends = this.pillars;
    const depth = this.depthAt(cell, corner);
    const height = ends[at + 5] - ends[at + 2];
    const along = height === 0 ? 0 : (depth - ends[at + 2]) / height;
    const x = ends[at] + along * (ends[at + 3] - ends[at]);
    return [x, ends[at + 1] + along * (ends[at + 4] - ends[at + 1]), depth];
  }

  /** @param {number} cell */
  centreOf(cell) {
    const [first, last] = [this.cornerOf(cell, 0), this.cornerOf(cell, 7)];
    return first.map((value, axis) => (value + last[axis]) / 2);
  }

  /** @param {Box} box @param {(cell: number, place: number[]) => void} visit */
  forActive(box, visit) {
    const [nx, ny] = this.shape;
    const [left, front, top] = this.low;
    for (let k = box[4]; k < box[5]; k++) {
      for (let j = box[2]; j < box[3]; j++) {
        for (let i = box[0]; i < box[1]; i++) {
          const cell = ((k - top) * ny + j - front) * nx + i - left;
          if (this.active[cell] > 0) visit(cell, [i, j, k]);
        }
      }
    }
  }

  /** @param {number[]} cells @param {(n: number, corner: number) => number[]} pointOf */
  static gather(cells, pointOf) {
    const points = new Float32Array(12 * cells.length);
    for (let n = 0; n < 4 * cells.length; n++) points.set(pointOf(n >> 2, n & 3), 3 * n);
    return { points, cells: Int32Array.from(cells) };
  }

  /**
   * Through the middle of a plane of cells.
   * @param {Box} box
   * @param {number} axis
   */
  cutAcross(box, axis) {
    /** @type {number[]} */
    const cells = [];
    this.forActive(box, (cell) => cells.push(cell));
    return Geometry.gather(cells, (n, corner) => {
      const before = this.cornerOf(cells[n], SIDES[2 * axis][corner]);
      const after = this.cornerOf(cells[n], SIDES[2 * axis + 1][corner]);
      return before.map((value, along) => (value + after[along]) / 2);
    });
  }

  /**
   * A side is hidden by an active neighbour that has its corners.
   * @param {Box} box
   */
  skinOf(box) {
    const strides = [1, this.shape[0], this.shape[0] * this.shape[1]];
    /** @type {number[][]} */
    const [cells, sides] = [[], []];
    this.forActive(box, (cell, place) => {
      for (let side = 0; side < 6; side++) {
        const axis = side >> 1;
        const other = cell + (side & 1 ? strides[axis] : -strides[axis]);
        let isHidden = place[axis] + (side & 1) !== box[side] && this.active[other] > 0;
        for (let n = 0; isHidden && n < 4; n += 1) {
          const gap = this.depthAt(cell, SIDES[side][n]) - this.depthAt(other, SIDES[side ^ 1][n]);
          isHidden = Math.abs(gap) < 0.01;
        }
        if (isHidden) continue;
        cells.push(cell);
        sides.push(side);
      }
    });
    return Geometry.gather(cells, (n, corner) => this.cornerOf(cells[n], SIDES[sides[n]][corner]));
  }
}
