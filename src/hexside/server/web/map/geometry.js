/** @import { MapSheet } from "../common/shapes" */

/** @typedef {[number, number]} Point */

const CORNERS = [0, 1, 2, 3, 4, 5].map((n) => [Math.cos((n * Math.PI) / 3), Math.sin((n * Math.PI) / 3)]);

/** @param {Point[]} points */
export function line(points) {
  return `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/**
 * The point `distance` along the way from `a` to `b`.
 * @param {Point} a
 * @param {Point} b
 * @param {number} distance
 * @returns {Point}
 */
export function toward(a, b, distance) {
  const share = distance / (Math.hypot(b[0] - a[0], b[1] - a[1]) || 1);
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Where a sheet's hexes lie. */
export class Geometry {
  /** @param {MapSheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
    this.hexes = Object.keys(sheet.centres);
  }

  /** @param {string} hex */
  centre(hex) {
    return this.sheet.centres[hex];
  }

  /**
   * @param {string} hex
   * @returns {Point[]}
   */
  corners(hex, scale = 1) {
    const [x, y] = this.centre(hex);
    const radius = this.sheet.side * scale;
    return CORNERS.map(([dx, dy]) => [x + dx * radius, y + dy * radius]);
  }

  /** @param {Point} point */
  hexAt([x, y], within = this.sheet.side) {
    let nearest = null;
    let least = within;
    for (const hex of this.hexes) {
      const [cx, cy] = this.centre(hex);
      const distance = Math.hypot(cx - x, cy - y);
      if (distance < least) [nearest, least] = [hex, distance];
    }
    return nearest;
  }

  /**
   * The next hex up, down, left or right. Sideways steps zigzag, and so stay in their row.
   * @param {string} hex
   * @param {number} right
   * @param {number} down
   */
  beside(hex, right, down) {
    const [x, y] = this.centre(hex);
    const half = (Math.sqrt(3) * this.sheet.side) / 2;
    const zig = Math.round(y / half) % 2 ? half : -half;
    const across = x + 1.5 * this.sheet.side * right;
    // The last row of a geomorphic board has only every other hex.
    const steps = right ? [zig, -zig] : [2 * half * down];
    return steps.map((step) => this.hexAt([across, y + step], half)).find(Boolean) ?? hex;
  }

  /**
   * In hexes.
   * @param {string} from
   * @param {string} to
   */
  distance(from, to) {
    const [[ax, ay], [bx, by]] = [this.centre(from), this.centre(to)];
    const columns = Math.abs(ax - bx) / (1.5 * this.sheet.side);
    const rows = Math.abs(ay - by) / (Math.sqrt(3) * this.sheet.side);
    return Math.round(Math.max(columns, rows + columns / 2));
  }

  /**
   * Path data that covers the hexes.
   * @param {string[]} hexes
   */
  area(hexes, scale = 1) {
    return hexes.map((hex) => `${line(this.corners(hex, scale))}Z`).join("");
  }

  /**
   * Path data of the hexsides between these hexes and all others.
   * @param {string[]} hexes
   */
  border(hexes) {
    return [...this.#outerSides(hexes).values()].join("");
  }

  /**
   * Path data of the hexsides where two areas meet.
   * @param {string[]} first
   * @param {string[]} second
   */
  meeting(first, second) {
    const others = this.#outerSides(second);
    return [...this.#outerSides(first)].flatMap(([key, side]) => (others.has(key) ? side : [])).join("");
  }

  /** @param {string[]} hexes */
  #outerSides(hexes) {
    /** @type {Map<string, string>} */
    const sides = new Map();
    const step = this.sheet.side / 4;
    for (const hex of new Set(hexes)) {
      this.corners(hex).forEach((a, n, corners) => {
        const b = corners[(n + 1) % 6];
        const key = [(a[0] + b[0]) / step, (a[1] + b[1]) / step / Math.sqrt(3)].map(Math.round).join();
        if (!sides.delete(key)) sides.set(key, line([a, b]));
      });
    }
    return sides;
  }
}
