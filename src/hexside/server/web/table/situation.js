/** @import { ObjectiveView, SideView, View } from "../common/shapes" */
import { fill, html } from "../common/dom.js";
import { sideName } from "./words.js";

/** Turn, clock, each side's figures and arrivals, and the standing on each victory condition. */
export class GameSituation extends HTMLElement {
  /** @param {View} view */
  show(view) {
    const turns = Array.from({ length: view.turns }, (_, n) =>
      html("i", { class: n < view.turn ? "gone" : null }),
    );
    const verdict = view.outcome?.text ?? `If it ended now: ${view.leading.text}`;
    fill(
      this,
      html(
        "h2",
        {},
        html("span", {}, view.turn ? `Turn ${view.turn} of ${view.turns}` : "Set-up"),
        html("span", { class: "clock" }, view.night ? `${view.clock}, night` : view.clock),
      ),
      html("div", { class: "track", "aria-hidden": true }, turns),
      html("div", { class: "sides" }, view.sides.map(side)),
      html(
        "ul",
        { class: "objectives" },
        view.objectives.map((each) => objective(each, view)),
      ),
      html("p", { class: "leading" }, verdict),
    );
  }
}

/** @param {SideView} shown */
function side(shown) {
  const facts = shown.facts.flatMap(({ label, value }) => [html("dt", {}, label), html("dd", {}, value)]);
  const arrivals = shown.arrivals.map((text) => html("p", { class: "arrival" }, text));
  return html("section", {}, sideName(shown), html("dl", {}, facts), arrivals);
}

/**
 * @param {ObjectiveView} shown
 * @param {View} view
 */
function objective({ side, text, standing, met, hexes }, view) {
  const owner = view.sides.find(({ id }) => id === side);
  const state = `${owner?.name}: ${met ? "met" : "not met"}`;
  const tick = html(
    "span",
    { class: "tick", role: "img", "aria-label": state, title: state },
    met ? "✓" : "",
  );
  tick.style.setProperty("--side", owner?.colour ?? "");
  const words = html("span", {}, text, " ", html("em", {}, standing));
  return html("li", { "data-hexes": hexes.join(" ") }, tick, words);
}

customElements.define("game-situation", GameSituation);
