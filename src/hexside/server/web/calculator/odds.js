/** @import { Chance, Forecast } from "../common/shapes" */
import { html } from "../common/dom.js";
import { chanceRow, chartTable, rounded } from "../common/odds.js";
import { detailList, modifierList, ruleLink } from "../table/words.js";

const LONGEST_FRACTION = 13;

/**
 * One roll: its calculation, its chart with the column marked, and the chances.
 * @param {Forecast} forecast
 */
export function oddsOf({ title, rule, detail, modifiers, chart, results, pieces }) {
  return html(
    "article",
    {},
    html("h2", {}, title, " ", ruleLink(rule)),
    detailList(detail),
    modifierList(modifiers),
    html(
      "div",
      { class: "reading" },
      chart && html("div", {}, html("h3", { class: "eyebrow" }, chart.title), chartTable(chart)),
      html(
        "div",
        {},
        chances("The roll", results),
        pieces.map(({ name, outcomes }) => chances(name, outcomes)),
      ),
    ),
  );
}

/**
 * The odds in a line.
 * @param {Forecast[]} forecasts
 */
export function gistOf(forecasts) {
  const first = forecasts.find(({ chart }) => chart) ?? forecasts.at(0);
  const chart = first?.chart;
  const columns = chart?.marked.map((n) => chart.columns[n]).join(" and ");
  return chart ? `${chart.title}: ${chart.base === null ? "" : "column "}${columns}` : (first?.title ?? "");
}

/**
 * @param {string} heading
 * @param {Chance[]} outcomes
 */
function chances(heading, outcomes) {
  const rows = outcomes.map((chance) =>
    chanceRow(
      chance,
      html("small", {}, chance.exact.length <= LONGEST_FRACTION && chance.exact),
      html("b", {}, rounded(chance.percent, 1)),
    ),
  );
  return html("div", { class: "chances" }, html("h3", { class: "eyebrow" }, heading), html("ul", {}, rows));
}
