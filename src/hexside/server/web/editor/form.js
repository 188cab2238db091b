// Lays out the tables and lists of a scenario as the server's form describes them.
/**
 * @import { Control } from "./controls.js"
 * @import { Desk } from "./desk.js"
 * @import { Field, Path, Table } from "./shapes"
 */
import { html } from "../common/dom.js";
import { CONTROLS } from "./controls.js";
import { hexControl, hexesControl } from "./hex-field.js";
import { button, fold, row, segments, select, signButton } from "./parts.js";
import { piecesControl } from "./pieces.js";
import { carriedControl, switchesControl } from "./rules.js";
import { entries, firstFree, isTable, listed, members, renamed, withValue } from "./values.js";
import { verdictsOffer } from "./verdicts.js";

const LISTS = ["numbers", "choices", "turns", "hexes", "pieces", "list", "switches", "carried"];
const OPEN_UP_TO = 1;

/**
 * @param {Field} field
 * @param {any} value
 */
function fits({ kind, choices }, value) {
  if (value === undefined || kind === "figures") return true;
  if (LISTS.includes(kind)) return Array.isArray(value);
  if (kind === "table" || kind === "named") return isTable(value);
  if (kind === "flag" || kind === "maybe") return typeof value === "boolean";
  return kind === "number"
    ? typeof value === "number" || value === choices[0]?.[0]
    : typeof value === "string";
}

/**
 * What was typed into the file by hand, and means nothing.
 * @param {Desk} desk
 * @param {string} label
 * @param {Path} path
 */
export function stray(desk, label, path) {
  const hint = `Not understood: ${JSON.stringify(desk.draft.get(path)).slice(0, 80)}`;
  return row(
    { label, hint },
    path,
    "stray",
    button("Take out", () => desk.draft.set(path, undefined)),
  );
}

/**
 * @param {Field} field
 * @param {Table} table
 * @returns {string}
 */
function wayOf({ ways }, table) {
  return ways.length ? (ways.find(([key]) => key in table) ?? ways[0])[0] : table.kind;
}

/**
 * Without what its new way has no use for, and with what that needs.
 * @param {Field} field
 * @param {Table} table
 * @param {string} way
 */
