// The controls for plain values, by the kind of their field.
/**
 * @import { Attributes } from "../common/dom.js"
 * @import { Desk } from "./desk.js"
 * @import { Choices, Field, Path } from "./shapes"
 */
import { html } from "../common/dom.js";
import { button, row, select, signButton } from "./parts.js";
import { alike, firstFree, listed, renamed, withValue } from "./values.js";

/** @typedef {(desk: Desk, field: Field, path: Path, value: any) => HTMLElement} Control */

/**
 * What goes without saying is left out of the file.
 * @param {Field} field
 * @param {unknown} value
 */
function unlessUsual(field, value) {
  return value === "" || alike(value, field.usual) ? undefined : value;
}

/**
 * @param {Desk} desk
 * @param {Field} field
 * @param {Path} path
 * @param {Attributes} attributes
 * @param {(text: string) => unknown} read
 */
function typed(desk, field, path, attributes, read = (text) => text) {
  const input = html("input", { placeholder: field.blank || String(field.usual ?? ""), ...attributes });
  input.addEventListener("input", () => desk.draft.type(path, unlessUsual(field, read(input.value))));
  return input;
}

/** @type {Control} */
function text(desk, field, path, value) {
  const input = typed(desk, field, path, {
    type: "text",
    value: value ?? field.usual,
    maxlength: field.most,
  });
  return row(field, path, field.kind === "line" ? "wide" : "", input);
}

/** @type {Control} */
function prose(desk, field, path, value) {
  const area = html("textarea", { rows: 3 }, value);
  const kept = field.when.length ? "" : undefined;
  area.addEventListener("input", () => desk.draft.type(path, area.value || kept));
  return row(field, path, "wide", area);
}

/** @type {Control} */
function clock(desk, field, path, value) {
  const shown = String(value ?? field.usual).padStart(5, "0");
  return row(field, path, "", typed(desk, field, path, { type: "time", value: shown }));
}

/** @type {Control} */
function number(desk, field, path, value) {
  const [word] = field.choices;
  const worded = Boolean(word) && value === word[0];
  const shown = worded ? "" : (value ?? (field.blank ? "" : field.usual));
  const limits = { type: "number", min: field.least, max: field.most, value: shown, disabled: worded };
  const input = typed(desk, field, path, limits, (figures) => figures && Number(figures));
  if (!word) return row(field, path, "", input);
  input.ariaLabel = field.label;
  const toggle = () => desk.draft.set(path, worded ? undefined : word[0]);
  return row(
    field,
    path,
    "",
    html("span", { class: "line" }, button(word[1], toggle, { "aria-pressed": worded }), input),
  );
}

/** @type {Control} */
function numbers(desk, field, path, value) {
  const read = (/** @type {string} */ figures) =>
    (figures.match(/[^\s,;]+/g) ?? []).map((word) => (/^\d+$/.test(word) ? Number(word) : word));
  return row(
    field,
    path,
    "wide",
    typed(desk, field, path, { type: "text", value: listed(value).join(" ") }, read),
  );
}

/** @type {Control} */
function flag(desk, field, path, value) {
  const box = html("input", { type: "checkbox", checked: Boolean(value ?? field.usual) });
  box.addEventListener("change", () => desk.draft.set(path, unlessUsual(field, box.checked)));
  return row(field, path, "", box);
}

/** @type {Control} */
function maybe(desk, field, path, value) {
  const answers = /** @type {Choices} */ (Object.entries({ "": field.blank, true: "Yes", false: "No" }));
  const choose = (/** @type {string} */ id) => desk.draft.set(path, id ? id === "true" : undefined);
  return row(field, path, "", select(answers, value, choose));
}

/** @type {Control} */
function choice(desk, field, path, value) {
  const offered = desk.choicesFor(field, path);
  if (field.blank) offered.unshift(["", field.blank]);
  const choose = (/** @type {string} */ id) => desk.draft.set(path, unlessUsual(field, id));
  return row(field, path, "", select(offered, value ?? field.usual, choose));
}

