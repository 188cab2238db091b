// Which lesson is due. It follows from the table as it stands, so a reload or an undo needs no care.
/**
 * @import { Table } from "../table/table.js"
 * @import { Lesson, Moment } from "./shapes"
 */

/**
 * @param {Lesson[]} lessons
 * @param {string[]} read the ids of those that the player has put behind him
 * @param {Table} table
 */
export function dueLesson(lessons, read, table) {
  const holds = judge(table);
  return lessons.find(({ id, when, unless }) => !read.includes(id) && holds(when) && !unless.some(holds));
}

/**
 * @param {Table} table
 * @returns {(moment: Moment) => boolean}
 */
function judge({ seat, planner }) {
  const { view, log } = seat;
  const onMap = view.pieces.filter(({ hex }) => hex);
  const ready = planner?.offers.ready ?? [];
  const orders = planner?.held ? [planner.held.order] : (planner?.plan.draft ?? []);
  /** @type {Record<Exclude<keyof Moment, "happened" | "over">, unknown[]>} */
  const facts = {
    turn: [view.turn],
    phase: view.phases.filter(({ current }) => current).map(({ name }) => name),
    asked: planner ? [view.pending?.kind] : [],
    ready,
    selected: planner?.selection ?? [],
    offered: planner?.offers.hexes.flatMap(({ kind, hex }) => [kind, `${kind} ${hex}`]) ?? [],
    drafted: orders.map((order) => order.split(" ")[0]),
    standing: onMap.map(({ id, hex }) => `${id} ${hex}`),
    state: onMap.flatMap(({ id, side, state }) => [
      `${side} ${state}`,
      ready.includes(id) && `ready ${state}`,
    ]),
    met: view.objectives.filter(({ met }) => met).map(({ id }) => id),
  };
  const logged = (/** @type {Moment["happened"][0]} */ { kind, side, says }) =>
    log.some((event) => event.kind === kind && (!side || event.side === side) && event.text.includes(says));
  return ({ happened, over, ...lists }) =>
    (!over || view.outcome !== null) &&
    (!happened.length || happened.some(logged)) &&
    Object.entries(lists).every(([key, wanted]) => {
      const actual = facts[/** @type {keyof typeof facts} */ (key)];
      return !wanted.length || wanted.some((one) => actual.includes(one));
    });
}
