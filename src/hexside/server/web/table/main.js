import { find } from "../common/dom.js";
import { Refused } from "../common/request.js";
import { bindControls } from "./controls.js";
import { showTrouble } from "./dialogs.js";
import { allowDragging } from "./dragging.js";
import { Seat } from "./seat.js";
import { Table } from "./table.js";
import { citeManualOf } from "./words.js";

// The link's fragment holds the token of each seat at this screen.
const tokens = location.hash.slice(1).split(",");
addEventListener("hashchange", () => location.reload());

try {
  const seats = await Promise.all(tokens.map((token) => Seat.take(token || "none")));
  const { title, system, mode, side, spectator } = seats[0].setting;
  document.title = `${title} · Hexside`;
  find("#manual", HTMLAnchorElement).href = citeManualOf(system);
  find("#pause", HTMLElement).hidden = mode !== "watch" || spectator;
  for (const id of ["hint", "undo", "open-standing", "open-umpire", "reach"]) {
    find(`#${id}`, HTMLElement).hidden = side === null;
  }
  if (seats[0].setting.guest) {
    find("a.brand", HTMLElement).removeAttribute("href");
    find("a.brand", HTMLElement).removeAttribute("title");
    find("#verdict footer a", HTMLElement).hidden = true;
  }
  const table = new Table(seats);
  bindControls(table);
  allowDragging(table);
  if (table.seat.view.scenario.startsWith("guided-")) {
    const { callCoach } = await import("../guide/coach.js");
    await callCoach(table);
  }
  table.open();
} catch (error) {
  if (!(error instanceof Refused)) throw error;
  await showTrouble(error.reason);
  location.assign("/");
}
