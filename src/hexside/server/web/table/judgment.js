/** @import { Table } from "./table.js" */
import { find, html } from "../common/dom.js";
import { openDialog } from "./dialogs.js";
import { detailList } from "./words.js";

/**
 * If the result is now this player's to judge, set the conditions beside the facts.
 * @param {Table} table
 */
export async function showJudgment({ seat, planner, commands }) {
  const dialog = find("#judgment", HTMLDialogElement);
  if (!planner || seat.view.pending?.kind !== "judgment") return dialog.close();
  const { prompt, buttons } = planner.offers;
  const facts = seat.log.findLast(({ kind, detail }) => kind === "judgment" && detail.length)?.detail;
  const order = await openDialog(
    "judgment",
    html("p", { class: "eyebrow" }, seat.setting.title),
    html("h2", {}, "Who has won?"),
    html("h3", {}, "Victory conditions"),
    seat.view.verdicts.slice(0, -1).map((paragraph) => html("p", { class: "condition" }, paragraph)),
    html("h3", {}, "How it stands"),
    detailList(facts ?? []),
    html("h3", {}, "The result"),
    html("p", {}, prompt),
    html(
      "div",
      { class: "awards" },
      buttons.map(({ order, label, hint }) =>
        html("button", { value: order, title: hint, class: order === "agree" ? "primary" : null }, label),
      ),
    ),
  );
  const chosen = buttons.find((button) => button.order === order);
  if (chosen) commands.press(chosen);
}
