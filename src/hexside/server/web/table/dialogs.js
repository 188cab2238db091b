/**
 * @import { Children } from "../common/dom.js"
 * @import { Seat } from "./seat.js"
 */
import { capitalized, drawn, fill, find, html } from "../common/dom.js";
import { detailList, sideName } from "./words.js";

/**
 * Show one of the page's dialogs, with these contents if any are given.
 * @param {string} id
 * @param {Children} contents
 * @returns {Promise<string>} the value of the button that closed it
 */
export function openDialog(id, ...contents) {
  const dialog = find(`#${id}`, HTMLDialogElement);
  if (contents.length) fill(find(`#${id} .contents`, HTMLElement), ...contents);
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTo(0, 0);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/** @param {Seat} seat */
export function showBriefing({ setting, view }) {
  const sections = setting.briefings.flatMap(({ title, text }) => [
    html("h3", {}, title),
    ...text.split("\n\n").map((paragraph) => html("p", {}, paragraph)),
  ]);
  const lines = view.reminders?.map(({ when, text }) => `${when}: ${text}`) ?? [];
  const reminders = lines.length > 0 && [html("h3", {}, "Reminders"), detailList(lines)];
  const victory = [html("h3", {}, "Victory"), detailList(view.verdicts)];
  return openDialog("briefing", html("h2", {}, setting.title), sections, reminders, victory);
}

/** @param {Seat} seat */
export function showHelp({ setting }) {
  return openDialog("help", drawn(setting.legend));
}

/** @param {Seat} seat */
export function showVerdict(seat) {
  const { outcome, sides } = seat.view;
  const lost = (/** @type {(typeof sides)[number]} */ side) =>
    html("p", {}, sideName(side), " ", side.facts.map(({ label, value }) => `${label} ${value}`).join(" · "));
  return openDialog(
    "verdict",
    html("p", { class: "eyebrow" }, seat.setting.title),
    html("h2", {}, outcome?.text),
    detailList(seat.log.findLast((event) => event.kind === "verdict")?.detail ?? []),
    sides.map(lost),
    recordLinks(seat),
  );
}

/**
 * The replay and the downloads.
 * @param {Seat} seat
 */
export function recordLinks({ token, view, snapshot, side }) {
  const address = `/api/seats/${encodeURIComponent(token)}`;
  const whole = view.outcome !== null || (snapshot.mode === "solo" && side !== null);
  const download = (/** @type {string} */ path, /** @type {string} */ label) =>
    html("a", { href: `${address}/${path}`, download: true }, label);
  return html(
    "p",
    { class: "record-links" },
    html("a", { href: `/replay#${token}` }, "Replay"),
    download("export", whole ? "Export the record" : "Export for viewing only"),
    view.outcome && download("report", "After-action report"),
  );
}

/**
 * Hide the table until the next player has taken the screen.
 * @param {Seat} seat
 */
export function lowerCurtain(seat) {
  return openDialog("curtain", html("h2", {}, "Over to ", sideName(seat.sideOf(seat.side))));
}

/** @param {string} reason */
export function showTrouble(reason) {
  return openDialog("trouble", html("p", {}, `${capitalized(reason).replace(/\.$/, "")}.`));
}
