/**
 * @import { Planner } from "./planner.js"
 * @import { Seat } from "./seat.js"
 */
import { fill, html } from "../common/dom.js";
import { counterPicture } from "./words.js";

/** The ground of a hex and every counter in it. */
export class HexInspector extends HTMLElement {
  /**
   * @param {string | null} hex
   * @param {string} ground
   * @param {Seat} seat
   * @param {Planner | null} planner
   */
  show(hex, ground, { snapshot, setting }, planner) {
    this.hidden = !hex;
    if (!hex) return;
    const { pieces, notes } = snapshot.view;
    const stack = pieces.filter((piece) => (planner ? planner.hexOf(piece.id) : piece.hex) === hex);
    const rows = stack.map(({ id, name, details }) => {
      const words = [...details, ...(notes[id] ?? [])].join(" · ");
      return html(
        "li",
        {},
        counterPicture(snapshot.counters[id], setting.sheet.counter),
        html("p", {}, html("b", {}, name), html("span", {}, words)),
      );
    });
    fill(
      this,
      html("p", {}, ground),
      notes[hex]?.map((note) => html("p", { class: "note" }, note)),
      rows.length > 0 && html("ul", {}, rows),
    );
  }
}

customElements.define("hex-inspector", HexInspector);
