/**
 * @import { CompanyView } from "../common/shapes"
 * @import { Counter } from "../map/counters.js"
 * @import { HexMap } from "../map/hex-map.js"
 */
import { fill, find, html } from "../common/dom.js";

/** Companies on the map: the counters of one that is pointed at or selected, and its radius. */
export class Fellows {
  #key = find("#radius-key", HTMLElement);
  /** @type {Counter[]} */
  #counters = [];
  /** @type {string[]} */
  #selection = [];
  /** @type {CompanyView[]} those of the selected counters */
  #selected = [];

  /** @param {HexMap} map */
  constructor(map) {
    this.map = map;
  }

  /**
   * @param {CompanyView[]} companies
   * @param {Counter[]} counters as they stand, drafted moves included
   * @param {string[]} selection
   */
  show(companies, counters, selection) {
    this.#counters = counters;
    this.#selection = selection;
    this.#selected = companies.filter(({ members }) => members.some((id) => selection.includes(id)));
    this.point(null);
  }

  /** @param {CompanyView | null} pointed outshines the selection's companies */
  point(pointed) {
    const { map } = this;
    const companies = pointed ? [pointed] : this.#selected;
    map.counters.stress(
      new Map(companies.flatMap(({ members, die }) => members.map((id) => [id, die.colour]))),
    );
    map.classList.toggle("singled-out", pointed !== null);
    const rings = companies.flatMap(({ members, die }) =>
      this.#hexesOf(members).map((hex) => coloured(map.marks.ring(hex, "fellow"), die.colour)),
    );
    map.draw("fellows", rings);
    const radii = (pointed ? [] : companies).flatMap((company) => this.#radius(company));
    map.draw(
      "radius",
      radii.map(({ hexes, colour }) => coloured(map.marks.region(hexes, "radius"), colour)),
    );
    this.#key.hidden = !radii.length;
    fill(
      this.#key,
      radii.map(({ words, colour }) => coloured(html("span", {}, words), colour)),
    );
  }

  /** @param {CompanyView} company */
  visit({ members }) {
    const hexes = this.#hexesOf(members);
    if (hexes.length) this.map.takeIn(hexes);
  }

  /** @param {string[]} ids */
  #hexesOf(ids) {
    return [...new Set(this.#counters.filter(({ id }) => ids.includes(id)).map(({ hex }) => hex))];
  }

  /**
   * Where the selected counters would be within the radius of all their fellows. If they have none, or
   * there is no such hex, the radius about themselves.
   * @param {CompanyView} company
   */
  #radius({ name, members, radius, die }) {
    const { geometry } = this.map;
    const near = (/** @type {boolean} */ selected) => {
      const centres = this.#hexesOf(members.filter((id) => this.#selection.includes(id) === selected));
      const within = (/** @type {string} */ hex) =>
        centres.every((at) => geometry.distance(at, hex) <= radius);
      return centres.length ? geometry.hexes.filter(within) : [];
    };
    const together = near(false);
    const hexes = together.length ? together : near(true);
    const words = `${name}: within ${radius} of ${together.length ? "all the others" : "the selection"}`;
    return hexes.length ? [{ hexes, words, colour: die.colour }] : [];
  }
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {string} colour
 */
export function coloured(element, colour) {
  element.style.setProperty("--company", colour);
  return element;
}
