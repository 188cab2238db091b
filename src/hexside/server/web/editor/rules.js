// The switches that are always on in a scenario, and the house rules that it carries.
/**
 * @import { Control } from "./controls.js"
 * @import { Switch } from "./shapes"
 */
import { html } from "../common/dom.js";
import { Switches } from "../lobby/switches.js";
import { button, fold, notify, row, select, signButton } from "./parts.js";
import { listed } from "./values.js";

/**
 * @param {Switch} rule
 * @param {boolean} checked
 */
function option({ id, title, summary, needs, excludes }, checked) {
  const facts = { "data-title": title, "data-needs": needs.join(" "), "data-excludes": excludes.join(" ") };
  const box = html("input", { type: "checkbox", name: "rules", value: id, checked, ...facts });
  return html(
    "label",
    { class: "option" },
    box,
    html("span", {}, html("b", {}, title), html("small", {}, summary)),
  );
}

/** @type {Control} */
export function switchesControl(desk, field, path, value) {
  const [{ switches }, on] = [desk.kit, listed(value)];
  const articles = [...new Set(switches.map(({ article }) => article))].map((name) => {
    const options = switches.flatMap((rule) =>
      rule.article === name ? option(rule, on.includes(rule.id)) : [],
    );
    const whole = switches.some(({ article, preset }) => article === name && preset);
    const all = html("input", { type: "checkbox", class: "preset" });
    if (whole) options.unshift(html("label", { class: "option" }, all, html("b", {}, "All of it")));
    return fold(
      desk,
      `article ${name}`,
      { class: "article" },
      [html("cite", {}, name), html("output")],
      options,
    );
  });
  const strays = on.filter((id) => !switches.some((rule) => rule.id === id));
  const chips = strays.map((id) => {
    const remove = () =>
      desk.draft.set(
        path,
        on.filter((other) => other !== id),
      );
    return html("span", { class: "chip" }, String(id), signButton("×", `Take out ${id}`, remove));
  });
  const [form, entailed] = [html("form", {}, articles, chips), html("span")];
  const ticked = new Switches(form, entailed);
  form.addEventListener("change", () => {
    const ids = [...ticked.on, ...strays];
    if (entailed.textContent) notify(entailed.textContent);
    desk.draft.set(path, ids.length ? ids : undefined);
  });
  return row(field, path, "wide headed", form);
}

/** @type {Control} */
export function carriedControl(desk, field, path, value) {
  const carried = listed(value);
  const keep = (/** @type {unknown[]} */ rules) => desk.draft.set(path, rules.length ? rules : undefined);
  const cards = carried.map((rule, place) => {
    const at = [...path, place].join(".");
    const summary = html(
      "small",
      {},
      desk.echo(() => desk.review.captions[at] ?? ""),
    );
    const words = html("span", {}, html("b", {}, String(rule?.title ?? "A house rule")), summary);
    return html(
      "div",
      { class: "row", "data-path": at },
      words,
      button("Take out", () => keep(carried.toSpliced(place, 1))),
    );
  });
  const left = desk.kit.house_rules.filter(
    ({ definition }) => !carried.some((rule) => rule?.id === definition.id),
  );
  const titles = left.map(({ title }, n) => /** @type {[string, string]} */ ([String(n), title]));
  const add = (/** @type {string} */ n) => keep([...carried, left[Number(n)].definition]);
  const adder =
    left.length > 0 &&
    select([["", "Add one of yours…"], ...titles], "", add, { "aria-label": "Add a house rule" });
  const link = html("a", { href: "/house-rules", target: "hexside-house-rules" }, "Write a house rule");
  return row(
    field,
    path,
    "wide headed",
    html("div", { class: "rows" }, cards, html("p", { class: "line" }, adder, link)),
  );
}
