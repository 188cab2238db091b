// The list of what is wrong, kept up as the scenario changes. Each line leads to its place.
/**
 * @import { Desk } from "./desk.js"
 * @import { Finding, Path } from "./shapes"
 */
import { capitalized, fill, find, html } from "../common/dom.js";
import { latestOnly } from "./latest.js";
import { complain, counted } from "./parts.js";
import { alike } from "./values.js";

const WAIT_MS = 250;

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
      desk.review = review;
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
