// The control for a set of hexes, or one: painted on the map, or typed from a printed card.
/**
 * @import { Control } from "./controls.js"
 * @import { Desk } from "./desk.js"
 * @import { Choices, Path } from "./shapes"
 * @import { Tool } from "./strokes.js"
 */
import { capitalized, html } from "../common/dom.js";
import { button, complain, counted, notify, row, select, toolButton } from "./parts.js";
import { listed } from "./values.js";

const EDGES = ["north", "east", "south", "west"].map((edge) => `${edge} edge`);
const MOST_NAMED = 3;

/**
 * @param {Desk} desk
 * @param {Path} path
 * @param {string} name
 * @param {(hexes: string[]) => void} keep
 * @returns {Tool}
 */
export function setTool({ draft }, path, name, keep) {
  const rubs = (/** @type {string} */ hex) => listed(draft.get(path)).includes(hex);
  return {
    id: path.join("."),
    path,
    name,
    advice: "Drag over its hexes. Start on one of them to rub out.",
    draws: "area",
    ink: "zone",
    rubs,
    apply: (hexes, first) => {
      const old = listed(draft.get(path));
      keep(rubs(first) ? old.filter((hex) => !hexes.includes(hex)) : [...new Set([...old, ...hexes])]);
    },
  };
}

/** @param {unknown[]} hexes */
export function hexesInWords(hexes) {
  return hexes.length > MOST_NAMED ? counted(hexes.length, "hex") : hexes.join(" ") || "No hexes";
}

/** @type {Control} */
export function hexesControl(desk, field, path, value) {
  const { draft } = desk;
  const keep = (/** @type {string[]} */ hexes) =>
    draft.set(path, hexes.length || field.when.length || field.start ? hexes : undefined);
  const add = (/** @type {string} */ words) =>
    draft.ask("hexes", { words }).then((/** @type {string[]} */ hexes) => {
      notify();
      keep([...new Set([...listed(draft.get(path)), ...hexes])]);
    }, complain);
  const typed = html("input", {
    type: "text",
    placeholder: "Type hexes",
    "aria-label": `${field.label}: type hexes`,
  });
  typed.title = "Names of hexes, or two with .. between for all from corner to corner";
  typed.addEventListener("change", () => typed.value.trim() && add(typed.value));
  /** @type {Choices} */
  const named = [...EDGES, ...desk.places].map((name) => [name, capitalized(name)]);
  const tool = setTool(desk, path, field.label, keep);
  const controls = html(
    "div",
    { class: "hexes" },
    toolButton(desk, tool, { class: "paint" }, "Paint"),
    html("output", {}, hexesInWords(listed(value))),
    button("Clear", () => keep([]), { class: "quiet", disabled: !listed(value).length }),
    select([["", "Add an edge or place…"], ...named], "", add, {
      "aria-label": `${field.label}: add an edge or place`,
    }),
    typed,
  );
  return row(field, path, "wide", controls);
}

/** @type {Control} */
export function hexControl(desk, field, path, value) {
  /** @type {Tool} */
  const tool = {
    id: path.join("."),
    path,
    name: field.label,
    advice: "Click the hex.",
    draws: "spot",
    ink: "zone",
    apply: ([hex]) => {
      desk.draft.set(path, hex);
      desk.take(null);
    },
  };
  const shown = html("output", {}, value ?? "None");
  return row(
    field,
    path,
    "",
    html("span", { class: "line" }, shown, toolButton(desk, tool, { class: "paint" }, "Pick")),
  );
}
