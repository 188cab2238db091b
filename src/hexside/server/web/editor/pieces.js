// A group's counters, and the box that they are picked from.
/**
 * @import { Desk } from "./desk.js"
 * @import { Field, Path, Stock, Table } from "./shapes"
 */
import { drawn, fill, html, svg } from "../common/dom.js";
import { ask, button, row, select, signButton } from "./parts.js";
import { alike, isTable, listed, withValue } from "./values.js";

/**
 * @param {Desk} desk
 * @param {Stock | undefined} stock
 * @param {number} count
 */
function counter({ kit }, stock, count) {
  const viewBox = `0 0 ${kit.counter} ${kit.counter}`;
  const art = stock ? svg("svg", { viewBox, "aria-hidden": true }, drawn(stock.art)) : "?";
  const look = stock?.takes.length === 1 ? "face piled" : "face";
  return html("span", { class: look }, art, count > 0 && html("b", {}, String(count)));
}

/**
 * What its counter does not show.
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 */
function particulars(desk, field, path) {
  const entry = desk.draft.get(path);
  const told = field.fields.flatMap((child) => {
    const value = entry?.[child.key];
    if (!value || child.part || child.kind === "kept" || child.key === "count") return [];
    const choice = new Map(desk.choicesFor(child, path)).get(value);
    return value === true ? child.label : choice ? `in ${choice}` : String(value);
  });
  return [desk.captionAt(path), ...told].join(" ");
}

/**
 * @param {Desk} desk
 * @param {Path} path
 * @param {Table} wanted
 * @param {number} more
 */
function change({ draft }, path, wanted, more) {
  const pieces = listed(draft.get(path));
  const place = placeOf(pieces, wanted);
  const count = (place < 0 ? 0 : (pieces[place].count ?? 1)) + more;
  const entry = count > 0 ? withValue(wanted, ["count"], count > 1 ? count : undefined) : undefined;
  draft.set([...path, place < 0 ? pieces.length : place], entry);
}

/**
 * @param {Table[]} pieces
 * @param {Table} wanted
 */
function placeOf(pieces, wanted) {
  const sorted = (/** @type {Table} */ entry) =>
    Object.entries(withValue(entry, ["count"], undefined)).sort();
  return pieces.findIndex((entry) => alike(sorted(entry), sorted(wanted)));
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 */
function pick(desk, field, path) {
  const own = desk.nationOf(desk.sideAt(path)) ?? desk.kit.nations[0];
  const shelves = html("div", { class: "shelves" });
  const search = html("input", { type: "search", placeholder: "Find a unit", "aria-label": "Find a unit" });
  const index = html("span", { class: "segments", role: "group", "aria-label": "Go to" });
  let nation = own;

  const slot = (/** @type {Stock} */ stock) => {
    const wanted = { type: stock.id, ...(nation === own ? {} : { nation: nation.id }), ...stock.start };
    const words = html("span", {}, stock.name, stock.note && html("small", {}, stock.note));
    const add = button("", () => step(1), { "data-stock": stock.id });
    const less = signButton("−", `One ${stock.name} fewer`, () => step(-1));
    const step = (/** @type {number} */ more) => {
      if (more) change(desk, path, wanted, more);
      const pieces = listed(desk.draft.get(path));
      const entry = pieces[placeOf(pieces, wanted)];
      fill(add, counter(desk, stock, entry ? (entry.count ?? 1) : 0), words);
      if (!entry && more) add.focus();
      less.hidden = !entry;
    };
    step(0);
    return html("li", {}, add, less);
  };

  const stack = () => {
    const sought = search.value.trim().toLowerCase();
    const found = nation.stock.filter((s) => `${s.id} ${s.name} ${s.shelf}`.toLowerCase().includes(sought));
    const names = [...new Set(found.map(({ shelf }) => shelf))];
    const jump = (/** @type {number} */ n) => () => shelves.querySelectorAll("h3")[n].scrollIntoView();
    fill(
      index,
      names.map((name, n) => button(name, jump(n))),
    );
    const sections = names.flatMap((name) => {
      const held = found.filter(({ shelf }) => shelf === name);
      const look = held[0].takes.length === 1 ? "stock long" : "stock";
      return [html("h3", {}, name), html("ul", { class: look }, held.map(slot))];
    });
    fill(shelves, sections.length ? sections : html("p", {}, "Nothing of this nation has that name."));
  };

  const choose = (/** @type {string} */ id) => {
    nation = desk.nationOf({ id }) ?? own;
    stack();
  };
  const nations = desk.kit.nations.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
  const mixes = field.fields.some(({ key }) => key === "nation");
  search.addEventListener("input", stack);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  stack();
  const advice = html("span", { class: "hint" }, "Click a counter once for each that you want.");
  const top = html(
    "p",
    { class: "line" },
    search,
    mixes && select(nations, own.id, choose, { "aria-label": "Nation" }),
    index,
    advice,
  );
  return ask(desk.captionAt(path.slice(0, -1)), [top, shelves], { done: "Done" }, "box");
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 * @param {(field: Field, path: Path) => HTMLElement[]} rowsOf a table
 */
export function piecesControl(desk, field, path, rowsOf) {
  const [pieces, key] = [listed(desk.draft.get(path)), path.join(".")];
  const chosen = desk.chosen.get(key) ?? -1;
  const choose = (/** @type {number} */ place) => {
    desk.chosen.set(key, place);
    desk.tell("arrange");
  };
  const shown = pieces.map((entry, place) => {
    const at = [...path, place];
    const face = counter(desk, desk.stockOf(entry, at), 0);
    face.append(
      html(
        "b",
        {},
        desk.echo(() => String(desk.draft.get([...at, "count"]) ?? 1)),
      ),
    );
    const words = html(
      "span",
      {},
      desk.echo(() => particulars(desk, field, at)),
    );
    const onclick = () => choose(place === chosen ? -1 : place);
    const attributes = {
      type: "button",
      "aria-expanded": place === chosen,
      "data-path": at.join("."),
      onclick,
    };
    return html("li", {}, html("button", attributes, face, words));
  });
  const sign = html("span", { class: "face", "aria-hidden": true }, "+");
  const adder = html(
    "button",
    { type: "button", class: "adder", onclick: () => pick(desk, field, path) },
    sign,
    "Add units",
  );
  const list = html("div", {}, html("ul", { class: "stock" }, shown, html("li", {}, adder)));
  if (chosen in pieces) {
    const [at, entry] = [[...path, chosen], pieces[chosen]];
    const takes = desk.stockOf(entry, at)?.takes ?? [];
    const fields = field.fields.filter(
      (child) => takes.includes(child.key) || entry?.[child.key] !== undefined,
    );
    const remove = () => {
      desk.chosen.delete(key);
      desk.draft.set(at, undefined);
    };
    const rows = isTable(entry) ? rowsOf({ ...field, fields }, at) : [];
    list.append(
      html(
        "div",
        { class: "rows piece" },
        rows,
        html("p", { class: "line end" }, button("Take out", remove)),
      ),
    );
  }
  return row(field, path, "wide", list);
}
