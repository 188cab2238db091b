/** @import { Geometry, Point } from "../map/geometry.js" */

/** In half sides across and half hexes down. */
const STEPS = [
  [0, -2],
  [3, -1],
  [3, 1],
  [0, 2],
  [-3, 1],
  [-3, -1],
];

/** The shapes that a brush can make of a sheet's hexes. */
export class Lattice {
  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    this.byPlace = new Map(geometry.hexes.map((hex) => [this.#place(hex).join(), hex]));
  }

  /** @param {string} hex */
  around(hex) {
    const [x, y] = this.#place(hex);
    return STEPS.flatMap(([dx, dy]) => this.byPlace.get([x + dx, y + dy].join()) ?? []);
  }

  /**
   * The hexes after `from` on the straightest way to `to`.
   * @param {string} from
   * @param {string} to
   */
  run(from, to) {
    const [[ax, ay], [bx, by]] = [from, to].map((hex) => this.geometry.centre(hex));
    const steps = this.geometry.distance(from, to);
    const run = [from];
    for (let n = 1; n <= steps; n++) {
      run.push(
        this.nearest(this.around(run[n - 1]), [ax + ((bx - ax) * n) / steps, ay + ((by - ay) * n) / steps]),
      );
    }
    return run.slice(1);
  }

  /**
   * All of the columns and rows from one hex to another.
   * @param {string} from
   * @param {string} to
   */
  box(from, to) {
    const cell = (/** @type {string} */ hex) =>
      this.#place(hex).map((at, axis) => (axis ? Math.ceil(at / 2) : at));
    const [a, b] = [cell(from), cell(to)];
    return this.geometry.hexes.filter((hex) =>
      cell(hex).every((at, axis) => (at - a[axis]) * (at - b[axis]) <= 0),
    );
  }

  /**
   * All that can be reached from a hex without leaving hexes like it.
   * @param {string} start
   * @param {(hex: string) => unknown} sort
   */
  flood(start, sort) {
    const found = new Set([start]);
    for (const hex of found) {
      for (const next of this.around(hex)) if (sort(next) === sort(start)) found.add(next);
    }
    return [...found];
  }

  /**
   * @param {string[]} hexes
   * @param {Point} point
   */
  nearest(hexes, [x, y]) {
    const far = (/** @type {string} */ hex) =>
      Math.hypot(this.geometry.centre(hex)[0] - x, this.geometry.centre(hex)[1] - y);
    return hexes.reduce((best, hex) => (far(hex) < far(best) - 0.01 ? hex : best));
  }

  /**
   * @param {string[]} hexes
   * @returns {Point}
   */
  middle(hexes) {
    const [x, y] = [0, 1].map((axis) => hexes.reduce((sum, hex) => sum + this.geometry.centre(hex)[axis], 0));
    return [x / hexes.length, y / hexes.length];
  }

  /** @param {string} hex */
  #place(hex) {
    const [[x, y], { side }] = [this.geometry.centre(hex), this.geometry.sheet];
    return [Math.round((2 * x) / side), Math.round((2 * y) / side / Math.sqrt(3))];
  }
}
