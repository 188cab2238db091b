/** @import { Chance, ChartView, Forecast } from "../common/shapes" */
import { html } from "../common/dom.js";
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
      chart && table(chart),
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
export function gistOf([first]) {
  const chart = first?.chart;
  const columns = chart?.marked.map((n) => chart.columns[n]).join(" and ");
  return chart ? `${chart.title}: ${chart.base === null ? "" : "column "}${columns}` : (first?.title ?? "");
}

/** @param {number} percent */
function rounded(percent) {
  if (percent > 0 && percent < 0.1) return "<0.1%";
  return percent > 99.9 && percent < 100 ? ">99.9%" : `${percent.toFixed(1)}%`;
}

/**
 * @param {string} heading
 * @param {Chance[]} outcomes
 */
function chances(heading, outcomes) {
  const rows = outcomes.map(({ label, exact, percent }) => {
    const row = html(
      "li",
      { title: `Exactly ${exact}` },
      html("span", {}, label),
      html("small", {}, exact.length <= LONGEST_FRACTION && exact),
      html("b", {}, rounded(percent)),
    );
    row.style.setProperty("--share", `${percent}%`);
    return row;
  });
  return html("div", { class: "chances" }, html("h3", { class: "eyebrow" }, heading), html("ul", {}, rows));
}

/** @param {ChartView} chart */
function table({ title, columns, rolls, cells, base, marked }) {
  const look = (/** @type {number} */ n) => (marked.includes(n) ? "marked" : n === base ? "base" : null);
  const heads = columns.map((text, n) =>
    html("th", { scope: "col", class: look(n), "aria-current": marked.includes(n) }, text),
  );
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
    { class: "chart" },
    html("caption", { class: "eyebrow" }, title),
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Roll"), heads)),
    html("tbody", {}, rows),
  );
}
