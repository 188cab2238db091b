/**
 * @import { Point } from "../map/geometry.js"
 * @import { HexMap } from "../map/hex-map.js"
 * @import { Desk } from "./desk.js"
 * @import { Path, Proof } from "./shapes"
 */
import { svg } from "../common/dom.js";
import { line } from "../map/geometry.js";
import { inFrame } from "../map/gestures.js";
import { Lattice } from "./lattice.js";

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {string} name
 * @property {string} advice
 * @property {"area" | "path" | "sides" | "spot"} draws
 * @property {string} ink its look while wet
 * @property {Path} [path] of the hexes that it changes
 * @property {(hex: string) => boolean} [rubs] whether a stroke from this hex rubs out
 * @property {(items: string[], first: string) => void} apply to hexes, or to sides such as "0603/0604"
 */

/** A drag marks the sides whose middles it passes this near, in hex sides. */
const NEAR_SIDE = 0.36;

/** Turns drags, clicks and keys on a map into strokes of the tool in hand, and shows each at once. */
export class Strokes {
  /** @type {{ first: string, last: string, items: string[] } | null} */
  #stroke = null;
  /** Where a line made by clicks, or a box or side made by keys, goes on from. */
  #anchor = "";
  /** Strokes that the printed map does not show yet. @type {SVGElement[]} */
  wet = [];

  /**
   * @param {Desk} desk
   * @param {HexMap} map
   * @param {{ brush: string, ground: Proof["ground"] }} easel
   */
  constructor(desk, map, easel) {
    this.desk = desk;
    this.map = map;
    this.easel = easel;
    this.lattice = new Lattice(map.geometry);
    map.grabs = () => desk.tool !== null;
    map.addEventListener("pointerdown", (event) => {
      this.#stroke = null; // a second finger pans
      const hex = map.hexUnder(event);
      if (hex && desk.tool && event.isPrimary && event.button === 0) {
        map.setPointerCapture(event.pointerId);
        this.#begin(hex, this.#pointOf(event));
      }
      this.show();
    });
    map.addEventListener("pointermove", (event) => {
      const hex = this.#stroke && map.hexUnder(event);
      if (hex) this.#extend(hex, this.#pointOf(event));
    });
    map.addEventListener("pointerup", () => this.#end());
    map.addEventListener("pointercancel", () => this.drop());
  }

  /** @param {string} hex under the keyboard's cursor */
  press(hex) {
    const draws = this.desk.tool?.draws;
    if (draws === "sides" || (draws === "area" && this.easel.brush === "box")) {
      const first = this.#anchor;
      const touches = first && this.lattice.around(first).includes(hex);
      const items =
        draws === "sides" ? touches && [`${first}/${hex}`] : first && this.lattice.box(first, hex);
      this.#anchor = items ? "" : hex;
      this.#stroke = items ? { first, last: hex, items } : null;
    } else if (draws) this.#begin(hex, this.map.geometry.centre(hex));
    this.#end();
  }

  /** Give up a stroke that is under way, and say whether there was one. */
  drop() {
    const begun = Boolean(this.#stroke || this.#anchor);
    [this.#stroke, this.#anchor] = [null, ""];
    this.show();
    return begun;
  }

  show() {
    const anchor = this.#anchor && this.map.marks.ring(this.#anchor, "joinable");
    this.map.draw("wet", this.wet, this.#mark(), anchor);
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    return this.map.camera.toSheet(inFrame(this.map, event));
  }

  /**
   * @param {string} hex
   * @param {Point} point
   */
  #begin(hex, point) {
    const { tool } = this.desk;
    const sort = (/** @type {string} */ at) => `${this.easel.ground[at]} ${tool?.rubs?.(at)}`;
    let items = [hex];
    if (tool?.draws === "sides") items = this.#sideAt(hex, point, Infinity);
    else if (tool?.draws === "area")
      items = this.easel.brush === "fill" ? this.lattice.flood(hex, sort) : this.#dab(hex);
    this.#stroke = { first: hex, last: hex, items };
  }

  /**
   * @param {string} hex
   * @param {Point} point
   */
  #extend(hex, point) {
    const [stroke, draws, { brush }] = [this.#stroke, this.desk.tool?.draws, this.easel];
    if (!stroke || (hex === stroke.last && draws !== "sides")) return;
    const run = this.lattice.run(stroke.last, hex);
    const add = (/** @type {string[]} */ items) => [...new Set([...stroke.items, ...items])];
    if (draws === "sides") stroke.items = add(this.#sideAt(hex, point, NEAR_SIDE));
    else if (draws === "path") for (const next of run) this.#lead(stroke.items, next);
    else if (draws === "spot") stroke.items = [hex];
    else if (brush === "box") stroke.items = this.lattice.box(stroke.first, hex);
    else if (brush !== "fill") stroke.items = add(run.flatMap((next) => this.#dab(next)));
    stroke.last = hex;
    this.show();
  }

  #end() {
    const [stroke, { tool }] = [this.#stroke, this.desk];
    if (stroke && tool?.draws === "path") {
      const [from, clicked] = [this.#anchor, stroke.items.length === 1];
      this.#anchor = clicked && from !== stroke.last ? stroke.last : "";
      if (clicked) stroke.items = from && this.#anchor ? [from, ...this.lattice.run(from, stroke.last)] : [];
    }
    const [mark, before] = [this.#mark(), this.desk.draft.document.map];
    this.#stroke = null;
    if (stroke?.items.length) tool?.apply(stroke.items, stroke.first);
    if (mark && this.desk.draft.document.map !== before) this.wet.push(mark);
    this.show();
  }

  /** @param {string} hex */
  #dab(hex) {
    return this.easel.brush === "wide" ? [hex, ...this.lattice.around(hex)] : [hex];
  }

  /**
   * Going back takes back, and a hex that was only clipped at its corner is left out.
   * @param {string[]} path
   * @param {string} hex
   */
  #lead(path, hex) {
    const before = path.at(-2);
    if (before === hex || (before && this.lattice.around(before).includes(hex))) path.pop();
    if (before !== hex) path.push(hex);
  }

  /**
   * @param {string} hex
   * @param {Point} point
   * @param {number} within
   */
  #sideAt(hex, point, within) {
    const around = this.lattice.around(hex);
    if (!around.length) return [];
    const pair = [hex, this.lattice.nearest(around, point)].sort();
    const [x, y] = this.lattice.middle(pair);
    return Math.hypot(x - point[0], y - point[1]) <= within * this.map.geometry.sheet.side
      ? [pair.join("/")]
      : [];
  }

  #mark() {
    const [stroke, { tool }, { geometry }] = [this.#stroke, this.desk, this.map];
    if (!stroke?.items.length || !tool) return null;
    const shapes = {
      area: () => geometry.area(stroke.items),
      spot: () => geometry.area(stroke.items),
      path: () => `${line(stroke.items.map((hex) => geometry.centre(hex)))}h0`,
      sides: () =>
        stroke.items.map((side) => geometry.meeting([side.split("/")[0]], [side.split("/")[1]])).join(""),
    };
    const ink = tool.rubs?.(stroke.first) ? "rubber" : tool.ink;
    return svg("path", { class: `wet ${tool.draws}`, "data-ink": ink, d: shapes[tool.draws]() });
  }
}
