// A change to the pieces or markers, for a rule that Hexside lacks.
/** @import { Table } from "./table.js" */
import { capitalized, fill, html } from "../common/dom.js";
import { openDialog, showTrouble } from "./dialogs.js";

const VERBS = {
  move: "Move a piece, or bring it back",
  set: "Change a piece's state",
  add: "Add a new piece",
  eliminate: "Eliminate a piece, as a loss",
  remove: "Remove a piece, as no loss",
  lay: "Lay a marker",
  clear: "Clear a marker",
};

/** @type {(value: string, text: string, selected?: boolean) => HTMLOptionElement} */
const option = (value, text, selected = false) => html("option", { value, selected }, text);

/** @param {Table} table */
export async function callUmpire(table) {
  const { seat, planner } = table;
  const { closed, pieces, types, markers } = await seat.amendments();
  if (closed) return showTrouble(closed);
  const bySide = (/** @type {(side: string) => HTMLOptionElement[]} */ options) =>
    seat.view.sides.map(({ id, name }) => html("optgroup", { label: name }, options(id)));
  const verb = html(
    "select",
    {},
    Object.entries(VERBS).map(([word, text]) => option(word, text)),
  );
  const piece = html(
    "select",
    {},
    bySide((side) =>
      pieces
        .filter((each) => each.side === side)
        .map(({ id, name, hex }) =>
          option(id, `${name} (${hex || "off the map"})`, id === planner?.selection[0]),
        ),
    ),
  );
  const type = html(
    "select",
    {},
    bySide((side) => types[side].map(({ id, name }) => option(`${id} for ${side}`, name))),
  );
  const marker = html("select", {});
  const state = html("select", { required: true });
  const [example] = Object.keys(seat.setting.sheet.centres).sort();
  const hex = html("input", {
    type: "text",
    required: true,
    size: 8,
    inputmode: /^\d+$/.test(example) ? "numeric" : "text",
    placeholder: example,
  });
  /** @type {[string, HTMLSelectElement | HTMLInputElement, string[]][]} each with the verbs that need it */
  const fields = [
    ["Change", verb, Object.keys(VERBS)],
    ["Piece", piece, ["move", "set", "eliminate", "remove"]],
    ["Type", type, ["add"]],
    ["Marker", marker, ["lay", "clear"]],
    ["State", state, ["set"]],
    ["Hex", hex, ["move", "add", "lay", "clear"]],
  ];
  const rows = fields.map(([label, field]) =>
    html("label", { class: "standing-row" }, html("span", {}, label), field),
  );
  const reveal = () => {
    for (const [n, [, field, verbs]] of fields.entries())
      rows[n].hidden = field.disabled = !verbs.includes(verb.value);
    fill(
      marker,
      (markers[verb.value] ?? []).map(({ id, name }) => option(id, capitalized(name))),
    );
    const states = pieces.find(({ id }) => id === piece.value)?.states ?? [];
    fill(
      state,
      states.map(({ word, label }) => option(word, capitalized(label))),
    );
  };
  for (const field of [verb, piece]) field.addEventListener("change", reveal);
  reveal();
  const needs = ["friend", "shared"].includes(seat.snapshot.mode) ? "Your opponent must agree, and it" : "It";
  const why = html("p", {}, `For a rule that Hexside lacks. ${needs} goes into the log.`);
  if ((await openDialog("umpire", html("h2", {}, "Umpire"), why, rows)) !== "change") return;
  /** @type {Record<string, string>} */
  const rest = {
    move: `${piece.value} to ${hex.value}`,
    set: `${piece.value} ${state.value}`,
    add: `${type.value} at ${hex.value}`,
    lay: `${marker.value} at ${hex.value}`,
    clear: `${marker.value} at ${hex.value}`,
  };
  table.act({ kind: "umpire", change: `${verb.value} ${rest[verb.value] ?? piece.value}` });
}