/** @type {Control} */
function choices(desk, field, path, value) {
  const [offered, chosen] = [desk.choicesFor(field, path), listed(value)];
  const keep = (/** @type {unknown[]} */ ids) => desk.draft.set(path, unlessUsual(field, ids));
  const chips = chosen.map((id) => {
    const name = new Map(offered).get(id) ?? String(id);
    const remove = () => keep(chosen.filter((other) => other !== id));
    return html("span", { class: "chip" }, name, signButton("×", `Take out ${name}`, remove));
  });
  const left = offered.filter(([id]) => !chosen.includes(id));
  const prompt = chosen.length || !field.blank ? "Add…" : field.blank;
  const adder = select([["", prompt], ...left], "", (id) => keep([...chosen, id]), {
    "aria-label": `Add to “${field.label}”`,
    disabled: !left.length,
  });
  return row(field, path, "wide", html("div", { class: "line" }, chips, adder));
}

/** @type {Control} */
function turns(desk, field, path, value) {
  const chosen = listed(value);
  const last = Math.min(200, Math.max(Number(desk.draft.document.turns) || 1, ...chosen));
  const all = [...field.choices, ...Array.from({ length: last }, (_, n) => [n + 1, String(n + 1)])];
  const boxes = all.map(([id, name]) => {
    const [turn, on] = [Number(id), chosen.includes(Number(id))];
    const now = on ? chosen.filter((other) => other !== turn) : [...chosen, turn].sort((a, b) => a - b);
    return button(String(name), () => desk.draft.set(path, now.length ? now : undefined), {
      "aria-pressed": on,
    });
  });
  return row(field, path, "wide", html("div", { class: "turns" }, boxes));
}

/** @type {Control} */
function colour(desk, field, path, value) {
  const input = html("input", {
    type: "color",
    value: desk.colourOf(desk.sideAt(path)),
    "aria-label": field.label,
  });
  input.addEventListener("change", () => desk.draft.set(path, input.value));
  const reset = value && button(field.blank, () => desk.draft.set(path, undefined));
  return row(field, path, "", html("span", { class: "line" }, reset, input));
}

/**
 * A side is of the nation that its id names, unless it has another.
 * @param {Desk} desk
 * @param {Path} path of the side
 * @param {string} id
 * @param {string} nation
 */
function christened({ draft, kit }, path, id, nation) {
  const side = withValue({ ...draft.get(path), id }, ["nation"], id === nation ? undefined : nation);
  return renamed(kit.form, withValue(draft.document, path, side), "sides", draft.get(path)?.id, id);
}

/** @type {Control} */
function nation(desk, field, path) {
  const at = path.slice(0, -1);
  const side = desk.draft.get(at);
  const choose = (/** @type {string} */ chosen) => {
    const others = listed(desk.draft.document.sides).flatMap((other, n) => (n === at[1] ? [] : other?.id));
    const { id, nation = id } = desk.draft.get(at);
    const follows = !id || String(id).replace(/-\d+$/, "") === nation;
    const free = firstFree((n) => (n > 1 ? `${chosen}-${n}` : chosen), others);
    desk.draft.replace(christened(desk, at, follows ? free : id, chosen));
  };
  return row(field, path, "", select(desk.choicesFor(field, path), side.nation ?? side.id, choose));
}

/** @type {Control} */
function sideId(desk, field, path, value) {
  const [input, at] = [html("input", { type: "text", value, maxlength: field.most }), path.slice(0, -1)];
  input.addEventListener("change", () => {
    const { id, nation = id } = desk.draft.get(at);
    const taken = listed(desk.draft.document.sides).some((side) => side?.id === input.value);
    if (taken || !input.value) input.value = id;
    else desk.draft.replace(christened(desk, at, input.value, nation), path.join("."));
  });
  return row(field, path, "", input);
}

/** @type {Control} */
function figures(desk, field, path, value) {
  const own = typeof value === "string" ? value : "Its own";
  const drop = button("Use the usual ones", () => desk.draft.set(path, undefined));
  const usual = html("a", { href: "/figures", target: "hexside-figures" }, field.blank);
  return row(field, path, "", html("span", { class: "line" }, value ? [own, drop] : usual));
}

/** @type {Record<string, Control>} */
export const CONTROLS = {
  ...{ text, prose, clock, number, numbers, flag, maybe, choice, choices, turns, colour, nation, figures },
  line: text,
  "side-id": sideId,
};
