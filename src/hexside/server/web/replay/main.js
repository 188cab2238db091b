/** @import { Reel, Rights } from "../common/shapes" */
import { fill, find, html } from "../common/dom.js";
import { Refused, request } from "../common/request.js";
import { showTrouble } from "../table/dialogs.js";
import { citeManualOf } from "../table/words.js";
import { playOn } from "./branching.js";
import { Screen } from "./screen.js";
import { Stops } from "./stops.js";
import { Timeline } from "./timeline.js";

// The link's fragment holds a seat's token, or names a viewing file that the host has imported.
const key = location.hash.slice(1).split(",")[0] || "none";
const file = key.match(/^file=(\w+)$/)?.[1];
const seat = `/api/seats/${encodeURIComponent(key)}`;
const branch = find("#branch", HTMLButtonElement);
addEventListener("hashchange", () => location.reload());

/** @param {unknown} error */
function complain(error) {
  if (error instanceof Refused) return showTrouble(error.reason);
  reportError(error);
  return showTrouble("this replay cannot be shown; its file may be damaged");
}

/** @param {Stops} stops */
function introduce(stops) {
  const { title, side, rights } = stops.reel;
  const name = stops.position(0).view.sides.find(({ id }) => id === side)?.name;
  const known = name ? `Only what the ${name} side knew` : "Only what both sides knew";
  document.title = `Replay of ${title} · Hexside`;
  fill(
    find("#prompt", HTMLElement),
    html("b", {}, title),
    html("small", {}, rights?.sees_all ? "Nothing is hidden" : known),
  );
}

/** @param {Rights} rights */
function offer({ table, finished, sees_all, branching }) {
  const links = { "to-table": table, export: `${seat}/export`, report: finished ? `${seat}/report` : "" };
  for (const [id, href] of Object.entries(links)) {
    Object.assign(find(`#${id}`, HTMLAnchorElement), { href, hidden: !href });
  }
  find("#export", HTMLElement).title =
    `Download ${sees_all ? "the whole record" : "a file for viewing only"}`;
  branch.hidden = branching === "barred";
}

/**
 * @param {Timeline} timeline
 * @param {Screen} screen
 */
function bindControls(timeline, { map, board }) {
  const tools = {
    "zoom-in": () => map.zoom(1),
    "zoom-out": () => map.zoom(-1),
    "zoom-all": () => map.camera.showAll(),
    territory: () => board.fronts.toggle(),
  };
  for (const [id, use] of Object.entries(tools)) find(`#${id}`, HTMLElement).addEventListener("click", use);
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => timeline.goTo(timeline.stop - 1),
    ArrowRight: () => timeline.goTo(timeline.stop + 1),
    PageUp: () => timeline.skipTurn(-1),
    PageDown: () => timeline.skipTurn(1),
    Home: () => timeline.goTo(0),
    End: () => timeline.goTo(timeline.stops.last),
    " ": () => timeline.toggle(),
  };
  addEventListener("keydown", (event) => {
    const focus = document.activeElement;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (focus?.matches("select") || (event.key === " " && focus?.matches("a, button, summary"))) return;
    if (focus?.closest("aside") && !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    if (event.key in keys && !event.shiftKey) keys[event.key]();
    else if (!map.press(event)) return;
    event.preventDefault();
  });
}

/** @param {Reel} reel */
function open(reel) {
  citeManualOf(reel.system);
  const stops = new Stops(reel);
  const screen = new Screen(stops);
  const timeline = new Timeline(stops, (stop) => {
    screen.show(stop);
    branch.disabled = screen.snapshot.view.outcome !== null;
  });
  introduce(stops);
  bindControls(timeline, screen);
  timeline.goTo(0);
  const { rights } = reel;
  if (!rights?.guest) Object.assign(find("a.brand", HTMLElement), { href: "/", title: "To the lobby" });
  if (!rights) return;
  offer(rights);
  branch.addEventListener("click", () => {
    timeline.pause();
    playOn(seat, rights, stops, timeline.stop).catch(complain);
  });
}

try {
  open(await request(file ? `/api/imports/${file}` : `${seat}/replay`));
} catch (error) {
  if (file) find("a.brand", HTMLAnchorElement).href = "/";
  fill(find("#prompt", HTMLElement), "There is no replay to show.");
  complain(error);
}
