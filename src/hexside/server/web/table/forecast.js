/** @import { Chance, Forecast } from "../common/shapes" */
import { fill, html } from "../common/dom.js";
import { chanceRow, chartTable, rounded } from "../common/odds.js";
import { detailList, modifierList, ruleLink } from "./words.js";

/** The chart, the modifiers and the exact chances of each roll that an order would lead to. */
export class ShotForecast extends HTMLElement {
  /** @type {Forecast[]} */
  #shown = [];

  /** @param {Forecast[]} forecasts */
  show(forecasts) {
    this.hidden = !forecasts.length;
    if (forecasts === this.#shown) return;
    this.#shown = forecasts;
    // The pointer cannot leave its hex to scroll, so every chance comes before any chart.
    const charts = forecasts.map(
      ({ title, chart }) =>
        chart && html("section", {}, forecasts.length > 1 && html("h4", {}, title), chartTable(chart)),
    );
    fill(this, forecasts.map(section), charts);
    this.classList.remove("long");
    this.classList.toggle("long", this.scrollHeight > this.clientHeight);
  }
}

/** @param {Forecast} forecast */
function section({ title, rule, detail, modifiers, results, pieces }) {
  return html(
    "section",
    {},
    html("h3", {}, title, " ", ruleLink(rule)),
    detailList(detail),
    modifierList(modifiers),
    resultRows(results),
    pieces.map(({ name, outcomes }) =>
      html("div", { class: "fate" }, html("h4", {}, name), html("ul", {}, outcomes.map(outcome))),
    ),
  );
}

/**
 * A row for each column that is read. With several, a label ends by saying whose it is, in brackets.
 * @param {Chance[]} results
 */
function resultRows(results) {
  const parted = results.map((chance) => {
    const [, label, whose = ""] = chance.label.match(/^(.*?)(?: \((.*)\))?$/s) ?? [];
    return { ...chance, label, whose };
  });
  return [...new Set(parted.map(({ whose }) => whose))].flatMap((whose) => [
    whose && html("h4", {}, `On ${whose}`),
    html("ul", { class: "results" }, parted.filter((chance) => chance.whose === whose).map(result)),
  ]);
}

/** @param {Chance} chance */
function result({ label, exact, percent }) {
  const fraction = percent < 100 && html("small", {}, exact);
  return html("li", {}, html("b", {}, label), html("span", {}, rounded(percent)), fraction);
}

/** @param {Chance} chance */
function outcome(chance) {
  return chanceRow(chance, html("b", {}, rounded(chance.percent)));
}

customElements.define("shot-forecast", ShotForecast);
