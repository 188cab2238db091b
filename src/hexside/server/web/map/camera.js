/** @import { Point } from "./geometry.js" */
import { reducedMotion } from "../common/dom.js";

const CLOSEST = 3;
const SETTLE_MS = 160;
const GLIDE_MS = 280;
const SLACK = { left: 110, right: 60, top: 60, bottom: 280 };

/**
 * @param {number} offset
 * @param {number} spare the frame's length less the sheet's
 * @param {number} before
 * @param {number} after
 */
function bounded(offset, spare, before, after) {
  return Math.min(Math.max(0, spare) + before, Math.max(Math.min(0, spare) - after, offset));
}

/**
 * @param {Point[]} points
 * @param {number} axis
 */
function extent(points, axis) {
  const along = points.map((point) => point[axis]);
  return [Math.min(...along), Math.max(...along)];
}

/** Moves a sheet inside its frame by a CSS transform, and has it redrawn sharp once a zoom has ended. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** Pixels along the frame's edges that something else may cover. */
  covered = { left: 0, top: 0, bottom: 0 };
  /** The animation frame awaited, or 0 at rest. */
  gliding = 0;
  #drawnAt = 1;
  #settling = 0;

  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} sheet
   * @param {number} width
   * @param {number} height
   */
  constructor(frame, sheet, width, height) {
    this.frame = frame;
    this.sheet = sheet;
    this.width = width;
    this.height = height;
    this.#redraw();
    new ResizeObserver(() => this.#set(this.x, this.y, this.scale)).observe(frame);
  }

  /**
   * @param {Point} point in the frame
   * @returns {Point} on the sheet
   */
  toSheet([x, y]) {
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /**
   * @param {Point} point on the sheet
   * @returns {Point} in the frame
   */
  toFrame([x, y]) {
    return [x * this.scale + this.x, y * this.scale + this.y];
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy, smooth = false) {
    this.#go(this.x + dx, this.y + dy, this.scale, smooth);
  }

  /**
   * @param {number} factor
   * @param {Point} about the point of the frame that stays still
   */
  zoom(factor, about = this.#middle(), smooth = false) {
    const scale = Math.min(CLOSEST, Math.max(this.#whole() * 0.85, this.scale * factor));
    const [x, y] = this.toSheet(about);
    this.#go(about[0] - x * scale, about[1] - y * scale, scale, smooth);
  }

  /**
   * The sheet's top edge moves down out of the way of whatever comes to cover it.
   * @param {Camera["covered"]} covered
   */
  cover(covered) {
    const buried = this.y >= this.covered.top - 1 && this.y < covered.top;
    this.covered = covered;
    if (buried) this.pan(0, covered.top - this.y, true);
  }

  showAll() {
    this.#frame([[this.width / 2, this.height / 2]], this.#whole(), true);
  }

  /**
   * Cover the frame with the sheet, about these points.
   * @param {Point[]} points
   */
  fill(points) {
    const [across, down] = this.#clear();
    this.#frame(points, Math.min(1.5, Math.max(1, across / this.width, down / this.height)), false);
  }

  /** @param {Point[]} points */
  takeIn(points) {
    const fits = this.#clear().map((room, axis) => {
      const [least, most] = extent(points, axis);
      return room / (most - least);
    });
    this.#frame(points, Math.max(this.#whole(), Math.min(this.scale, ...fits)), true);
  }

  /**
   * Pan no further than it takes to bring the points into view; the last comes first if not all fit.
   * @param {Point[]} points
   * @param {number} margin on the sheet
   */
  reveal(points, margin) {
    const room = margin * this.scale;
    const right = this.frame.clientWidth - room;
    const bottom = this.frame.clientHeight - this.covered.bottom - room;
    let [dx, dy] = [0, 0];
    for (const point of points) {
      const [x, y] = this.toFrame(point);
      dx = Math.max(this.covered.left + room - x, Math.min(right - x, dx));
      dy = Math.max(this.covered.top + room - y, Math.min(bottom - y, dy));
    }
    if (dx || dy) this.pan(dx, dy, true);
  }

  /** @returns {Point} */
  #middle() {
    return [this.frame.clientWidth / 2, this.frame.clientHeight / 2];
  }

  /** The size of the part of the frame that nothing covers. */
  #clear() {
    const { left, top, bottom } = this.covered;
    return [this.frame.clientWidth - left, this.frame.clientHeight - top - bottom];
  }

  #whole() {
    const [across, down] = this.#clear();
    return Math.min(CLOSEST, across / this.width, down / this.height);
  }

  /**
   * Come as near to the middle of the points as the sheet's edges allow.
   * @param {Point[]} points
   * @param {number} scale
   * @param {boolean} smooth
   */
  #frame(points, scale, smooth) {
    const [x, y] = this.#clear().map((room, axis) => {
      const [least, most] = extent(points, axis);
      const middle = (least + most) / 2;
      const spare = room - (axis ? this.height : this.width) * scale;
      return spare > 0 ? spare / 2 : Math.min(0, Math.max(spare, room / 2 - middle * scale));
    });
    this.#go(this.covered.left + x, this.covered.top + y, scale, smooth);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   * @param {boolean} smooth
   */
  #go(x, y, scale, smooth) {
    cancelAnimationFrame(this.gliding);
    const from = { x: this.x, y: this.y, scale: this.scale, time: performance.now() };
    const advance = () => {
      const share = smooth && !reducedMotion() ? (performance.now() - from.time) / GLIDE_MS : 1;
      const left = (1 - Math.min(1, share)) ** 3;
      this.#set(x + (from.x - x) * left, y + (from.y - y) * left, scale + (from.scale - scale) * left);
      this.gliding = left && requestAnimationFrame(advance);
    };
    advance();
  }

  /**
   * The sheet's edges can be brought clear of whatever floats over the frame, and no further.
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #set(x, y, scale) {
    const { clientWidth, clientHeight } = this.frame;
    this.x = bounded(x, clientWidth - this.width * scale, SLACK.left, SLACK.right);
    this.y = bounded(y, clientHeight - this.height * scale, SLACK.top, SLACK.bottom);
    if (scale !== this.scale) {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => this.#redraw(), SETTLE_MS);
    }
    this.scale = scale;
    this.#place();
  }

  #redraw() {
    this.#drawnAt = this.scale;
    this.sheet.style.width = `${this.width * this.scale}px`;
    this.sheet.style.height = `${this.height * this.scale}px`;
    this.#place();
  }

  #place() {
    const shift = `translate(${Math.round(this.x)}px, ${Math.round(this.y)}px)`;
    this.sheet.style.transform = `${shift} scale(${this.scale / this.#drawnAt})`;
    this.frame.dispatchEvent(new Event("viewchange"));
  }
}
