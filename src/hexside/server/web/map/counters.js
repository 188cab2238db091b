/** @import { Geometry } from "./geometry.js" */
import { drawn, reducedMotion, svg } from "../common/dom.js";

/**
 * @typedef {object} Counter
 * @property {string} id
 * @property {string} side
 * @property {string} hex
 * @property {string} art
 * @property {boolean} [perched] sits small on the corner of its stack, so that both can be read
 * @property {boolean} [aloft] flies over the corner of its hex, whatever stands there
 * @property {string} [look] classes: "ready", "selected", "asked", "planned"
 */

const COUNTED_FROM = 4;

/** The counters on a map, in their stacks. Later ones lie on top. */
export class Counters {
  element = svg("g", { class: "counters" });
  /** The side whose counters have a white rim, since two nations' colours can be the same grey. */
  rimmed = "";
  /** @type {Map<string, { node: SVGGElement, art: string, transform: string }>} */
  #shown = new Map();

  /** @param {Geometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
  }

  /**
   * @param {Counter[]} counters
   * @param {string[]} fanned hexes whose stacks are spread out
   * @param {number} milliseconds that a counter takes to reach a new place
   */
  show(counters, fanned = [], milliseconds = 130) {
    const ids = new Set(counters.map((counter) => counter.id));
    for (const [id, { node }] of this.#shown) {
      if (ids.has(id)) continue;
      node.remove();
      this.#shown.delete(id);
    }
    const hexes = [...new Set(counters.map((counter) => counter.hex))].sort();
    const nodes = [...hexes.filter((hex) => !fanned.includes(hex)), ...new Set(fanned)].flatMap((hex) => {
      const stack = counters.filter((counter) => counter.hex === hex);
      const [air, ground] = [true, false].map((aloft) => stack.filter((one) => Boolean(one.aloft) === aloft));
      const spread = fanned.includes(hex);
      return [
        ...ground.map((one) =>
          this.#put(
            one,
            this.#place(one, ground, spread),
            spread ? 0 : depthUnder(one, ground),
            milliseconds,
          ),
        ),
        ...air.map((one) =>
          this.#put(one, this.#overhead(one, air, spread), spread ? 0 : depthUnder(one, air), milliseconds),
        ),
      ];
    });
    nodes.forEach((node, n) => {
      const there = this.element.children[n] ?? null;
      if (there !== node) this.element.insertBefore(node, there);
    });
  }

  /**
   * Pick some counters out from the rest, each in a colour.
   * @param {Map<string, string>} colours by id
   */
  stress(colours) {
    for (const [id, { node }] of this.#shown) {
      node.toggleAttribute("data-stressed", colours.has(id));
      node.style.setProperty("--stress", colours.get(id) ?? "");
    }
  }

  /**
   * @param {Counter} counter
   * @param {Counter[]} flight
   * @param {boolean} fanned
   */
  #overhead(counter, flight, fanned) {
    const size = this.geometry.sheet.counter;
    const [x, y] = this.geometry.centre(counter.hex);
    const { offset, gaps } = rank(counter, flight);
    const along = offset * (fanned ? Math.min(0.4, 1 / gaps) : Math.min(0.12, 0.3 / gaps));
    return `translate(${x + (along - 0.3) * size}px, ${y - 0.42 * size}px) rotate(-10deg) scale(0.72)`;
  }

  /**
   * @param {Counter} counter
   * @param {Counter[]} stack
   * @param {boolean} fanned
   */
  #place(counter, stack, fanned) {
    const size = this.geometry.sheet.counter;
    let [x, y] = this.geometry.centre(counter.hex);
    const sides = [...new Set(stack.map((other) => other.side))].sort();
    const own = stack.filter((other) => other.side === counter.side);
    let scale = sides.length > 1 ? 0.74 : 1;
    const apart = (sides.indexOf(counter.side) - (sides.length - 1) / 2) * size;
    x += apart * (fanned ? 0.3 : 0.62);
    y += apart * (fanned ? 0.76 : 0.4);
    let turn = 0;
    if (fanned) {
      const { offset, gaps } = rank(counter, own);
      x += offset * scale * size * Math.min(0.55, 1.3 / gaps);
      turn = offset * Math.min(6, 16 / gaps);
      y += turn ** 2 / 18;
    } else {
      const [dx, dy, share] = inPile(counter, own);
      x += dx * scale * size;
      y += dy * scale * size;
      scale *= share;
    }
    return `translate(${x}px, ${y}px) rotate(${turn}deg) scale(${scale})`;
  }

  /**
   * @param {Counter} counter
   * @param {string} transform
   * @param {number} depth of the pile that it tops
   * @param {number} milliseconds
   */
  #put({ id, side, hex, art, aloft, look = "" }, transform, depth, milliseconds) {
    const size = this.geometry.sheet.counter;
    const before = this.#shown.get(id);
    const node = before?.node ?? svg("g", { "data-piece": id });
    if (before?.art !== art) {
      const halo = svg("rect", { class: "halo", x: -3, y: -3, width: size + 6, height: size + 6, rx: 6 });
      const face = drawn(art);
      const rim = { class: "piping", x: 1.5, y: 1.5, width: size - 3, height: size - 3, rx: 2.5 };
      if (side === this.rimmed) face.querySelector("rect + rect")?.after(svg("rect", rim));
      face.prepend(halo); // inside, so that it turns with a turned counter
      node.replaceChildren(svg("g", { transform: `translate(${-size / 2} ${-size / 2})` }, face));
    }
    node.querySelector(".depth")?.remove();
    if (depth >= COUNTED_FROM) {
      const corner = { class: "depth", transform: `translate(${size / 2 + 3} ${size / 2 + 3})` };
      node.append(svg("g", corner, svg("circle", { r: 7.5 }), svg("text", {}, String(depth))));
    }
    node.setAttribute("class", `counter ${aloft ? "aloft " : ""}${look}`);
    node.dataset.hex = hex;
    node.style.transform = transform;
    if (before && before.transform !== transform && milliseconds && !reducedMotion()) {
      node.animate({ transform: [before.transform, transform] }, milliseconds);
    }
    this.#shown.set(id, { node, art, transform });
    return node;
  }
}

/**
 * How many counters its side has in the pile, if it is the top one; otherwise 0.
 * @param {Counter} counter
 * @param {Counter[]} stack
 */
function depthUnder(counter, stack) {
  const pile = stack.filter(({ side, perched }) => side === counter.side && !perched);
  return pile.at(-1) === counter ? pile.length : 0;
}

/**
 * How far a counter is from the middle of its pile.
 * @param {Counter} counter
 * @param {Counter[]} pile
 */
function rank(counter, pile) {
  return { offset: pile.indexOf(counter) - (pile.length - 1) / 2, gaps: Math.max(1, pile.length - 1) };
}

/**
 * A counter's shift right and down, and its size, in counter widths.
 * @param {Counter} counter
 * @param {Counter[]} stack
 */
function inPile(counter, stack) {
  const perched = stack.some((other) => !other.perched) ? stack.filter((other) => other.perched) : [];
  if (perched.includes(counter)) {
    const along = perched.indexOf(counter) * Math.min(0.16, 0.4 / perched.length);
    return [0.43 + along / 2, -0.4 + along, 0.6];
  }
  const { offset, gaps } = rank(
    counter,
    stack.filter((other) => !perched.includes(other)),
  );
  const shift = offset * Math.min(0.11, 0.3 / gaps);
  return perched.length ? [shift - 0.07, shift + 0.04, 1] : [shift, shift, 1];
}
