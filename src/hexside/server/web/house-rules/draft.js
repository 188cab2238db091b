// A clause as the form holds it. Conditions that its occasion has no use for are kept, in case it changes back.
/** @import { Clause, Game, Table } from "./shapes" */

export const PARTIES = ["firer", "target", "unit"];
export const OPEN_SPAN = "..";

/**
 * @param {Game} game
 * @param {Clause} clause
 */
export function settingOf(game, clause) {
  const occasion = game.occasions.find(({ id }) => id === clause.when) ?? game.occasions[0];
  return { occasion, effect: occasion.effects.find(({ id }) => id === clause.then) ?? occasion.effects[0] };
}

/**
 * Give it an effect that its occasion can have, and what that effect needs.
 * @param {Game} game
 * @param {Clause} clause
 */
export function settle(game, clause) {
  const { occasion, effect } = settingOf(game, clause);
  const amount = effect.id === clause.then ? clause.amount : undefined;
  clause.when = occasion.id;
  // biome-ignore lint/suspicious/noThenProperty: the file's own key, and never a function
  clause.then = effect.id;
  clause.amount = amount ?? (effect.harms ? 0 : 1);
  clause.on ??= "target";
  return clause;
}

/**
 * @param {Clause} clause
 * @param {string} path such as "roll" or "firer.class"
 */
export function valueAt(clause, path) {
  const [key, inner] = path.split(".");
  return inner ? clause[key]?.[inner] : clause[key];
}

/**
 * @param {Clause} clause
 * @param {string} path
 * @param {unknown} value
 */
export function put(clause, path, value) {
  const [key, inner] = path.split(".");
  clause[key] = inner ? { ...clause[key], [inner]: value } : value;
}

/**
 * Without what is empty.
 * @param {Record<string, any>} table
 * @returns {any}
 */
function filledIn(table) {
  const says = (/** @type {any} */ value) =>
    typeof value === "object" ? Object.keys(value).length > 0 : ![undefined, "", OPEN_SPAN].includes(value);
  return Object.fromEntries(Object.entries(table).filter(([, value]) => says(value)));
}

/**
 * The table that a draft stands for.
 * @param {Game} game
 * @param {Table} draft
 * @returns {Table}
 */
export function tableOf(game, draft) {
  const clauses = draft.clauses.map((clause) => {
    const keys = ["when", "then", ...settingOf(game, clause).effect.keys];
    const entries = keys.map((key) => [
      key,
      PARTIES.includes(key) ? filledIn(clause[key] ?? {}) : clause[key],
    ]);
    return filledIn(Object.fromEntries(entries));
  });
  return filledIn({ ...draft, clauses });
}
