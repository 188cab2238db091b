/** @import { Seat } from "./seat.js" */
import { html } from "../common/dom.js";
import { openDialog } from "./dialogs.js";
import { counterPicture, sideName } from "./words.js";

/** @typedef {{ mode: string, within: number, above: number }} FirePolicy */

const FIRE = {
  always: "Always fire",
  range: "Fire within a range",
  chance: "Fire above a chance",
  never: "Hold fire",
  ask: "Ask me",
};
const ABSENT = { answer: "Answer for me", wait: "Wait for me" };
const ROUTINE = { default: "Choose for me", ask: "Ask me" };

/**
 * @param {string} label
 * @param {Record<string, string>} options
 * @param {string} value
 */
function choice(label, options, value) {
  const items = Object.entries(options).map(([key, text]) =>
    html("option", { value: key, selected: key === value }, text),
  );
  return html("select", { "aria-label": label }, items);
}

/**
 * @param {string} label
 * @param {FirePolicy} policy
 * @param {boolean | null} own whether a unit has a policy of its own; null for the side's
 */
function policyEditor(label, policy, own) {
  const mode = choice(
    label,
    own === null ? FIRE : { "": "As the side", ...FIRE },
    own === false ? "" : policy.mode,
  );
  const within = html("input", { type: "number", min: 1, max: 99, required: true, value: policy.within });
  const above = html("input", { type: "number", min: 0, max: 100, required: true, value: policy.above });
  const range = html("label", {}, within, " hexes");
  const chance = html("label", {}, above, " % to do harm");
  const reveal = () => {
    range.hidden = within.disabled = mode.value !== "range";
    chance.hidden = above.disabled = mode.value !== "chance";
  };
  mode.addEventListener("change", reveal);
  reveal();
  const read = () => ({
    mode: mode.value,
    within: within.disabled ? policy.within : within.valueAsNumber,
    above: above.disabled ? policy.above : above.valueAsNumber,
  });
  return { element: html("span", { class: "policy" }, mode, range, chance), read };
}

/**
 * Let the player change his standing orders; null if he leaves them.
 * @param {Seat} seat
 */
export async function editStandingOrders(seat) {
  const { standing, counters } = seat.snapshot;
  const fire = policyEditor("Opportunity fire", standing.fire, null);
  const ambush = html("input", { type: "number", min: 0, max: 100, required: true, value: standing.ambush });
  const hides = seat.view.pieces.some(
    ({ side, face }) => side === seat.side && face.marks.includes("hidden"),
  );
  const casualties = choice("Casualties", ROUTINE, standing.casualties);
  // Only where a loss can fall on part of a unit is there a casualty to choose.
  const bleeds = seat.view.pieces.some(({ steps, face }) => steps > 1 || face.reduced);
  const routine = choice("Routine questions", ROUTINE, standing.routine);
  const absent = choice("While I am away", ABSENT, standing.absent);
  const units = seat.view.pieces
    .filter(({ side, opportunity_fire }) => side === seat.side && opportunity_fire)
    .map(({ id, name }) => ({
      id,
      name,
      ...policyEditor(name, standing.units[id] ?? standing.fire, id in standing.units),
    }));
  const row = (/** @type {(Element | string)[]} */ name, /** @type {Element} */ editor) =>
    html("div", { class: "standing-row" }, html("span", {}, name), editor);
  const picture = (/** @type {string} */ id) => counterPicture(counters[id], seat.setting.sheet.counter);
  const answer = await openDialog(
    "standing",
    html("h2", {}, "Standing orders ", sideName(seat.sideOf(seat.side))),
    html("p", {}, "These answer for you, so that play stops only for what you want to decide."),
    units.length > 0 && row(["Opportunity fire"], fire.element),
    hides && row(["Hidden units break cover only above"], html("label", {}, ambush, " % to do harm")),
    bleeds && row(["Casualties"], casualties),
    row(["Routine questions that have a usual answer"], routine),
    seat.snapshot.mode === "friend" && row(["Where I would be asked, but am away"], absent),
    units.length > 0 && html("h3", {}, "Opportunity fire, unit by unit"),
    units.map(({ id, name, element }) => row([picture(id), name], element)),
  );
  if (answer !== "save") return null;
  return {
    fire: fire.read(),
    ambush: ambush.valueAsNumber,
    casualties: casualties.value,
    routine: routine.value,
    absent: absent.value,
    units: Object.fromEntries(units.filter(({ read }) => read().mode).map(({ id, read }) => [id, read()])),
  };
}
