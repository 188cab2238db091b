/** @import { EventView } from "../common/shapes" */
/** @import { Answer, Rolled, WantedRoll } from "./shapes" */
import { capitalized, fill, html } from "../common/dom.js";
import { counterPicture, detailList, die, modifierList, ruleLink } from "../table/words.js";

/**
 * The next roll or choice, or the result; and under it the account so far.
 * @param {Answer} answer
 * @param {number} size of a counter
 * @param {(given: Rolled | string) => void} give
 * @param {HTMLElement[]} buttons
 */
export function diceOf({ roll, choice, changed, events }, size, give, buttons) {
  const last = events.at(-1);
  return [
    roll ? keypad(roll, give) : choice ? options(choice, give) : result(changed, size),
    last && (roll || choice) && html("p", { class: "latest" }, last.text),
    buttons.length > 0 && html("div", { class: "again" }, buttons),
    last && html("ol", { class: "account", "aria-label": "The calculation" }, events.map(line)),
  ];
}

/** @param {string} text */
function heading(text) {
  return html("h2", { id: "prompt", tabindex: -1 }, text);
}

/**
 * One key for each total or, where each die counts, for each face of each die in turn.
 * @param {WantedRoll} roll
 * @param {(given: Rolled) => void} give
 */
function keypad({ purpose, count, sides, who, shade, totals }, give) {
  const dice = count === 1 ? "one die" : `${count} ${shade === "dark" ? "dark " : ""}dice`;
  const hint = html("p", { class: "note", role: "status" });
  /** @type {number[]} */
  const faces = [];
  const say = () => {
    const next = `die ${faces.length + 1} of ${count}`;
    const so = faces.length ? `${faces.join(" and ")} so far. ` : "";
    fill(
      hint,
      totals.length
        ? `Roll ${dice}, and give the total.`
        : count > 1
          ? `${so}Roll ${dice}, and give ${next}.`
          : `Roll ${dice}.`,
    );
  };
  const take = (/** @type {number[]} */ fallen) => {
    faces.push(...fallen);
    if (faces.length === count) give({ purpose, faces: faces.splice(0) });
    else say();
  };
  const keys = totals.length
    ? totals.map((each) =>
        html("button", { onclick: () => take(each) }, String(each.reduce((a, b) => a + b))),
      )
    : Array.from({ length: sides }, (_, n) =>
        html("button", { "aria-label": String(n + 1), onclick: () => take([n + 1]) }, die(n + 1, shade)),
      );
  say();
  return html(
    "div",
    {},
    heading(`${capitalized(purpose.replaceAll("-", " "))} roll${who && `: ${who}`}`),
    hint,
    html("div", { class: "keys", role: "group", "aria-labelledby": "prompt" }, keys),
  );
}

/**
 * @param {NonNullable<Answer["choice"]>} choice
 * @param {(given: string) => void} give
 */
function options({ prompt, options }, give) {
  const buttons = Object.entries(options).map(([action, label]) =>
    html("button", { onclick: () => give(action) }, label),
  );
  return html("div", {}, heading(prompt), html("div", { class: "choices" }, buttons));
}

/**
 * @param {Answer["changed"]} changed
 * @param {number} size
 */
function result(changed, size) {
  const rows = changed.map(({ name, fate, gone, art }) =>
    html(
      "li",
      { class: gone ? "gone" : null },
      counterPicture(art, size),
      html("span", {}, `${name} is `, html("b", {}, fate)),
    ),
  );
  const told = rows.length ? html("ul", { class: "changed" }, rows) : html("p", {}, "No counter is harmed.");
  return html("div", {}, heading("Result"), told);
}

/** @param {EventView} event */
function line({ text, rule, detail, modifiers }) {
  return html(
    "li",
    {},
    html("p", {}, text, " ", ruleLink(rule)),
    detailList(detail),
    modifierList(modifiers),
  );
}
