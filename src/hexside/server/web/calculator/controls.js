/** @import { Entry, Values } from "./shapes" */
import { html } from "../common/dom.js";
import { valueFor } from "./slate.js";

const LONGEST_LIST = 8;

/**
 * The control for an entry, which writes to `values`.
 * @param {Entry} entry
 * @param {Values} values
 * @param {() => void} changed
 */
export function control(entry, values, changed) {
  const value = valueFor(entry, values);
  const set = (/** @type {Values[string]} */ given) => {
    values[entry.id] = given;
    changed();
  };
  if (typeof value === "boolean") return tick(entry.label, value, set);
  if (typeof value === "string") return list(entry.label, entry.choices, value, set);
  if (entry.most - entry.least >= LONGEST_LIST) return stepper(entry, value, set);
  const numbers = Array.from({ length: entry.most - entry.least + 1 }, (_, n) => String(entry.least + n));
  return list(
    entry.label,
    numbers.map((number) => [number, number]),
    String(value),
    (given) => set(Number(given)),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(on: boolean) => void} set
 */
function tick(label, checked, set) {
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", checked, onchange: () => set(box.checked) });
  return html("label", { class: "tick" }, box, label);
}

/**
 * @param {string} label
 * @param {Array<[string, string]>} choices
 * @param {string} chosen
 * @param {(id: string) => void} set
 * @param {string} [id]
 */
export function list(label, choices, chosen, set, id) {
  const options = choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  /** @type {HTMLSelectElement} */
  const select = html("select", { id, onchange: () => set(select.value) }, options);
  return html("label", { class: "entry" }, html("span", {}, label), select);
}

/**
 * @param {Entry} entry
 * @param {number} value
 * @param {(value: number) => void} set
 */
function stepper({ label, least, most }, value, set) {
  /** @type {HTMLInputElement} */
  const input = html("input", {
    type: "number",
    inputmode: "numeric",
    min: least,
    max: most,
    value,
    "aria-label": label,
    oninput: () => input.value && input.validity.valid && set(input.valueAsNumber),
    onchange: () => (input.value && input.validity.valid) || step(0),
  });
  const step = (/** @type {number} */ by) => {
    input.valueAsNumber = Math.max(least, Math.min(most, Math.round(input.valueAsNumber || 0) + by));
    set(input.valueAsNumber);
  };
  const button = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ word) =>
    html("button", { type: "button", "aria-label": `${label}: ${word}`, onclick: () => step(by) }, sign);
  return html(
    "div",
    { class: "entry" },
    html("span", { "aria-hidden": true }, label),
    html("div", { class: "stepper" }, button(-1, "−", "one less"), input, button(1, "+", "one more")),
  );
}
