// Binds the page's buttons and keys to the table.
/** @import { Table } from "./table.js" */
import { find } from "../common/dom.js";
import { showBriefing, showHelp } from "./dialogs.js";
import { showMenu } from "./menu.js";
import { editStandingOrders } from "./standing.js";
import { callUmpire } from "./umpire.js";

/** @param {Table} table */
export function bindControls(table) {
  const { commands, sight, playback } = table;
  const { map } = table.board;

  /** @type {Record<string, () => unknown>} by the id of a button, whose data-shortcut is its key */
  const tools = {
    "zoom-in": () => map.zoom(1),
    "zoom-out": () => map.zoom(-1),
    "zoom-all": () => map.camera.showAll(),
    look: () => sight.toggleLooking(),
    reach: () => sight.toggleReach(),
    territory: () => table.board.fronts.toggle(),
    bare: () => {
      find("#bare", HTMLElement).ariaPressed = String(map.classList.toggle("bare"));
    },
    hint: () => table.hints.toggle(),
    undo: () => (table.planner?.retractable ? commands.cut(-1) : table.act({ kind: "undo" })),
    "open-umpire": () => callUmpire(table),
    "open-menu": () => showMenu(table),
    pause: () => table.togglePause(),
    "open-briefing": () => showBriefing(table.seat),
    "open-help": () => showHelp(table.seat),
    "open-standing": async () => {
      const { seat } = table;
      const standing = await editStandingOrders(seat);
      if (standing) table.run(() => table.submit({ standing }, seat));
    },
  };
  for (const [id, use] of Object.entries(tools)) find(`#${id}`, HTMLElement).addEventListener("click", use);

  map.addEventListener("pick", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (sight.looking) sight.lookFrom(detail.hex);
    else commands.pickHex(detail);
  });

  // After a mouse click on a button, Enter must confirm the orders and not press that button again.
  addEventListener("click", (event) => {
    const clicked = event.detail > 0 && document.activeElement?.matches("button:not(dialog *)");
    if (clicked) map.focus({ preventScroll: true });
  });

  /** @type {Record<string, (event: KeyboardEvent) => unknown>} */
  const keys = {
    enter: () => commands.confirm(),
    escape: () => (sight.looking ? sight.toggleLooking() : commands.back()),
    backspace: () => (table.tray.wanted ? table.tray.erase() : commands.cut(-1)),
    n: (event) => commands.next(event.shiftKey ? -1 : 1),
    t: () => commands.nextTarget(),
    w: () => commands.waypoint(),
    e: (event) => event.shiftKey && commands.endStep(),
    d: () => commands.deploy(),
  };

  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const focus = document.activeElement;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (
      focus?.matches("select, input") ||
      (["enter", " "].includes(key) && focus?.matches("a, button, summary"))
    )
      return;
    if (key.startsWith("arrow") && focus?.closest("aside")) return;
    const tool = [...document.querySelectorAll("button")].find((button) => button.dataset.shortcut === key);
    if (event.repeat && /^(enter| |e|u|\d)$/.test(key)) return event.preventDefault();
    if (playback.playing && ["escape", " ", "enter"].includes(key)) playback.skip();
    else if (map.press(event)) map.focus({ preventScroll: true });
    else if (tool && !tool.hidden) tool.click();
    else if (table.tray.wanted && /^\d$/.test(key)) table.tray.type(Number(key));
    else if (/^[1-9]$/.test(key)) commands.choose(Number(key) - 1);
    else if (key in keys) keys[key](event);
    else return;
    event.preventDefault();
  });

  const situation = find("game-situation", HTMLElement);
  const outline = (/** @type {Element | null} */ row) => {
    const hexes = row?.getAttribute("data-hexes")?.match(/\S+/g) ?? [];
    map.draw("line", map.marks.region(hexes, "objective"));
  };
  situation.addEventListener("pointerover", (event) =>
    outline(/** @type {Element} */ (event.target).closest("li")),
  );
  situation.addEventListener("pointerleave", () => outline(null));
}
