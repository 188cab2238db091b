// The map's size and the names of its hexes. The server carries every hex of the scenario over to the new grid.
/**
 * @import { Desk } from "./desk.js"
 * @import { Field, Table } from "./shapes"
 */
import { html } from "../common/dom.js";
import { button, complain, counted, notify, row, select, signButton } from "./parts.js";

/** Columns go by twos, since each sits half a hex from the next. @type {[string, string, number[]][]} */
const SHIFTS = [
  ["←", "Two columns west", [-2, 0]],
  ["↑", "A row north", [0, -1]],
  ["↓", "A row south", [0, 1]],
  ["→", "Two columns east", [2, 0]],
];

let queue = Promise.resolve();

/**
 * One change at a time, each made to the outcome of the last.
 * @param {Desk} desk
 * @param {string} question
 * @param {object} more
 * @param {(error: Error) => void} failed
 */
export function regrid(desk, question, more, failed = complain) {
  const { draft } = desk;
  const change = async () => {
    const before = draft.document;
    /** @type {{ document: Table, lost: number }} */
    const { document, lost } = await draft.ask(question, more);
    if (draft.document !== before) return change();
    desk.take(null);
    // The user may be typing the next figure already, so the panel stays as it is if it can.
    draft.replace(document, "shape" in more && !lost ? `shape ${Object.keys(Object(more.shape))}` : "");
    const undo = button("Undo", () => {
      notify();
      draft.undo();
    });
    notify(...(lost ? [`What was in ${counted(lost, "hex")} is now off the map.`, undo] : []));
  };
  queue = queue.then(change).catch((error) => {
    failed(error);
    desk.tell("arrange");
  });
  return queue;
}

/**
 * @param {Desk} desk
 * @param {Field} form of the map
 */
export function shapeRows(desk, form) {
  const { map } = desk.draft.document;
  if (map.boards)
    return [html("p", { class: "hint" }, "Its boards give it its size and the names of its hexes.")];
  const rows = form.fields.flatMap((field) => {
    if (field.part !== "shape") return [];
    const value = map[field.key] ?? field.usual;
    const change = (/** @type {unknown} */ to) => regrid(desk, "reshape", { shape: { [field.key]: to } });
    if (field.kind === "choice")
      return row(field, ["map", field.key], "", select(field.choices, value, change));
    const type = { number: "number", flag: "checkbox" }[field.kind] ?? "text";
    const facts = type === "checkbox" ? { checked: value } : { value, min: field.least, max: field.most };
    const input = html("input", { type, placeholder: field.blank, ...facts });
    const read = () =>
      type === "checkbox" ? input.checked : type === "number" ? Number(input.value) : input.value.trim();
    input.addEventListener("change", () => input.reportValidity() && change(read()));
    return row(field, ["map", field.key], "", input);
  });
  const arrows = SHIFTS.map(([sign, name, shift]) =>
    signButton(sign, name, () => regrid(desk, "reshape", { shift })),
  );
  return [
    ...rows,
    row({ label: "Slide everything" }, ["map", "shift"], "", html("span", { class: "line" }, arrows)),
  ];
}
