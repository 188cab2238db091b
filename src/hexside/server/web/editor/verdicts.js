// A start on the verdicts, from the objectives.
/** @import { Desk } from "./desk.js" */
import { button } from "./parts.js";
import { entries, listed } from "./values.js";

/**
 * A side wins if it meets all of its objectives, and the other does not. One that has none wins otherwise.
 * @param {Desk} desk
 */
export function verdictsOffer({ draft }) {
  const { sides, objectives, verdicts } = draft.document;
  if (listed(verdicts).length || !entries(objectives).length) return false;
  const aims = listed(sides).map((side) => ({
    winner: side?.id,
    met: entries(objectives).flatMap(([id, objective]) => (objective?.side === side?.id ? id : [])),
  }));
  const [aiming, others] = [true, false].map((has) => aims.filter(({ met }) => met.length > 0 === has));
  const both = aiming.length > 1 ? [{ winner: "draw", met: aiming.flatMap(({ met }) => met) }] : [];
  const usual = [...both, ...aiming, ...others.map(({ winner }) => ({ winner }))];
  return button("Whoever meets his objectives wins", () => draft.set(["verdicts"], usual), {
    class: "primary",
  });
}
