// Small pieces that several panels show alike.
/** @import { ModifierView, Preview, RefusalView, RollView, SideView } from "../common/shapes" */
import { capitalized, drawn, html, svg } from "../common/dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

let manual = "";

/** @param {string} system */
export function citeManualOf(system) {
  manual = `/rules/${encodeURIComponent(system)}`;
  return manual;
}

/** @param {string} rule */
export function ruleLink(rule) {
  const href = `${manual}/${encodeURIComponent(rule)}`;
  return rule
    ? html("a", { class: "rule", href, target: "hexside-rules", title: "Read the rule" }, rule)
    : null;
}

/** @param {RefusalView} refusal */
export function refusalLine({ reason, rule }) {
  return html("p", { class: "refusal" }, capitalized(reason), " ", ruleLink(rule));
}

/** @param {Preview} preview */
export function remarks({ warnings, notes }) {
  return [
    ...warnings.map((text) => html("p", { class: "remark danger" }, text)),
    ...notes.map((text) =>
      html("p", { class: text.startsWith("Beware") ? "remark danger" : "remark" }, text),
    ),
  ];
}

/** @param {ModifierView[]} modifiers */
export function modifierList(modifiers) {
  // One that is worth nothing only cites a rule that had a say.
  const signed = (/** @type {number} */ value) => (value < 0 ? `−${-value}` : value ? `+${value}` : "·");
  const rows = modifiers.map(({ label, value, rule }) =>
    html("li", {}, html("b", {}, signed(value)), ` ${label} `, ruleLink(rule)),
  );
  return rows.length ? html("ul", { class: "modifiers" }, rows) : null;
}

/** @param {string[]} lines */
export function detailList(lines) {
  const rows = lines.map((text) => html("li", {}, text));
  return rows.length ? html("ul", { class: "detail" }, rows) : null;
}

/**
 * @param {number} face
 * @param {string} shade
 */
export function die(face, shade) {
  return svg(
    "svg",
    { class: `die ${shade}`, viewBox: "0 0 20 20" },
    svg("rect", { x: 0.5, y: 0.5, width: 19, height: 19, rx: 4 }),
    PIPS[face]?.map((n) => svg("circle", { cx: 5 + (n % 3) * 5, cy: 5 + Math.floor(n / 3) * 5, r: 1.9 })) ??
      svg("text", { x: 10, y: 14.5 }, String(face)),
  );
}

/** @param {RollView} roll */
export function dice({ purpose, faces, shade }) {
  const title = `${purpose}: ${faces.join(" and ")}`;
  return html(
    "span",
    { class: "dice", role: "img", "aria-label": title, title },
    faces.map((face) => die(face, shade)),
  );
}

/** @param {SideView | undefined} side */
export function sideName(side) {
  if (!side) return null;
  const name = html("b", { class: "side" }, side.name);
  name.style.setProperty("--side", side.colour);
  return name;
}

/**
 * @param {string} art
 * @param {number} size
 */
export function counterPicture(art, size) {
  return svg("svg", { class: "picture", viewBox: `0 0 ${size} ${size}`, "aria-hidden": true }, drawn(art));
}

/**
 * Each name once, as "2 × Wreck" if it is repeated, with the place where it first comes.
 * @param {string[]} names
 */
export function tally(names) {
  return [...new Set(names)].map((name) => {
    const count = names.filter((other) => other === name).length;
    return { first: names.indexOf(name), text: count > 1 ? `${count}\u00a0×\u00a0${name}` : name };
  });
}
