// One clause of the form: when, if and then.
/**
 * @import { Context } from "./conditions.js"
 * @import { Pair } from "./shapes"
 */
import { html } from "../common/dom.js";
import { conditions, pills } from "./conditions.js";
import { settingOf, settle } from "./draft.js";

/**
 * @param {string} word
 * @param {(Node | false)[]} parts
 */
function part(word, parts) {
  return html(
    "div",
    { class: "part", role: "group", "aria-label": word },
    html("h3", {}, word),
    html("div", {}, parts),
  );
}

/**
 * A choice that changes what else the clause may say.
 * @param {Context} context
 * @param {string} key
 * @param {{ id: string, title: string }[]} choices
 */
function turning({ game, clause, place, changed }, key, choices) {
  const pairs = choices.map(({ id, title }) => /** @type {Pair} */ ([id, title]));
  return pills("radio", `${place}.${key}`, pairs, [clause[key]], ([picked]) => {
    clause[key] = picked;
    clause.amount = undefined;
    settle(game, clause);
    changed(`${place}.${key}`);
  });
}

/** @param {Context} context */
function effects(context) {
  const { game, clause, place, changed } = context;
  const { occasion, effect } = settingOf(game, clause);
  const oninput = () => {
    clause.amount = amount.value === "" ? undefined : Number(amount.value);
    changed();
  };
  const limits = { min: effect.harms ? 0 : -9, max: 9 };
  const amount = html("input", {
    type: "number",
    value: clause.amount,
    ...limits,
    "aria-label": "Amount",
    oninput,
  });
  /** @type {Pair[]} */
  const parties = [
    ["target", "the target"],
    ["firer", "the firer"],
  ];
  const victim = pills("radio", `${place}.on`, parties, [clause.on], ([picked]) => {
    clause.on = picked;
    changed();
  });
  return [
    turning(context, "then", occasion.effects),
    effect.keys.includes("on") && html("div", { class: "line" }, "for", victim),
    effect.keys.includes("amount") &&
      html("p", { class: "line" }, effect.harms ? "with" : "of", amount, html("small", {}, effect.measure)),
  ];
}

/**
 * @param {Context} context
 * @param {number} number from 1
 * @param {(() => void) | null} remove
 */
export function clauseCard(context, number, remove) {
  const heading = html(
    "header",
    {},
    html("h2", { class: "eyebrow" }, `Clause ${number}`),
    html("button", { type: "button", class: "quiet", onclick: remove }, "Remove"),
  );
  return html(
    "section",
    { class: "clause", "aria-label": `Clause ${number}` },
    remove && heading,
    part("When", [turning(context, "when", context.game.occasions)]),
    part("If", conditions(context)),
    part("Then", effects(context)),
    html("p", { class: "remarks", "data-place": context.place }),
  );
}
