// The game's own dialog: its links, its replay, who plays, and resigning.
/**
 * @import { Links } from "../common/shapes"
 * @import { Table } from "./table.js"
 */
import { find, html } from "../common/dom.js";
import { openDialog, recordLinks } from "./dialogs.js";
import { canNotify } from "./summons.js";
import { sideName } from "./words.js";

/** @type {Record<string, [string, string]>} */
const INVITED = {
  friend: ["Your friend's link", "Send it to him alone: whoever has it plays his side."],
  spectators: ["The spectators' link", "It shows only what both sides know."],
};

/** @param {Table} table */
export async function showMenu(table) {
  const { seat } = table;
  const { mode, players } = seat.snapshot;
  const links = await seat.links();
  const playing = seat.side !== null && !players[seat.side] && seat.view.pending !== null;
  const choices = playerChoices(table);
  const own = table.chat?.players.find(({ side }) => side === seat.side)?.name ?? "";
  const name = html("input", { type: "text", maxlength: 40, value: own });
  const friendly = mode === "friend" && playing;
  find("#resign", HTMLElement).hidden = !playing;
  const answer = await openDialog(
    "menu",
    html("h2", {}, "This game"),
    invitations(links),
    html("h3", {}, "The game so far"),
    recordLinks(seat),
    Object.entries(seat.snapshot.branches).map(([href, start]) =>
      html("p", {}, html("a", { href }, `Your game played on from ${start}`)),
    ),
    friendly && [
      html("h3", {}, "You"),
      html("label", { class: "standing-row" }, "Your name", name),
      alerts(),
    ],
    choices.length > 0 && [html("h3", {}, "Who plays"), ...choices.map(({ row }) => row)],
  );
  if (answer === "resign" && confirm("Resign this game?")) table.act({ kind: "resign" });
  if (answer !== "save") return;
  if (friendly && name.value !== own) table.run(() => seat.rename(name.value));
  const changed = choices.filter(({ side, select }) => (select.value || null) !== players[side]);
  for (const { side, select, holder } of changed) {
    table.run(async () => {
      await holder.reread();
      await holder.submit({ deed: { kind: "hand-over", side, computer: select.value || null } });
    });
  }
  if (changed.length) table.run(() => table.reopen());
}

/** @param {Links} links */
function invitations({ invitations, address }) {
  const rows = Object.entries(invitations).flatMap(([whose, link]) => {
    const [label, caution] = INVITED[whose];
    const value = (address || location.origin) + link;
    const field = html("input", { type: "text", readonly: true, value, "aria-label": label });
    const copy = html("button", { type: "button", "aria-label": `Copy ${label.toLowerCase()}` }, "Copy");
    copy.addEventListener("click", () => {
      field.select();
      // The newer clipboard is denied to a page without TLS.
      if (document.execCommand("copy")) copy.textContent = "Copied";
    });
    return [
      html("h3", {}, label),
      html("p", { class: "link" }, field, copy),
      html("p", { class: "note" }, caution),
    ];
  });
  const local = html(
    "p",
    { class: "remark" },
    "Only this computer can open these links now. To serve others, stop Hexside and run ",
    html("code", {}, "hexside play --host 0.0.0.0"),
    ". The game is kept.",
  );
  return address ? rows : [...rows, local];
}

function alerts() {
  const note = html("p", { class: "note" }, "While this page is open, its tab says when it is your move.");
  if (!canNotify || Notification.permission !== "default") return note;
  const ask = html("button", { type: "button" }, "Notify me too");
  ask.addEventListener("click", () => Notification.requestPermission().then(() => ask.remove()));
  return html("div", { class: "standing-row" }, note, ask);
}

/** @param {Table} table */
function playerChoices({ seat, seats }) {
  return seat.view.sides.flatMap((side) => {
    const holder = [seat, ...seats].find(({ snapshot }) => snapshot.may_hand_over.includes(side.id));
    if (!holder) return [];
    const now = seat.snapshot.players[side.id] ?? "";
    /** @type {Record<string, string>} */
    const names = { [now]: "The computer", "": "Played here" };
    for (const [id, name] of Object.entries(seat.setting.computers)) names[id] = `The computer (${name})`;
    const options = Object.entries(names).map(([value, text]) =>
      html("option", { value, selected: value === now }, text),
    );
    const select = html("select", {}, options);
    return [
      {
        side: side.id,
        holder,
        select,
        row: html("label", { class: "standing-row" }, sideName(side), select),
      },
    ];
  });
}
