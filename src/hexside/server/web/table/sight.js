/** @import { Table } from "./table.js" */
import { find, html } from "../common/dom.js";
import { ruleLink } from "./words.js";

/** The overlays of what can be seen from a hex, and of where the enemy can fire. */
export class Sight {
  looking = false;
  /** @type {string | null} */
  observer = null;
  #reach = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.map = table.board.map;
  }

  /** Starts from the hex under the cursor, or from the selection. */
  toggleLooking() {
    const { planner } = this.table;
    this.looking = !this.looking;
    find("#look", HTMLElement).ariaPressed = String(this.looking);
    this.lookFrom(this.looking ? (this.map.pointed ?? planner?.hexOf(planner.selection[0]) ?? null) : null);
  }

  /** @param {string | null} hex */
  async lookFrom(hex) {
    const { map } = this;
    this.observer = hex;
    this.table.show();
    const field = hex && (await this.table.seat.fieldOfView(hex));
    if (hex !== this.observer) return;
    if (!hex || !field) return map.draw("sight");
    const inSight = new Set([hex, ...field.seen, ...field.concealed]);
    const unseen = map.geometry.hexes.filter((other) => !inSight.has(other));
    const { marks } = map;
    map.draw(
      "sight",
      marks.region(unseen, "unseen"),
      marks.region(field.concealed, "concealed"),
      marks.ring(hex, "observer"),
    );
  }

  /** @param {string | null} hex */
  async lineTo(hex) {
    const from = this.observer;
    if (!from || !hex || hex === from) return null;
    const { clear, blockers, text, rule } = await this.table.seat.sightLine(from, hex);
    const { marks } = this.map;
    return {
      marks: [
        ...blockers.map((at) => marks.ring(at, "blocker")),
        marks.shot(from, hex, clear ? "clear" : "blocked", 0),
      ],
      words: [html("p", {}, text, " ", ruleLink(rule))],
    };
  }

  toggleReach() {
    this.#reach = !this.#reach;
    find("#reach", HTMLElement).ariaPressed = String(this.#reach);
    this.refresh();
  }

  /** The position has changed. */
  async refresh() {
    const { marks } = this.map;
    const { seat } = this.table;
    const reach = Object.entries(this.#reach ? await seat.enemyReach() : {});
    if (seat !== this.table.seat) return;
    if (!this.#reach) return this.map.draw("reach");
    const atLeast = (/** @type {number} */ least) => reach.filter(([, n]) => n >= least).map(([hex]) => hex);
    this.map.draw(
      "reach",
      [1, 3, 5].map((least) => marks.region(atLeast(least), "threatened")),
      reach.map(([hex, count]) => marks.label(hex, String(count), "threats", 0.62)),
    );
  }
}
