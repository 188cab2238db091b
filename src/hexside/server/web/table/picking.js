// What a click means, given what the player has selected and drafted.
/**
 * @import { Preview } from "../common/shapes"
 * @import { Pick } from "../map/hex-map.js"
 * @import { Choice, Planner } from "./planner.js"
 */

/**
 * Whether a click on this hex repeats the last, and so confirms.
 * @param {Planner} planner
 * @param {string} hex
 */
export function confirms(planner, hex) {
  if (hex !== planner.lastHex || planner.offers.setting_up || planner.choices.length) return false;
  return planner.confirmable.length > 0 && (planner.held !== null || !planner.readyAt(hex).length);
}

/**
 * Whether what waits to be confirmed is a move, with no attack and no warning.
 * @param {Planner} planner
 */
function plainMove({ drafted, confirmable }) {
  if (!drafted?.paths.length || !confirmable.length) return false;
  return ![drafted.warnings, drafted.forecasts, drafted.shots].some((list) => list.length);
}

/**
 * Whether confirming would decide nothing: it is a plain move, and nobody could join it.
 * @param {Planner} planner
 */
export function goesAtOnce(planner) {
  return plainMove(planner) && (planner.held !== null || !planner.offers.ready.length);
}

/**
 * The pieces in a hex that could act only after the drafted move. To turn to them is to have done with it.
 * @param {Planner} planner
 * @param {string} hex
 */
export function nextToAct(planner, hex) {
  if (planner.selection.length || planner.readyAt(hex).length || !plainMove(planner)) return [];
  return (planner.offers.later ?? []).filter((id) => planner.hexOf(id) === hex);
}

/**
 * Whether a click on this hex gives the selection an order, rather than changing the selection.
 * @param {Planner} planner
 * @param {string} hex
 */
export function aims(planner, hex) {
  const { ready, setting_up } = planner.offers;
  if (!planner.selection.length) {
    return planner.offered(hex) ? !planner.readyAt(hex).length : setting_up && !ready.length;
  }
  if (planner.selection.some((id) => planner.hexOf(id) === hex)) return planner.offered(hex) === "attack";
  return planner.offered(hex) !== undefined || !planner.readyAt(hex).length;
}

/**
 * Why the player's own pieces in a hex cannot act.
 * @param {Planner} planner
 * @param {string} hex
 */
export function whyIdle(planner, hex) {
  const idle = Object.keys(planner.offers.idle).findLast((id) => planner.hexOf(id) === hex);
  return idle && !planner.readyAt(hex).length ? planner.offers.idle[idle] : null;
}

/**
 * @param {Planner} planner
 * @param {Pick} pick
 */
export async function pickHex(planner, { hex, piece, adding }) {
  const ready = planner.readyAt(hex);
  const held = planner.selection.some((id) => planner.hexOf(id) === hex);
  if (planner.choices.length && hex === planner.lastHex) await planner.choices[0].take();
  else if (adding && !ready.length && planner.passable(hex)) await planner.toggleWaypoint(hex);
  else if (adding && !held) await planner.select([...planner.selection, ...ready]);
  else if (aims(planner, hex) && !adding) await orderAt(planner, hex);
  else if (held && piece) await pickPiece(planner, piece, adding);
  else if (held) await planner.select(nextOfStack(planner, ready));
  else {
    await planner.select(ready);
    planner.refusal = whyIdle(planner, hex);
  }
}

/**
 * One counter of a stack or tray: out of a whole stack it is singled out, and otherwise toggled.
 * @param {Planner} planner
 * @param {string} id
 * @param {boolean} adding
 */
export async function pickPiece(planner, id, adding) {
  const { selection, offers } = planner;
  const hex = planner.hexOf(id);
  const stack = planner.stackOf(id);
  const whole = stack.length > 1 && stack.every((other) => selection.includes(other));
  const fresh = !hex && !adding && !stack.some((other) => selection.includes(other));
  const counter = (/** @type {string} */ one) => one in planner.seat.snapshot.counters;
  if (!offers.ready.includes(id)) planner.refusal = offers.idle[id] ?? null;
  else if (whole && !adding) await planner.select([...selection.filter((o) => !stack.includes(o)), id]);
  else if (selection.includes(id)) await planner.select(selection.filter((other) => other !== id));
  else if (fresh && counter(id)) await planner.select(stack);
  else await planner.select([...selection.filter((o) => adding || counter(o) === counter(id)), id]);
}

/**
 * Give the selection its order at a hex, or ask which is meant.
 * @param {Planner} planner
 * @param {string} hex
 */
export async function orderAt(planner, hex, dragged = false) {
  const previews = await planner.aim(hex);
  const { selection, offers } = planner;
  const fromTray = offers.setting_up && !dragged && selection.every((id) => !planner.hexOf(id));
  const give = async (/** @type {Preview} */ preview) => {
    await planner.give(preview, hex);
    const next = planner.offers.complete ? undefined : planner.offers.trays[0]?.pieces[0];
    if (fromTray && next) await planner.select([next]);
  };
  /** @type {Choice[]} */
  const choices = previews
    .filter((preview) => !preview.refusal)
    .map((preview) => ({ label: preview.label, preview, take: () => give(preview) }));
  const others = planner.readyAt(hex).filter((id) => !selection.includes(id));
  if (others.length && !offers.setting_up && !dragged) {
    choices.push(
      { label: "Select this stack instead", take: () => planner.select(others) },
      { label: "Add it to the selection", take: () => planner.select([...selection, ...others]) },
    );
  }
  planner.choices = choices.length > 1 ? choices : [];
  planner.refusal = choices.length ? null : (previews[0]?.refusal ?? null);
  if (choices.length > 1) planner.lastHex = hex;
  if (choices.length === 1) await choices[0].take();
}

/**
 * The next stack that can act, or the next piece off the map.
 * @param {Planner} planner
 * @param {number} step
 */
export function nextReady(planner, step) {
  const place = (/** @type {string} */ id) => planner.stackOf(id)[0];
  const places = [...new Set(planner.offers.ready.map(place))];
  const now = planner.selection.length ? places.indexOf(place(planner.selection[0])) : Math.min(0, -step);
  const next = places.at((now + step) % places.length);
  return planner.offers.ready.filter((id) => place(id) === next);
}

/**
 * For the keyboard, which cannot point at a counter: the whole stack, then each piece in turn.
 * @param {Planner} planner
 * @param {string[]} stack
 */
function nextOfStack({ selection }, stack) {
  const next = selection.length > 1 ? stack[0] : stack[stack.indexOf(selection[0]) + 1];
  return next ? [next] : [];
}
