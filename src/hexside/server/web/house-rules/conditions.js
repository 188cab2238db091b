// The "if" of a clause: a row for each condition, and a list from which to add another.
/** @import { Clause, Game, Pair } from "./shapes" */
import { capitalized, html } from "../common/dom.js";
import { OPEN_SPAN, PARTIES, put, settingOf, valueAt } from "./draft.js";

/**
 * `changed` draws the form again if it is told which control is to have the focus.
 * @typedef {{ game: Game, clause: Clause, place: string, changed: (focus?: string) => void }} Context
 * @typedef {{ path: string, label: string, first: unknown, control: (context: Context) => Node }} Condition
 */

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} name
 * @param {Pair[]} choices
 * @param {string[]} chosen
 * @param {(chosen: string[]) => void} choose
 */
export function pills(type, name, choices, chosen, choose) {
  const group = html("div", { class: `pills ${type}` });
  const onchange = () =>
    choose([...group.querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : [])));
  for (const [value, words] of choices) {
    const box = html("input", { type, name, value, checked: chosen.includes(value), onchange });
    group.append(html("label", {}, box, words));
  }
  return group;
}

/**
 * @param {string} path
 * @param {string} label
 * @returns {Condition}
 */
function anyOf(path, label) {
  /** @param {Context} context */
  const control = ({ game, clause, place, changed }) => {
    const offered = game.choices[path] ?? game.choices[path.split(".")[1]];
    /** @type {string[]} */
    const chosen = valueAt(clause, path);
    const strangers = chosen.filter((value) => !offered.some(([id]) => id === value));
    const choices = [...offered, ...strangers.map((value) => /** @type {Pair} */ ([value, value]))];
    return pills("checkbox", `${place}.${path}`, choices, chosen, (values) => {
      put(clause, path, values);
      changed();
    });
  };
  return { path, label, first: [], control };
}

/**
 * @param {string} path
 * @param {string} label
 * @param {[unknown, string][]} choices
 * @returns {Condition}
 */
function oneOf(path, label, choices) {
  /** @param {Context} context */
  const control = ({ clause, place, changed }) => {
    const pairs = choices.map(([value, words]) => /** @type {Pair} */ ([String(value), words]));
    return pills("radio", `${place}.${path}`, pairs, [String(clause[path])], ([picked]) => {
      clause[path] = choices.find(([value]) => String(value) === picked)?.[0];
      changed();
    });
  };
  return { path, label, first: choices[0][0], control };
}

/**
 * @param {string} path
 * @param {string} label
 * @param {string} measure
 * @returns {Condition}
 */
function span(path, label, measure) {
  /** @param {Context} context */
  const control = ({ clause, place, changed }) => {
    const [least, most = least] = String(clause[path]).split(OPEN_SPAN);
    const oninput = () => {
      clause[path] = ends.map((end) => end.value).join(OPEN_SPAN);
      changed();
    };
    const shared = { type: "number", name: `${place}.${path}`, min: 0, placeholder: "any", oninput };
    const ends = [least, most].map((value, n) =>
      html("input", { ...shared, value, "aria-label": `${label}, ${n ? "to" : "from"}` }),
    );
    return html("p", { class: "line" }, "from", ends[0], "to", ends[1], html("small", {}, measure));
  };
  return { path, label, first: OPEN_SPAN, control };
}

/**
 * By heading.
 * @param {Game} game
 * @param {string[]} keys those that any effect of the occasion may have
 * @returns {[string, Condition[]][]}
 */
function conditionsOf(game, keys) {
  const traits = ["class", "state", "terrain", "side"];
  const shot = keys.includes("fire");
  const dice = `the natural roll of ${game.dice === 1 ? "one die" : "two dice"}`;
  const others = [
    anyOf("fire", "Kind of attack"),
    oneOf("opportunity", "Opportunity fire", [
      [true, "only then"],
      [false, "never then"],
    ]),
    span("range", "Range", shot ? "hexes" : "hexes to the nearest enemy"),
    oneOf("outcome", "Outcome", [
      ["failed", "failed"],
      ["passed", "passed"],
    ]),
    span("roll", "Roll", shot ? "the attack's natural roll" : dice),
    span("turns", "Turn", ""),
  ];
  /** @type {[string, Condition[]][]} */
  const parties = PARTIES.filter((party) => keys.includes(party)).map((party) => [
    `The ${party}`,
    traits.map((trait) => anyOf(`${party}.${trait}`, `${capitalized(party)}'s ${trait}`)),
  ]);
  return [...parties, ["The occasion", others.filter(({ path }) => keys.includes(path))]];
}

/**
 * @param {Context} context
 * @param {Condition} condition
 */
function row(context, { path, label, control }) {
  const { clause, place, changed } = context;
  const onclick = () => {
    put(clause, path, undefined);
    changed(`${place}.add`);
  };
  return html(
    "div",
    { class: "condition", role: "group", "aria-label": label },
    html("b", {}, label),
    control(context),
    html("button", { type: "button", class: "quiet", "aria-label": `Remove: ${label}`, onclick }, "×"),
    html("p", { class: "remarks", "data-place": `${place}.${path}` }),
  );
}

/** @param {Context} context */
export function conditions(context) {
  const { game, clause, place, changed } = context;
  const { occasion, effect } = settingOf(game, clause);
  const groups = conditionsOf(
    game,
    occasion.effects.flatMap(({ keys }) => keys),
  );
  const all = groups.flatMap(([, each]) => each);
  const allowed = (/** @type {Condition} */ { path }) => effect.keys.includes(path.split(".")[0]);
  const shown = all.filter((each) => allowed(each) && valueAt(clause, each.path) !== undefined);
  const option = (/** @type {Condition} */ each) => {
    const words = allowed(each) ? each.label : `${each.label} (first choose a harm under Then)`;
    return html("option", { value: each.path, disabled: !allowed(each) || shown.includes(each) }, words);
  };
  const onchange = () => {
    put(clause, adder.value, all.find(({ path }) => path === adder.value)?.first);
    changed(`${place}.${adder.value}`);
  };
  const adder = html(
    "select",
    { name: `${place}.add`, class: "adder", "aria-label": "Add a condition", onchange },
    html("option", { value: "" }, shown.length ? "+ and also…" : "+ Add a condition…"),
    groups.map(([label, each]) => html("optgroup", { label }, each.map(option))),
  );
  const always = shown.length === 0 && html("small", {}, "Without one, it always holds.");
  return [...shown.map((each) => row(context, each)), html("p", { class: "line" }, adder, always)];
}
