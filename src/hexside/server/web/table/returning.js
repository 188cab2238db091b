/**
 * @import { Seat } from "./seat.js"
 */
import { html } from "../common/dom.js";
import { openDialog } from "./dialogs.js";
import { detailList } from "./words.js";

const MOST_LINES = 40;

/**
 * Tell a returning player what he has missed. True if he wants it acted out.
 * @param {Seat} seat
 */
export async function welcomeBack({ snapshot: { events } }) {
  const told = events.filter(({ kind }) => kind !== "step").map(({ text }) => text);
  const earlier = told.length - MOST_LINES;
  const answer = await openDialog(
    "returning",
    html("h2", {}, "Since you left"),
    earlier > 0 && html("p", { class: "note" }, "The log has the lines before these."),
    detailList(told.slice(-MOST_LINES)),
  );
  return answer === "watch";
}
