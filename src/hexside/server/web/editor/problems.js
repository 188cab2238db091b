// The list of what is wrong, kept up as the scenario changes. Each line leads to its place.
/**
 * @import { Desk } from "./desk.js"
 * @import { Finding, Path } from "./shapes"
 */
import { capitalized, fill, find, html } from "../common/dom.js";
import { latestOnly } from "./latest.js";
import { complain, counted } from "./parts.js";
import { alike, isTable } from "./values.js";

const WAIT_MS = 250;
const BLANK = new Map([
  ["hexes", "Has no hexes yet; paint them on the map"],
  ["pieces", "Has no units yet; add some"],
  ["prose", "Has no words yet"],
]);

/**
 * @param {Desk} desk
 * @param {Path} path
 */
function placeInWords(desk, path) {
  const steps = desk.fieldsAlong(path);
  const words = steps.flatMap(({ field, path: at, entry }, n) => {
    if (entry) return desk.captionAt(at);
    return steps[n + 1]?.entry ? [] : field.label;
  });
  return words.map((word) => (word.length > 34 ? `${word.slice(0, 32)}…` : word)).join(" › ");
}

/**
 * The file's keys give way to the labels of their controls.
 * @param {Desk} desk
 * @param {Finding} finding
 */
function messageInWords(desk, { path, message }) {
  const near = [desk.kit.form, ...desk.fieldsAlong(path).map(({ field }) => field)].flatMap(
    ({ fields }) => fields,
  );
  const label = (/** @type {string} */ key) => near.findLast((field) => field.key === key)?.label ?? key;
  return capitalized(message.replace(/`\[*([^`\]]+)\]*`/g, (_, key) => `“${label(key)}”`));
}

/**
 * If it speaks of something that is still blank, it leads there, and says only that.
 * @param {Desk} desk
 * @param {Finding} finding
 * @returns {Finding}
 */
function narrowed(desk, finding) {
  const { path, message } = finding;
  const table = isTable(desk.draft.get(path)) ? path : path.slice(0, -1);
  const named = [...message.matchAll(/`(\w+)`/g)].map(([, key]) => [...table, key]);
  for (const at of [path, ...named]) {
    const words = BLANK.get(desk.fieldsAlong(at)[at.length - 1]?.field.kind);
    if (words && desk.draft.get(at)?.length === 0) return { ...finding, path: at, message: words };
  }
  return finding;
}

/**
 * @param {Desk} desk
 * @param {(finding: Finding) => void} go
 */
function show(desk, go) {
  const { findings, counters } = desk.review;
  const errors = findings.filter(({ warning }) => !warning).length;
  const warnings = findings.length - errors;
  const state = errors
    ? `${counted(errors, "thing")} to put right`
    : `Ready to play, with ${counted(counters, "counter")}`;
  fill(find("#problems output", HTMLElement), state, warnings > 0 && ` · ${counted(warnings, "warning")}`);
  find("#problems", HTMLElement).dataset.state = errors ? "error" : warnings ? "warning" : "ready";
  const lines = findings.map((finding) => {
    const attributes = {
      type: "button",
      class: finding.warning ? "warning" : "error",
      onclick: () => go(finding),
    };
    const place = html("b", {}, placeInWords(desk, finding.path));
    return html("li", {}, html("button", attributes, place, " ", messageInWords(desk, finding)));
  });
  fill(find("#problems ul", HTMLElement), lines);
}

/**
 * @param {Desk} desk
 * @param {(finding: Finding) => void} go
 */
export function watchForProblems(desk, go) {
  const check = latestOnly(
    async () => {
      const [before, review] = [desk.review, await desk.draft.ask("review")];
      const findings = review.findings.map((/** @type {Finding} */ each) => narrowed(desk, each));
      const distinct = new Map(
        findings.map((/** @type {Finding} */ each) => [`${each.path} ${each.message}`, each]),
      );
      desk.review = { ...review, findings: [...distinct.values()] };
      const typing = document.activeElement?.matches("input, textarea, select");
      desk.tell(typing || alike(before.choices, review.choices) ? "review" : "arrange");
      show(desk, go);
    },
    complain,
    WAIT_MS,
  );
  desk.draft.addEventListener("change", check);
  return check;
}
