/** @import { Geometry, Point } from "./geometry.js" */
import { drawn, svg } from "../common/dom.js";
import { line, toward } from "./geometry.js";

const ARC_SIDES = 4.5;

/** What can be pencilled over a map. `look` is a class of the style sheet. */
export class Marks {
  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    this.side = geometry.sheet.side;
  }

  /**
   * @param {string[]} hexes
   * @param {string} look
   */
  region(hexes, look) {
    return svg(
      "g",
      { class: look, "data-hexes": hexes.join(" ") },
      svg("path", { class: "wash", d: this.geometry.area(hexes) }),
      svg("path", { class: "rim", d: this.geometry.border(hexes) }),
    );
  }

  /**
   * @param {string} hex
   * @param {string} look
   */
  ring(hex, look) {
    return this.#cased(this.geometry.area([hex], 0.95), look, hex);
  }

  /**
   * The half of the ground that lies ahead of a counter.
   * @param {string} hex
   * @param {number} facing a hexside, clockwise from 0 for north
   */
  arc(hex, facing) {
    const r = this.side * ARC_SIDES;
    const [wash, rim] = [
      svg("path", { class: "wash", d: `M${-r} 0A${r} ${r} 0 0 1 ${r} 0Z` }),
      svg("path", { class: "rim", d: `M${-r} 0H${r}` }),
    ];
    return this.#at(hex, 0, 0, "arc", svg("g", { transform: `rotate(${60 * facing})` }, wash, rim));
  }

  /**
   * The line between two areas.
   * @param {string[]} first
   * @param {string[]} second
   */
  front(first, second) {
    return this.#cased(this.geometry.meeting(first, second), "front");
  }

  /**
   * A thread and its head, apart, so that the one can pass under counters and the other lie over them.
   * @param {string} from
   * @param {string} to
   */
  tie(from, to) {
    const [a, b] = [this.geometry.centre(from), this.geometry.centre(to)];
    const [tip, base] = [0.66, 0.98].map((short) => toward(b, a, this.side * short));
    const [dx, dy] = [(tip[1] - base[1]) * 0.5, (base[0] - tip[0]) * 0.5];
    const head = line([
      [base[0] + dx, base[1] + dy],
      tip,
      [base[0] - dx, base[1] - dy],
      toward(base, tip, 2.5),
    ]);
    return [
      this.#cased(line([a, toward(base, tip, 4)]), "tie", to),
      svg("path", { class: "tie", d: `${head}Z` }),
    ];
  }

  /** @param {string} hex */
  target(hex) {
    const centre = this.geometry.centre(hex);
    const ticks = this.geometry
      .corners(hex, 0.93)
      .map((at) => line([at, toward(at, centre, this.side * 0.17)]));
    return this.#cased(this.geometry.area([hex], 0.93) + ticks.join(""), "target", hex);
  }

  /**
   * An arrow through the hexes.
   * @param {string[]} hexes
   * @param {string} look
   * @param {number} short how far before the last centre it stops, in hex sides
   */
  route(hexes, look, short = 0) {
    const points = hexes.map((hex) => this.geometry.centre(hex));
    if (points.length < 2) return null;
    const [before, last] = points.slice(-2);
    const tip = toward(last, before, this.side * short);
    const bends = points.slice(1, -1).map((point, n) => {
      const [start, end] = [points[n], points[n + 2]].map((next) => toward(point, next, this.side * 0.6));
      return `L${start}Q${point} ${end}`;
    });
    return this.#cased(`M${points[0]}${bends.join("")}L${tip}${this.#head(before, tip)}`, `route ${look}`);
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {string} look
   * @param {number} short how far from each centre it ends, in hex sides
   */
  shot(from, to, look, short = 0.6) {
    if (from === to) return null;
    const [a, b] = [this.geometry.centre(from), this.geometry.centre(to)];
    const tip = toward(b, a, this.side * short);
    return this.#cased(line([toward(a, b, this.side * short), tip]) + this.#head(a, tip), `shot ${look}`);
  }

  /** @param {string} hex */
  warning(hex) {
    const sign = svg("path", { d: "M0-9 9.5 7H-9.5Z" });
    return this.#at(hex, 0, -0.52, "warning", sign, svg("text", { y: 5 }, "!"));
  }

  /**
   * @param {string} hex
   * @param {string} text
   * @param {string} look
   * @param {number} below the centre, in hex sides
   */
  label(hex, text, look, below = 0) {
    return this.#at(hex, 0, below, `label ${look}`, svg("text", {}, text));
  }

  /**
   * @param {string} hex
   * @param {string} art
   */
  flag(hex, art) {
    return this.#at(hex, -0.97, 0.12, "flag", drawn(art));
  }

  /**
   * @param {string} hex
   * @param {string} art
   */
  marker(hex, art) {
    return this.#at(hex, 0, 0, "marker", drawn(art));
  }

  /**
   * @param {string} hex
   * @param {string} look
   */
  burst(hex, look) {
    const spikes = Array.from({ length: 22 }, (_, n) => {
      const radius = this.side * (n % 2 ? 0.34 : 0.62 + 0.09 * ((n * 7) % 3));
      const angle = (n * Math.PI) / 11;
      return /** @type {Point} */ ([radius * Math.cos(angle), radius * Math.sin(angle)]);
    });
    return this.#at(hex, 0, 0, `burst ${look}`, svg("path", { d: `${line(spikes)}Z` }));
  }

  /**
   * @param {Point} from
   * @param {Point} tip
   */
  #head(from, tip) {
    const [x, y] = toward(tip, from, this.side * 0.24);
    const [dx, dy] = [(tip[1] - y) * 0.65, (x - tip[0]) * 0.65];
    return line([[x + dx, y + dy], tip, [x - dx, y - dy]]);
  }

  /**
   * A line with a pale casing, which reads on any ground.
   * @param {string} d
   * @param {string} look
   * @param {string} [hex]
   */
  #cased(d, look, hex) {
    const strokes = ["casing", "ink"].map((name) => svg("path", { class: name, d }));
    return svg("g", { class: look, "data-hex": hex }, strokes);
  }

  /**
   * @param {string} hex
   * @param {number} right
   * @param {number} below
   * @param {string} look
   * @param {Element[]} parts
   */
  #at(hex, right, below, look, ...parts) {
    const [x, y] = this.geometry.centre(hex);
    const transform = `translate(${x + right * this.side} ${y + below * this.side})`;
    return svg("g", { class: look, transform, "data-hex": hex }, parts);
  }
}
