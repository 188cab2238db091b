/**
 * @import { Attributes, Children } from "../common/dom.js"
 * @import { Button } from "../common/shapes"
 * @import { Advice, Planner } from "./planner.js"
 * @import { Commands } from "./commands.js"
 */
import { fill, html } from "../common/dom.js";
import { counterPicture, refusalLine, remarks } from "./words.js";

/** The player's hand: pieces off the map, the selected stack, the buttons, the draft and Confirm. */
export class OrderDock extends HTMLElement {
  /**
   * @param {Planner | null} planner
   * @param {Commands} commands
   */
  show(planner, commands) {
    const focused = this.querySelector(":focus")?.getAttribute("data-key");
    this.hidden = !planner;
    fill(this, planner && [draft(planner, commands), hand(planner, commands), actions(planner, commands)]);
    if (!focused) return;
    const same = [...this.querySelectorAll("button")].find((button) => button.dataset.key === focused);
    (same && !same.disabled ? same : commands.map).focus({ preventScroll: true });
  }
}

/**
 * @param {string} key keeps the focus on the button when the dock is drawn again
 * @param {Attributes} attributes
 * @param {Children} children
 */
export function button(key, attributes, ...children) {
  return html("button", { type: "button", "data-key": key, ...attributes }, ...children);
}

/** @param {string} key */
export function keycap(key) {
  return html("kbd", { "aria-hidden": true }, key);
}

/**
 * @param {Planner} planner
 * @param {Commands} commands
 */
function draft(planner, commands) {
  const { held, entries, start, advice, drafted, refusal, offers } = planner;
  const manner = offers.manners.find(({ id }) => id === planner.manner);
  const lines = (held ? [held] : offers.setting_up ? [] : entries.slice(start)).map((line, n) => {
    const alone = line.advice && !held;
    const title = alone ? "Leave this order out" : "Take back this order and those after it";
    const onclick = () => (alone ? commands.strike(start + n) : commands.cut(start + n));
    const cut = button(`cut ${n}`, { title, "aria-label": title, onclick }, "×");
    return html("li", {}, html("span", {}, line.label), cut);
  });
  return html(
    "div",
    { class: advice ? "draft advised" : "draft", "aria-live": "polite" },
    offers.notice && html("p", { class: "notice" }, offers.notice),
    advice && hintHeading(planner, advice, commands),
    lines.length > 0 && html("ol", {}, lines),
    drafted && remarks(drafted),
    manner && html("p", { class: "remark" }, html("b", {}, `${manner.label}: `), manner.hint),
    refusal && refusalLine(refusal),
  );
}

/**
 * @param {Planner} planner
 * @param {Advice} advice
 * @param {Commands} commands
 */
function hintHeading({ held, entries, start }, { plan, words }, commands) {
  const displaced = held ? entries.length > 0 : start > 0;
  const untouched = entries.at(-1)?.advice;
  const discard = { onclick: () => commands.discardHint() };
  return [
    html(
      "header",
      {},
      html("b", {}, "Hint"),
      html("span", {}, plan && `Its plan: ${plan}`),
      button("discard", discard, displaced ? "Back to my orders" : "Discard"),
    ),
    words && untouched && html("p", { class: "stands" }, words),
  ];
}

/**
 * @param {Planner} planner
 * @param {Commands} commands
 */
function hand(planner, commands) {
  const { seat, offers, selection } = planner;
  const { pieces } = seat.view;
  const named = [...pieces, ...(seat.sideOf(seat.side)?.support ?? [])];
  const item = (/** @type {string} */ id) => {
    const name = named.find((one) => one.id === id)?.name;
    const art = seat.snapshot.counters[id];
    const notes = seat.view.notes[id] ?? [];
    const attributes = {
      class: `${art ? "piece" : "support"} ${offers.ready.includes(id) ? "ready" : "idle"}`,
      "data-piece": id,
      "aria-pressed": selection.includes(id),
      title: [offers.idle[id]?.reason ?? name, ...notes].join("\n"),
      onclick: (/** @type {MouseEvent} */ event) => commands.pickPiece(id, event.shiftKey),
    };
    const words = [name, ...notes.map((note) => html("small", {}, note))];
    const pictured = art && [
      counterPicture(art, seat.setting.sheet.counter),
      html("span", { class: "spoken" }, name),
    ];
    return button(id, attributes, pictured || words);
  };
  const hexes = selection.flatMap((id) => planner.hexOf(id) ?? []);
  const stacked = pieces.filter(
    ({ id, side, where }) =>
      side === seat.side && where !== "marker" && hexes.includes(planner.hexOf(id) ?? ""),
  );
  const selected = { title: "Selected", kind: "stack", pieces: stacked.map(({ id }) => id) };
  const trays = [selected, ...offers.trays]
    .filter((tray) => tray.pieces.length)
    .map((tray) =>
      html(
        "section",
        { class: `tray ${tray.kind}` },
        html("h3", {}, tray.title),
        html("div", {}, tray.pieces.map(item)),
      ),
    );
  return html("div", { class: "hand" }, trays);
}

/**
 * @param {Planner} planner
 * @param {Commands} commands
 */
function actions(planner, commands) {
  const { offers } = planner;
  const order = (/** @type {Button} */ offered, /** @type {number} */ n) => {
    const previewed = commands.previewing(() => planner.seat.preview(planner.plan, offered.order));
    const attributes = { title: offered.hint, onclick: () => commands.press(offered), ...previewed };
    return button(offered.order, attributes, offered.label, n < 9 && keycap(String(n + 1)));
  };
  // The second half of a double click would land on the next step's button.
  const final = (/** @type {Button} */ offered) => {
    const previewed = commands.previewing(() => planner.seat.preview(planner.plan, offered.order));
    const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && commands.press(offered);
    const attributes = { class: "final", title: offered.hint, onclick, ...previewed };
    return button(offered.order, attributes, offered.label, keycap("⇧E"));
  };
  const manners = offers.manners.map(({ id, label, hint }) => {
    const ticked = { class: "manner", title: hint, "aria-pressed": id === planner.manner };
    return button(id, { ...ticked, onclick: () => commands.toggleManner(id) }, label);
  });
  const waypoint = { "aria-pressed": commands.placingWaypoint, onclick: () => commands.toggleWaypointing() };
  const confirm = {
    class: "primary",
    disabled: !planner.confirmable.length,
    onclick: () => commands.confirm(),
  };
  const undo = { disabled: !planner.entries.length, onclick: () => commands.cut(-1) };
  return html(
    "div",
    { class: "actions" },
    offers.suggestion &&
      button("deploy", { onclick: () => commands.deploy() }, offers.suggestion, keycap("D")),
    offers.setting_up && button("undo", undo, "Undo"),
    manners,
    offers.hexes.some(({ kind }) => kind === "move") && button("waypoint", waypoint, "Waypoint", keycap("W")),
    planner.numbered.map(order),
    offers.pickers.map((picker) =>
      button(picker.label, { title: picker.hint, onclick: () => commands.pick(picker) }, `${picker.label}…`),
    ),
    offers.ready.length > 0 && button("next", { onclick: () => commands.next(1) }, "Next", keycap("N")),
    (offers.drafting || planner.held) && button("confirm", confirm, "Confirm", keycap("↵")),
    planner.ending && final(planner.ending),
  );
}

customElements.define("order-dock", OrderDock);
