// What the table and the calculator both show of a forecast.
/** @import { Chance, ChartView } from "./shapes" */
import { html } from "./dom.js";

/**
 * What is possible never reads 0%, nor what is unsure 100%.
 * @param {number} percent
 * @param {number} places after the point
 */
export function rounded(percent, places = 0) {
  const least = 10 ** -places;
  if (percent > 0 && percent < least) return `<${least.toFixed(places)}%`;
  if (percent > 100 - least && percent < 100) return `>${(100 - least).toFixed(places)}%`;
  return `${percent.toFixed(places)}%`;
}

/**
 * A row of a list, with a bar as long as the chance.
 * @param {Chance} chance
 * @param {...HTMLElement} figures
 */
export function chanceRow({ label, exact, percent }, ...figures) {
  const row = html("li", { title: `Exactly ${exact}` }, html("span", {}, label), figures);
  row.style.setProperty("--share", `${percent}%`);
  return row;
}

/** @param {ChartView} chart */
export function chartTable({ title, columns, rolls, cells, base, marked }) {
  const look = (/** @type {number} */ n) => (marked.includes(n) ? "marked" : n === base ? "base" : null);
  const heads = columns.map((text, n) =>
    html("th", { scope: "col", class: look(n), "aria-current": marked.includes(n) ? "true" : null }, text),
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
    { class: "chart", "aria-label": title },
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Roll"), heads)),
    html("tbody", {}, rows),
  );
}
