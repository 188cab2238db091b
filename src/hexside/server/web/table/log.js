/** @import { EventView, View } from "../common/shapes" */
import { html } from "../common/dom.js";
import { detailList, dice, modifierList, ruleLink } from "./words.js";

const CONSEQUENCES = ["morale", "loss", "leader"];

/** The written account. A line opens into its calculation; an attack holds what came of it. */
export class GameLog extends HTMLElement {
  /** @type {View | null} for the names of pieces and the colours of sides */
  #view = null;
  /** @type {HTMLElement} */
  #turn = this;
  /** @type {{ body: HTMLElement, outcome: HTMLElement } | null} */
  #attack = null;
  #scrolling = 0;

  /**
   * @param {EventView[]} events
   * @param {View} view
   */
  show(events, view) {
    this.#turn = this;
    this.#attack = null;
    this.replaceChildren();
    for (const event of events) this.add(event, view);
  }

  /**
   * @param {EventView} event
   * @param {View} view
   */
  add(event, view) {
    this.#view = view;
    if (event.kind === "step") return;
    if (this.#attack && CONSEQUENCES.includes(event.kind)) {
      this.#attack.body.append(this.#line(event).line);
      this.#sumUp(event, this.#attack.outcome);
    } else if (event.kind === "turn") {
      this.#turn = html("section", {}, html("h3", {}, event.text.replace(/\.$/, "")));
      this.#attack = null;
      this.append(this.#turn);
    } else {
      const { line, ...parts } = this.#line(event);
      this.#attack = event.kind === "attack" ? parts : null;
      this.#turn.append(line);
    }
    this.#showNewest();
  }

  connectedCallback() {
    new ResizeObserver(() => this.#showNewest()).observe(this);
  }

  #showNewest() {
    cancelAnimationFrame(this.#scrolling);
    this.#scrolling = requestAnimationFrame(() => this.scrollTo(0, this.scrollHeight));
  }

  /**
   * What changed shows even while the attack is folded, piece by piece.
   * @param {EventView} event
   * @param {HTMLElement} outcome
   */
  #sumUp({ kind, data }, outcome) {
    for (const [id, told] of Object.entries(data.states ?? {})) {
      // A leader's roll for his life does not undo what his morale check did.
      const state = kind === "leader" && told === "unharmed" ? "survives" : told;
      const name = this.#view?.pieces.find((piece) => piece.id === id)?.name ?? id;
      const earlier = [...outcome.children].find((span) => span.getAttribute("data-about") === id);
      if (earlier) earlier.append(", then ", html("b", {}, String(state)));
      else outcome.append(html("span", { "data-about": id }, `${name} `, html("b", {}, String(state))));
    }
  }

  /** @param {EventView} event */
  #line({ kind, side, text, rule, rolls, modifiers, detail }) {
    const outcome = html("span", { class: "outcome" });
    const body = html("div", { class: "working" }, detailList(detail), modifierList(modifiers));
    const opens = kind === "attack" || body.childElementCount > 0;
    const words = [html("span", { class: "rolls" }, rolls.map(dice)), text];
    if (opens && rule) body.prepend(html("p", { class: "cited" }, "Rule ", ruleLink(rule)));
    const line = opens
      ? html("details", {}, html("summary", {}, words, outcome), body)
      : html("p", {}, words, " ", ruleLink(rule));
    line.addEventListener("toggle", () => line.scrollIntoView({ block: "nearest" }));
    line.className = "line";
    line.dataset.kind = kind;
    line.style.setProperty(
      "--side",
      this.#view?.sides.find(({ id }) => id === side)?.colour ?? "transparent",
    );
    return { line, body, outcome };
  }
}

customElements.define("game-log", GameLog);
