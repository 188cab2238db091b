// Counters and tables, with what has changed marked.
/** @import { Army, ChangedRow, ChangedTable, Compared, Counter } from "./shapes" */
import { drawn, html, svg } from "../common/dom.js";

/**
 * @param {string} art
 * @param {number} size
 * @param {string} label
 */
function picture(art, size, label) {
  const attributes = { class: "picture", viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label };
  return svg("svg", attributes, drawn(`<g>${art}</g>`));
}

/** @param {Counter} counter */
const differs = (counter) => counter.new || counter.was !== null;

/**
 * @param {Army[]} armies
 * @param {boolean} changed Only those that differ, each beside what it was.
 */
export function counterSheet(armies, changed) {
  return armies.flatMap(({ name, size, counters }) => {
    const items = (changed ? counters.filter(differs) : counters).map((counter) => {
      const was = changed && counter.was && [picture(counter.was, size, "before"), html("i", {}, "→")];
      const caption = html("small", {}, counter.id, changed && counter.new && html("b", {}, " new"));
      return html("li", {}, html("span", {}, was, picture(counter.art, size, counter.label)), caption);
    });
    if (!items.length) return [];
    return html("div", { class: "army" }, html("h4", {}, name), html("ul", {}, items));
  });
}

/**
 * @param {ChangedRow} row
 * @param {number[]} columns Those that are shown.
 * @param {number} keys How many of them are headings.
 * @param {string} scope
 */
function line(row, columns, keys, scope) {
  const cells = columns.map((column) => {
    const { now, was } = row.cells[column];
    const text = was === null ? now : [html("del", {}, was || "–"), " → ", html("ins", {}, now || "–")];
    const tag = row.new && column === keys - 1 && html("b", { class: "new" }, "new");
    const marks = { class: was === null ? null : "changed" };
    return column < keys ? html("th", { ...marks, scope }, text, tag) : html("td", marks, text);
  });
  return html("tr", { class: row.new ? "added" : null }, cells);
}

/**
 * A column that is empty in every row is left out.
 * @param {ChangedTable} table
 */
function table({ title, keys, header, rows }) {
  const columns = [...header.cells.keys()].filter((column) =>
    rows.some(({ cells }) => cells[column].now || cells[column].was),
  );
  const head = html("thead", {}, line(header, columns, header.cells.length, "col"));
  const body = rows.map((row) => line(row, columns, keys, "row"));
  const whole = html("table", {}, head, html("tbody", {}, body));
  const rolling = { class: "rolling", tabindex: 0, role: "group", "aria-label": title };
  return html("div", { class: "table" }, html("h4", {}, title), html("div", rolling, whole));
}

/** @param {Compared} compared */
export function differences({ armies, tables }) {
  return html("div", { class: "differences" }, counterSheet(armies, true), tables.map(table));
}