function turnedTo(field, table, way) {
  /** @type {Table} */
  const turned = field.ways.length ? { ...table } : { ...table, kind: way };
  for (const { key, when, start } of field.fields) {
    if (when.length && !when.includes(way)) delete turned[key];
    else if (when.length && (start !== null || key === way)) turned[key] ??= start ?? [];
  }
  return turned;
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 * @returns {Table}
 */
function newTable(desk, field, path) {
  const pairs = field.fields.flatMap((child) => {
    const first = child.kind === "choice" && child.usual === null && !child.blank;
    const start = child.start ?? (first ? desk.choicesFor(child, path)[0]?.[0] : null);
    return start === null || child.when.length ? [] : [[child.key, start]];
  });
  const table = Object.fromEntries(pairs);
  return wayOf(field, table) ? turnedTo(field, table, wayOf(field, table)) : table;
}

/** @type {Control} */
function optionalTable(desk, field, path, value) {
  const toggle = () => desk.draft.set(path, value ? undefined : newTable(desk, field, path));
  const heading = row(
    field,
    path,
    "",
    html("input", { type: "checkbox", checked: Boolean(value), onchange: toggle }),
  );
  return html(
    "div",
    {},
    heading,
    value && html("div", { class: "rows piece" }, tableRows(desk, field, path)),
  );
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path of the list
 * @param {string | number} key
 */
function entryButtons(desk, field, path, key) {
  const { draft, kit } = desk;
  const count = members(field, draft.get(path)).length;
  const remove = () => {
    const emptied = count === 1 && !field.when.length;
    const document = withValue(draft.document, emptied ? path : [...path, key], undefined);
    desk.take(null);
    draft.replace(typeof key === "string" ? renamed(kit.form, document, field.key, key) : document);
  };
  const buttons = [button(`Remove this ${field.one}`, remove, { class: "quiet" })];
  if (typeof key === "number") {
    const move = (/** @type {number} */ to, /** @type {number} */ taken) => () => {
      const list = listed(draft.get(path));
      desk.opened.set([...path, key].join("."), false).set([...path, to].join("."), true);
      desk.take(null);
      draft.set(path, list.toSpliced(key, taken).toSpliced(to, 0, list[key]));
    };
    buttons.unshift(
      signButton("↑", "Move up", move(key - 1, 1), key === 0),
      signButton("↓", "Move down", move(key + 1, 1), key === count - 1),
      button("Copy", move(key + 1, 0), { class: "quiet" }),
    );
  }
  return html("p", { class: "line end" }, buttons);
}

/** @type {Control} */
function list(desk, field, path, value) {
  const held = members(field, value);
  const cards = held.map(([key, entry]) => {
    const at = [...path, key];
    if (!isTable(entry)) return stray(desk, field.one, at);
    const attributes = { class: "entry", "data-path": at.join("."), open: held.length <= OPEN_UP_TO };
    const caption = html(
      "span",
      {},
      desk.echo(() => desk.captionAt(at)),
    );
    return fold(
      desk,
      at.join("."),
      attributes,
      [caption],
      tableRows(desk, field, at),
      entryButtons(desk, field, path, key),
    );
  });
  const add = () => {
    const taken = held.map(([key]) => String(key));
    const at = [...path, field.kind === "named" ? firstFree((n) => `${field.one}-${n}`, taken) : held.length];
    for (const [key] of held) desk.opened.set([...path, key].join("."), false);
    desk.opened.set(at.join("."), true);
    desk.take(null);
    desk.draft.set(at, newTable(desk, field, at));
  };
  const label = `Add ${/^[aeiou]/.test(field.one) ? "an" : "a"} ${field.one}`;
  const adder = button(label, add, { disabled: held.length >= (field.most ?? Infinity) });
  const offer = field.key === "verdicts" && verdictsOffer(desk);
  const look = path.length > 1 && field.key !== "groups" ? "wide" : "wide headed";
  return row(
    field,
    path,
    look,
    html("div", { class: "rows" }, cards, html("p", { class: "line" }, adder, offer)),
  );
}

/**
 * One side at a time.
 * @type {Control}
 */
function sides(desk, field, path, value) {
  if (listed(value).length !== field.most || !value.every(isTable)) return list(desk, field, path, value);
  const chosen = desk.chosen.get("sides") ?? 0;
  const tabs = listed(value).map((side, n) => {
    const choose = () => {
      desk.chosen.set("sides", n);
      desk.take(null);
      desk.tell("arrange");
    };
    const name = desk.echo(() => desk.captionAt([...path, n]));
    const label = html("b", { class: "side", style: `--side: ${desk.colourOf(side)}` }, name);
    return button(label, choose, { "aria-pressed": n === chosen, "data-path": `sides.${n}` });
  });
  const chooser = html("div", { class: "segments", role: "group", "aria-label": field.label }, tabs);
  return html("div", { class: "rows" }, chooser, tableRows(desk, field, [...path, chosen]));
}

/** @type {Record<string, Control>} */
const ALL = {
  ...CONTROLS,
  list,
  named: list,
  table: optionalTable,
  hexes: hexesControl,
  hex: hexControl,
  switches: switchesControl,
  carried: carriedControl,
  pieces: (desk, field, path) => piecesControl(desk, field, path, (inner, at) => tableRows(desk, inner, at)),
};

/**
 * The rows of one part of a table.
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 * @param {string} part
 */
export function partRows(desk, field, path, part) {
  const { draft } = desk;
  const table = draft.get(path);
  const way = wayOf(field, table);
  const turn = (/** @type {string} */ to) => {
    const turned = turnedTo(field, draft.get(path), to);
    desk.take(null);
    draft.replace(path.length ? withValue(draft.document, path, turned) : turned);
  };
  const fields = field.fields.filter((child) => child.part === part && child.kind !== "kept");
  const first = field.ways.length ? fields.find(({ when }) => when.length) : undefined;
  return fields.flatMap((child) => {
    const [at, value] = [[...path, child.key], table[child.key]];
    const rows =
      child === first ? [segments(field.hint || "How", field.ways, way, (to) => to !== way && turn(to))] : [];
    if (child.when.length && !child.when.includes(way) && value === undefined) return rows;
    if (!fits(child, value)) return [...rows, stray(desk, child.label, at)];
    if (child.key === "kind" && field.fields.some(({ when }) => when.length)) {
      return row(child, at, "wide", select(child.choices, value, turn));
    }
    return [...rows, (child.key === "sides" ? sides : ALL[child.kind])(desk, child, at, value)];
  });
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 */
export function strayRows(desk, field, path) {
  const unknown = entries(desk.draft.get(path)).filter(
    ([key]) => !field.fields.some((child) => child.key === key),
  );
  return unknown.map(([key]) => stray(desk, key, [...path, key]));
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 * @returns {HTMLElement[]}
 */
function tableRows(desk, field, path) {
  const parts = [...new Set(field.fields.map(({ part }) => part))].filter(Boolean);
  const folds = parts.flatMap((part) => {
    const rows = partRows(desk, field, path, part);
    return rows.length ? fold(desk, `${path.join(".")} ${part}`, { class: "part" }, [part], rows) : [];
  });
  return [...partRows(desk, field, path, ""), ...strayRows(desk, field, path), ...folds];
}
