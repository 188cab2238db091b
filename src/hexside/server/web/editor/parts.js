// The small parts that the panel and the dialogs are made of.
/**
 * @import { Attributes, Children } from "../common/dom.js"
 * @import { Desk } from "./desk.js"
 * @import { Choices, Path } from "./shapes"
 * @import { Tool } from "./strokes.js"
 */
import { capitalized, fill, find, html } from "../common/dom.js";
import { openDialog } from "../table/dialogs.js";

/**
 * @param {string | Node} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} more
 */
export function button(label, onclick, more = {}) {
  return html("button", { type: "button", onclick, ...more }, label);
}

/**
 * @param {string} sign
 * @param {string} title
 * @param {() => unknown} onclick
 */
export function signButton(sign, title, onclick, disabled = false) {
  return button(sign, onclick, { class: "quiet sign", title, "aria-label": title, disabled });
}

/**
 * A button that takes up a tool, and puts it down again.
 * @param {Desk} desk
 * @param {Tool} tool
 * @param {Attributes} more
 * @param {Children} contents
 */
export function toolButton(desk, tool, more, ...contents) {
  const onclick = () => desk.take(desk.tool?.id === tool.id ? null : tool);
  const pressed = desk.tool?.id === tool.id;
  return html(
    "button",
    { type: "button", onclick, "data-tool": tool.id, "aria-pressed": pressed, ...more },
    ...contents,
  );
}

/**
 * @param {Choices} choices
 * @param {unknown} value it is offered too, if it is not among them
 * @param {(id: string) => unknown} choose
 * @param {Attributes} more
 */
export function select(choices, value, choose, more = {}) {
  const shown = String(value ?? "");
  const all = choices.some(([id]) => id === shown) ? choices : [[shown, shown || "Choose…"], ...choices];
  const options = all.map(([id, name]) => html("option", { value: id, selected: id === shown }, name));
  const element = html("select", more, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {Choices} choices
 * @param {string} chosen
 * @param {(id: string) => unknown} choose
 */
export function segments(label, choices, chosen, choose) {
  const buttons = choices.map(([id, name]) =>
    button(name, () => choose(id), { "aria-pressed": id === chosen }),
  );
  return html("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/**
 * A section that folds away, and remembers how it was left.
 * @param {Desk} desk
 * @param {string} key
 * @param {Attributes} attributes
 * @param {Children} summary
 * @param {Children} contents
 */
export function fold(desk, key, attributes, summary, ...contents) {
  const open = desk.opened.get(key) ?? Boolean(attributes.open);
  const heading = html("summary", {}, ...summary);
  const details = html(
    "details",
    { ...attributes, open },
    heading,
    html("div", { class: "rows" }, ...contents),
  );
  heading.addEventListener("click", () => desk.opened.set(key, !details.open));
  details.addEventListener("toggle", () => desk.opened.set(key, details.open));
  return details;
}

/**
 * A control with its label.
 * @param {{ label: string, hint?: string }} words
 * @param {Path} path
 * @param {string} look
 * @param {HTMLElement} control
 */
export function row({ label, hint }, path, look, control) {
  const words = html("span", {}, label, hint && html("small", {}, hint));
  const attributes = { class: `row ${look}`, "data-path": path.join(".") };
  if (control.matches("input, select, textarea")) return html("label", attributes, words, control);
  return html("div", { ...attributes, role: "group", "aria-label": label }, words, control);
}

/**
 * @param {string} title
 * @param {Children} contents
 * @param {Record<string, string>} answers by value; the first is the usual one
 * @returns {Promise<string>} the value, or nothing
 */
export function ask(title, contents, answers, look = "") {
  const buttons = Object.entries(answers).map(([value, label], n) =>
    html("button", { value, class: n ? null : "primary", formnovalidate: !value }, label),
  );
  find("#question", HTMLDialogElement).className = look;
  return openDialog("question", html("h2", { id: "asked" }, title), ...contents, html("footer", {}, buttons));
}

/**
 * Say something over the map, until it is waved away.
 * @param {Children} words
 */
export function notify(...words) {
  const notice = find("#notice", HTMLElement);
  const close = () => {
    notice.hidden = true;
  };
  fill(notice, ...words, signButton("×", "Close this notice", close));
  notice.hidden = !words.length;
}

/** @param {Error} error */
export function complain(error) {
  notify(html("span", { class: "refusal" }, capitalized(error.message)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : noun.endsWith("x") ? "es" : "s"}`;
}
