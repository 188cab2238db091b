/** @import { Chance, ChartView, Forecast } from "../common/shapes" */
import { fill, html } from "../common/dom.js";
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
        chart && html("section", {}, forecasts.length > 1 && html("h4", {}, title), table(chart)),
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

/** @param {number} percent */
function rounded(percent) {
  if (percent > 0 && percent < 1) return "<1%";
  return percent > 99 && percent < 100 ? ">99%" : `${Math.round(percent)}%`;
}

/** @param {Chance} chance */
function result({ label, exact, percent }) {
  const fraction = percent < 100 && html("small", {}, exact);
  return html("li", {}, html("b", {}, label), html("span", {}, rounded(percent)), fraction);
}

/** @param {Chance} chance */
function outcome({ label, exact, percent }) {
  const row = html(
    "li",
    { title: `Exactly ${exact}` },
    html("span", {}, label),
    html("b", {}, rounded(percent)),
  );
  row.style.setProperty("--share", `${percent}%`);
  return row;
}

/** @param {ChartView} chart */
function table({ title, columns, rolls, cells, base, marked }) {
  const look = (/** @type {number} */ n) => (marked.includes(n) ? "marked" : n === base ? "base" : null);
  const heads = columns.map((text, n) => html("th", { scope: "col", class: look(n) }, text));
  const rows = rolls.map((roll, row) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, roll),
      cells[row].map((text, n) => html("td", { class: look(n) }, text)),
    ),
  );
  return html(
    "table",
    { class: "chart", "aria-label": title },
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Roll"), heads)),
    html("tbody", {}, rows),
  );
}

customElements.define("shot-forecast", ShotForecast);
