/** @import { Ledger, ObjectiveView, SideView, View } from "../common/shapes" */
import { fill, html } from "../common/dom.js";
import { dueReminders } from "./reminders.js";
import { detailList, ruleLink, sideName, tally } from "./words.js";

/** Turn, clock, each side's figures and arrivals, the standing on each victory condition, and the ledgers. */
export class GameSituation extends HTMLElement {
  /** @type {View | null} */
  #shown = null;
  /** @type {Map<string, boolean>} whether the player has left a list open, by its title */
  #open = new Map();

  /** @param {View} view */
  show(view) {
    if (view === this.#shown) return;
    this.#shown = view;
    const turns = Array.from({ length: view.turns }, (_, n) =>
      html("i", { class: n < view.turn ? "gone" : null }),
    );
    const verdict = view.outcome?.text ?? `If it ended now: ${view.leading.text}`;
    fill(
      this,
      html(
        "h2",
        {},
        html("span", {}, view.turn ? `Turn ${view.turn} of ${view.turns}` : "Set-up"),
        html("span", { class: "clock" }, view.night ? `${view.clock}, night` : view.clock),
      ),
      html("div", { class: "track", "aria-hidden": true }, turns),
      html(
        "div",
        { class: "sides" },
        view.sides.map((each) => side(each, view)),
      ),
      html(
        "ul",
        { class: "objectives" },
        view.objectives.map((each) => objective(each, view)),
      ),
      html("p", { class: "leading" }, verdict),
      this.#list({ title: "Reminders", rule: "", lines: dueReminders(view) }, true),
      view.ledgers.map((ledger) => this.#list(ledger, true)),
      view.sides.map((each) => this.#list(support(each, view), false)),
    );
  }

  /**
   * Take the fullest form that leaves every victory condition in view, and the odds too if it can.
   * @param {HTMLElement} odds
   */
  fit(odds) {
    const bottom = (/** @type {Element | undefined} */ part) => part?.getBoundingClientRect().bottom ?? 0;
    const chances = [...odds.querySelectorAll(".results, .fate")].at(-1);
    const below = !odds.hidden && odds.getBoundingClientRect().top >= bottom(this);
    const cramped = () => {
      const [list, leading] = this.querySelectorAll(".objectives, .leading");
      return list && bottom(list) + this.scrollTop + leading.clientHeight > bottom(this);
    };
    this.dataset.form = "full";
    if (cramped() || (below && odds.scrollHeight > odds.clientHeight)) this.dataset.form = "lines";
    if (cramped() || (below && bottom(chances) + odds.scrollTop > bottom(odds)))
      this.dataset.form = "figures";
  }

  /**
   * @param {Ledger} ledger
   * @param {boolean} open at first
   */
  #list({ title, rule, lines }, open) {
    if (!lines.length) return null;
    const list = html(
      "details",
      { class: "kept", open: this.#open.get(title) ?? open },
      html("summary", {}, html("b", {}, title)),
      detailList(lines),
      ruleLink(rule),
    );
    list.addEventListener("toggle", () => this.#open.set(title, list.open));
    return list;
  }
}

/**
 * What is noted of a side's support, which has no counters to point at.
 * @param {SideView} shown
 * @param {View} view
 * @returns {Ledger}
 */
function support(shown, { notes }) {
  const lines = shown.support.flatMap(({ id, name }) =>
    notes[id] ? `${name}: ${notes[id].join("; ")}` : [],
  );
  return { title: `${shown.name} support`, rule: "", lines };
}

/**
 * @param {SideView} shown
 * @param {View} view
 */
function side(shown, view) {
  const facts = shown.facts.flatMap(({ label, value }) => [html("dt", {}, label), html("dd", {}, value)]);
  const arrivals = shown.arrivals.map((text) => html("p", { class: "arrival" }, text));
  const hidden = view.pieces.filter((piece) => piece.side === shown.id && piece.where === "hidden");
  const names = tally(hidden.map(({ face }) => face.name)).map(({ text }) => text);
  const lurking = hidden.length > 0 && html("p", { class: "arrival" }, `Hidden: ${names.join(", ")}`);
  return html("section", {}, sideName(shown), html("dl", {}, facts), lurking, arrivals);
}

/**
 * @param {ObjectiveView} shown
 * @param {View} view
 */
function objective({ side, text, standing, met, hexes }, view) {
  const owner = view.sides.find(({ id }) => id === side);
  const state = `${owner?.name}: ${met ? "met" : "not met"}`;
  const tick = html(
    "span",
    { class: "tick", role: "img", "aria-label": state, title: state },
    met ? "✓" : "",
  );
  tick.classList.toggle("rimmed", owner === view.sides[1]);
  tick.style.setProperty("--side", owner?.colour ?? "");
  const words = html("span", { class: "words" }, html("span", {}, text), " ", html("em", {}, standing));
  return html("li", { "data-hexes": hexes.join(" ") }, tick, words);
}

customElements.define("game-situation", GameSituation);
