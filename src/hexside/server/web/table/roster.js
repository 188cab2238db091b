/**
 * @import { Bag, Chit, CompanyView, View } from "../common/shapes"
 * @import { Fellows } from "./fellows.js"
 */
import { fill, html } from "../common/dom.js";
import { coloured } from "./fellows.js";
import { die, ruleLink, sideName, tally } from "./words.js";

/** The bag of chits, and each side's companies. */
export class CompanyRoster extends HTMLElement {
  /** @type {View | null} */
  #shown = null;
  #open = true;

  /**
   * @param {View} view
   * @param {Fellows} fellows
   */
  show(view, fellows) {
    if (view === this.#shown) return;
    this.#shown = view;
    const { companies, bag } = view;
    const chits = bag && bag.drawn.length + bag.left.length > 0 && draw(bag, view);
    this.hidden = !companies.length && !chits;
    const scrolled = this.querySelector("details")?.scrollTop ?? 0;
    const list = companies.length ? this.#list(view, fellows) : null;
    fill(this, chits, list);
    list?.scrollTo(0, scrolled);
    list?.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {View} view
   * @param {Fellows} fellows
   */
  #list(view, fellows) {
    const ownFirst = view.sides.toSorted((a, b) => Number(b.id === view.side) - Number(a.id === view.side));
    const sides = ownFirst.flatMap((side) => {
      const rows = view.companies.filter((c) => c.side === side.id).map((c) => row(c, view, fellows));
      return rows.length ? [sideName(side), html("ul", {}, rows)] : [];
    });
    const summary = html("summary", {}, html("b", {}, "Companies"), " ", ruleLink(view.companies[0].rule));
    const list = html("details", { open: this.#open }, summary, sides);
    list.addEventListener("toggle", () => {
      this.#open = list.open;
    });
    return list;
  }
}

/**
 * @param {CompanyView} company
 * @param {View} view
 * @param {Fellows} fellows
 */
function row(company, view, fellows) {
  const { name, grade, radius, members, states, acting } = company;
  const { pips, colour } = company.die;
  const names = view.pieces.filter(({ id }) => members.includes(id)).map(({ face }) => face.name);
  const [point, leave] = [company, null].map((pointed) => () => fellows.point(pointed));
  const attributes = {
    class: acting ? "acting" : null,
    tabindex: 0,
    onpointerenter: point,
    onfocus: point,
    onpointerleave: leave,
    onblur: leave,
    onclick: () => fellows.visit(company),
  };
  const face = html("span", { role: "img", "aria-label": `Die ${pips}` }, die(pips, shadeOf(colour)));
  const heading = html(
    "p",
    {},
    html("b", {}, name),
    acting && html("em", { class: "turn" }, "acting"),
    states.map((state) => html("em", {}, state)),
    html("small", {}, `${grade} · radius ${radius}`),
  );
  const strength = html(
    "p",
    { class: "note" },
    tally(names)
      .map(({ text }) => text)
      .join(", "),
  );
  return coloured(html("li", attributes, face, html("div", {}, heading, strength)), colour);
}

/**
 * @param {Bag} bag
 * @param {View} view
 */
function draw({ drawn, left, rule }, view) {
  const chit = (/** @type {Chit} */ { name, side, colour }) => {
    const title = `${view.sides.find(({ id }) => id === side)?.name ?? side}: ${name}`;
    return coloured(html("span", { class: `chit ${shadeOf(colour)}`, title }, name), colour);
  };
  const line = (/** @type {string} */ label, /** @type {Element[]} */ chits) =>
    chits.length ? [html("dt", {}, label), html("dd", { "aria-label": label }, chits)] : [];
  const acting = drawn.at(-1);
  return html(
    "dl",
    { class: "bag" },
    line("Acting", acting ? [chit(acting)] : []),
    line("Drawn", drawn.slice(0, -1).map(chit)),
    html("dt", {}, "In the bag"),
    html("dd", { "aria-label": "In the bag" }, left.length ? left.map(chit) : "Nothing", ruleLink(rule)),
  );
}

/** @param {string} colour as #rrggbb */
function shadeOf(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.2 ? "light" : "dark";
}

customElements.define("company-roster", CompanyRoster);
