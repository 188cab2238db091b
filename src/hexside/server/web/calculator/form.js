/** @import { Answer, Listed, Party, Unit } from "./shapes" */
/** @import { Slate } from "./slate.js" */
import { fill, find, html } from "../common/dom.js";
import { counterPicture, ruleLink } from "../table/words.js";
import { control, list } from "./controls.js";

/** The form that the server has described, drawn from a slate and writing to it. */
export class AttackForm {
  #element = find("#form", HTMLFormElement);
  #box = find("#box", HTMLDialogElement);

  /**
   * @param {Slate} slate
   * @param {() => void} changed
   */
  constructor(slate, changed) {
    this.slate = slate;
    this.changed = changed;
    this.#draw();
  }

  /**
   * The counters and names as the rules have them: reduced, disrupted, numbered.
   * @param {Answer} answer
   */
  dress(answer) {
    for (const party of /** @type {Party[]} */ (["firers", "targets"])) {
      this.#element.querySelectorAll(`#${party} .piece`).forEach((row, n) => {
        const shown = answer[party][n];
        if (!shown) return;
        row.querySelector(".picture")?.replaceWith(counterPicture(shown.art, this.slate.form.counter));
        row.querySelector("h3")?.replaceChildren(shown.name);
        row.setAttribute("aria-label", shown.name);
      });
    }
  }

  /** @param {string} focus the id of the control that is to have the keyboard afterwards */
  #redraw(focus) {
    const open = this.#element.querySelector("details")?.open;
    this.#draw();
    this.#element.querySelector("details")?.toggleAttribute("open", Boolean(open));
    document.getElementById(focus)?.focus({ preventScroll: true });
    this.changed();
  }

  #draw() {
    const { slate } = this;
    const entries = slate.situation.map((entry) => control(entry, slate.values, this.changed));
    fill(
      this.#element,
      this.#attacks(),
      slate.attack.firers.most > 0 && this.#party("firers", "Attacker"),
      this.#party("targets", "Defender"),
      entries.length > 0 &&
        html("section", {}, html("h2", {}, "Situation"), html("div", { class: "entries" }, entries)),
      slate.attack.switches.length > 0 && this.#switches(),
    );
  }

  #attacks() {
    const { slate } = this;
    const options = slate.form.attacks.map(({ id, title }) => {
      const onchange = () => {
        slate.chooseAttack(id);
        this.#redraw(`attack-${id}`);
      };
      const checked = id === slate.attack.id;
      const radio = html("input", { type: "radio", name: "attack", id: `attack-${id}`, checked, onchange });
      return html("label", { class: "tick" }, radio, title);
    });
    return html(
      "div",
      {},
      html("div", { class: "attacks", role: "radiogroup", "aria-label": "Kind of attack" }, options),
      html("p", { class: "note" }, slate.attack.note, " ", ruleLink(slate.attack.rule)),
    );
  }

  /**
   * @param {Party} party
   * @param {string} label
   */
  #party(party, label) {
    const { slate } = this;
    const { title, most } = slate.attack[party];
    const chooseArmy = (/** @type {string} */ id) => {
      slate.chooseArmy(party, id);
      this.#redraw(`army-${party}`);
    };
    const armies = slate.form.armies.map(({ id, name }) => /** @type {[string, string]} */ ([id, name]));
    const add = { type: "button", id: `add-${party}`, class: "add", onclick: () => this.#open(party) };
    const full = slate.listed[party].length >= most;
    const adding = party === "firers" ? "an attacker" : "a target";
    const section = html(
      "section",
      { id: party, class: "party", "aria-label": title },
      html(
        "header",
        {},
        html("h2", {}, title),
        list(label, armies, slate.armies[party].id, chooseArmy, `army-${party}`),
      ),
      slate.listed[party].map((piece) => this.#piece(party, piece)),
      html("button", add, full ? "Replace the last counter" : `Add ${adding}`),
    );
    section.style.setProperty("--side", slate.armies[party].colour);
    return section;
  }

  /**
   * @param {Party} party
   * @param {Listed} piece
   */
  #piece(party, piece) {
    const { slate } = this;
    const { name, art } = slate.unit(party, piece.type);
    const onclick = () => {
      slate.listed[party] = slate.listed[party].filter((other) => other !== piece);
      this.#redraw(`add-${party}`);
    };
    const entries = slate.entries(party, piece).map((entry) => control(entry, piece.values, this.changed));
    return html(
      "div",
      { class: "piece", role: "group", "aria-label": name },
      html("div", {}, counterPicture(art, slate.form.counter), html("h3", {}, name)),
      html("div", { class: "entries" }, entries),
      html("button", { type: "button", class: "quiet", "aria-label": `Remove ${name}`, onclick }, "×"),
    );
  }

  /** @param {Party} party */
  #open(party) {
    const { slate } = this;
    const units = slate.offered(party);
    const counter = (/** @type {Unit} */ { id, name, figures, art }) => {
      const onclick = () => {
        const kept = slate.listed[party].slice(0, slate.attack[party].most - 1);
        slate.listed[party] = [...kept, { type: id, values: {} }];
        this.#box.close();
        this.#redraw(`add-${party}`);
      };
      const picture = counterPicture(art, slate.form.counter);
      picture.removeAttribute("aria-hidden");
      picture.setAttribute("role", "img");
      picture.setAttribute("aria-label", figures ? `${name}, ${figures}` : name);
      return html("button", { onclick }, picture);
    };
    fill(
      this.#box,
      html(
        "header",
        {},
        html("h2", { id: "box-title" }, `${slate.armies[party].name} counters`),
        html("button", { onclick: () => this.#box.close() }, "Close"),
      ),
      [...new Set(units.map(({ group }) => group))].flatMap((group) => [
        html("h3", { class: "eyebrow" }, group),
        html("div", { class: "tray" }, units.filter((unit) => unit.group === group).map(counter)),
      ]),
      !units.length && html("p", {}, "This army has no counter for such an attack."),
    );
    this.#box.showModal();
  }

  #switches() {
    const { slate } = this;
    const offered = slate.form.switches.filter(({ id }) => slate.attack.switches.includes(id));
    const options = offered.map(({ id, title, summary }) => {
      const checked = slate.rules.has(id);
      const onchange = () => {
        slate.turn(id, !checked);
        this.#redraw(`rule-${id}`);
      };
      return html(
        "label",
        { class: "option" },
        html("input", { type: "checkbox", id: `rule-${id}`, checked, onchange }),
        html("span", {}, html("b", {}, title), " ", ruleLink(id), html("small", {}, summary)),
      );
    });
    const on = slate.switchedOn.length;
    return html("details", {}, html("summary", {}, "Optional rules", on > 0 && ` (${on} on)`), options);
  }
}
