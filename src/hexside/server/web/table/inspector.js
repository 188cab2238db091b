/**
 * @import { Planner } from "./planner.js"
 * @import { Seat } from "./seat.js"
 */
import { fill, html } from "../common/dom.js";
import { counterPicture, ruleLink, tally } from "./words.js";

const MOST_IN_FULL = 5;

/** The ground of a hex, its markers and ties, and every counter in it. */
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
    const { pieces, notes, markers, ties, territory, sides } = snapshot.view;
    const stack = pieces.filter(
      (piece) => piece.where !== "marker" && (planner ? planner.hexOf(piece.id) : piece.hex) === hex,
    );
    const rows = stack.map(({ id, name, details }) => {
      return html(
        "li",
        {},
        counterPicture(snapshot.counters[id], setting.sheet.counter),
        html(
          "p",
          {},
          html("b", {}, name),
          html("span", {}, details.join(" · ")),
          notes[id]?.map((note) => html("em", {}, note)),
        ),
      );
    });
    const lying = markers.filter((marker) => marker.hex === hex);
    const titles = tally(lying.map(({ title }) => title)).map(({ first, text }) =>
      html("p", {}, html("b", {}, text), " ", ruleLink(lying[first].rule)),
    );
    const tied = ties.filter(({ source, target }) => [source, target].includes(hex)).map(({ text }) => text);
    const holder = sides.find(({ id }) => id === territory[hex]);
    fill(
      this,
      html("p", {}, ground),
      holder && html("p", { class: "note" }, `${holder.name} control`),
      titles,
      [...new Set([...(notes[hex] ?? []), ...tied])].map((note) => html("p", {}, html("em", {}, note))),
      rows.length > 0 && html("ul", { class: rows.length > MOST_IN_FULL ? "crowded" : null }, rows),
    );
  }
}

customElements.define("hex-inspector", HexInspector);
