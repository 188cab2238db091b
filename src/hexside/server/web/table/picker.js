/**
 * @import { Picker, View } from "../common/shapes"
 */
import { find, html } from "../common/dom.js";
import { openDialog } from "./dialogs.js";

/**
 * Let the player tick what an order is to name. What cannot go with the ticked ones is greyed.
 * @param {Picker} picker
 * @param {View} view
 * @returns {Promise<string | undefined>} the order, unless he cancels
 */
export async function pickOrder({ label, hint, items, orders }, view) {
  const give = find("#picker .primary", HTMLButtonElement);
  const boxes = Object.keys(items).map((id) => html("input", { type: "checkbox", value: id }));
  /** @type {string | undefined} */
  let order;
  const review = () => {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    const open = Object.keys(orders).filter((text) => ticked.every((id) => orders[text].includes(id)));
    for (const box of boxes) box.disabled = !open.some((text) => orders[text].includes(box.value));
    order = open.find((text) => orders[text].length === ticked.length);
    give.disabled = !order;
  };
  const rows = boxes.map((box) => {
    const hex = view.pieces.find(({ id }) => id === box.value)?.hex;
    const notes = (view.notes[box.value] ?? []).join("; ");
    const name = hex ? `${items[box.value]}, in ${hex}` : items[box.value];
    return html("label", { class: "tickable", onchange: review }, box, name, html("small", {}, notes));
  });
  review();
  const answer = await openDialog("picker", html("h2", {}, label), html("p", {}, hint), rows);
  return answer === "give" ? order : undefined;
}
