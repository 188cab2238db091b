// A scenario's special rules that the players must keep themselves.
/** @import { View } from "../common/shapes" */
import { fill, find, html } from "../common/dom.js";

/** @type {Set<string>} each reminder that has been put aside, with its turn */
const noted = new Set();

/** @param {View} view */
export function dueReminders({ reminders = [] }) {
  return reminders.filter(({ due }) => due).map(({ text }) => text);
}

/**
 * This turn's lie on the map until they are put aside.
 * @param {View} view
 * @param {HTMLElement} map where the focus then goes
 * @param {string} reader tells apart people who share the screen
 */
export function showReminders(view, map, reader) {
  const note = find("#reminders", HTMLElement);
  const keyOf = (/** @type {string} */ text) => `${reader}/${view.turn}/${text}`;
  const fresh = dueReminders(view).filter((text) => !noted.has(keyOf(text)));
  const shown = fresh.map(keyOf).join();
  note.hidden = !fresh.length;
  if (note.dataset.shown === shown) return;
  note.dataset.shown = shown;
  const onclick = () => {
    for (const text of fresh) noted.add(keyOf(text));
    showReminders(view, map, reader);
    map.focus({ preventScroll: true });
  };
  fill(
    note,
    html(
      "header",
      {},
      html("h2", {}, `Remember, ${view.turn ? `on turn ${view.turn}` : "at set-up"}`),
      html("button", { type: "button", onclick }, "Noted"),
    ),
    fresh.map((text) => html("p", {}, text)),
  );
}
