/**
 * @import { SideView, View } from "../common/shapes"
 * @import { HexMap } from "../map/hex-map.js"
 */
import { fill, find, html, svg } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";

// A pattern for each side, in a tile of 10, so that they differ without colour.
const WEAVES = ["M-1 11 11-1", "M2.5 2.5h.01M7.5 7.5h.01"];
const BAND = 13;
const LABEL_SPACING = 380;

/** Who controls each hex, the front between the sides, and each side's friendly edge. */
export class Fronts {
  #wanted = recall("territory") ?? true;
  #button = find("#territory", HTMLElement);
  #key = find("#territory-key", HTMLElement);
  /** @type {View | null} */
  #view = null;

  /** @param {HexMap} map */
  constructor(map) {
    this.map = map;
  }

  toggle() {
    this.#wanted = !this.#wanted;
    remember("territory", this.#wanted);
    if (this.#view) this.#showTerritory(this.#view);
  }

  /** @param {View} view */
  show(view) {
    if (view === this.#view) return;
    this.#view = view;
    this.#showTerritory(view);
    this.map.draw(
      "edges",
      view.sides.map((side) => side.id in view.edges && this.#edge(side, view.edges[side.id])),
    );
  }

  /** @param {View} view */
  #showTerritory({ territory, sides }) {
    const { geometry, marks } = this.map;
    const hexes = Object.keys(territory);
    this.#button.hidden = !hexes.length;
    this.#button.ariaPressed = String(this.#wanted);
    this.#key.hidden = !hexes.length || !this.#wanted;
    if (this.#key.hidden) return this.map.draw("territory");
    const held = sides.map(({ id }) => hexes.filter((hex) => territory[hex] === id));
    const areas = sides.map((side, n) => {
      const tile = { id: `weave-${n}`, width: 10, height: 10, patternUnits: "userSpaceOnUse" };
      return svg(
        "g",
        { class: "territory", "data-side": side.id, style: `--side: ${side.colour}` },
        svg("pattern", tile, svg("path", { class: `weave weave-${n}`, d: WEAVES[n] })),
        marks.region(held[n], "held"),
        svg("path", { d: geometry.area(held[n]), fill: `url(#weave-${n})` }),
      );
    });
    this.map.draw("territory", areas, marks.front(held[0], held[1]));
    const entries = sides.map((side, n) => {
      const tints = [{ class: "wash" }, { fill: `url(#weave-${n})` }];
      const patch = tints.map((tint) => svg("rect", { width: 24, height: 16, ...tint }));
      return html("span", { style: `--side: ${side.colour}` }, swatch("held", patch), side.name);
    });
    const front = swatch("front", [svg("path", { class: "ink", d: "M2 12l6-8h8l6 8" })]);
    fill(this.#key, html("b", {}, "Control"), entries, html("span", {}, front, "Front"));
  }

  /**
   * @param {SideView} side
   * @param {string} edge
   */
  #edge(side, edge) {
    const { width, height } = this.map.geometry.sheet;
    const inset = BAND / 2;
    const [x, y, turn] = {
      north: [width / 2, inset, 0],
      south: [width / 2, height - inset, 0],
      west: [inset, height / 2, -90],
      east: [width - inset, height / 2, 90],
    }[edge] ?? [0, 0, 0];
    const length = turn ? height : width;
    const count = Math.max(1, Math.round(length / LABEL_SPACING));
    const labels = Array.from({ length: count }, (_, n) =>
      svg("text", { x: length * ((n + 0.5) / count - 0.5) }, `${side.name} friendly edge`),
    );
    const transform = `translate(${x} ${y}) rotate(${turn})`;
    return svg(
      "g",
      { class: "edge", "data-edge": edge, transform, style: `--side: ${side.colour}` },
      svg("rect", { x: -length / 2, y: -inset, width: length, height: BAND }),
      labels,
    );
  }
}

/**
 * @param {string} look
 * @param {Element[]} parts
 */
function swatch(look, parts) {
  return svg("svg", { class: look, viewBox: "0 0 24 16", "aria-hidden": true }, parts);
}
