import { fill, find, html } from "../common/dom.js";
import { settingsOf, showOnly, unfoldMistakes } from "../lobby/fields.js";
import { Switches } from "../lobby/switches.js";
import { gamesHelp, rulesHelp } from "./words.js";

/** @typedef {import("./shapes.js").Question} Question */

/** The form that puts a question. */
export class QuestionForm {
  element = find("#question", HTMLFormElement);
  #scenario = find("[name=scenario]", HTMLSelectElement);
  #notice = find("#entailed", HTMLElement);
  #switches = new Switches(this.element, this.#notice);
  /** @type {Set<string>} the ticked switches that are not to be measured */
  #base = new Set();
  /** @type {Promise<void>} */
  #ready = Promise.resolve();

  /** @param {(error: Error) => void} complain */
  constructor(complain) {
    this.complain = complain;
    unfoldMistakes(this.element);
    this.#scenario.addEventListener("change", () => this.#open());
    this.element.addEventListener("change", () => this.#refresh());
    this.#field("games").addEventListener("input", () => this.#refresh());
    this.#refresh();
  }

  /** As it stands once the chosen scenario has arrived. */
  async question() {
    await this.#ready;
    return this.standing;
  }

  /** @param {string} scenario */
  offers(scenario) {
    return [...this.#scenario.options].some(({ value }) => value === scenario);
  }

  /** @param {Question} question */
  show(question) {
    if (this.offers(question.scenario)) {
      this.#scenario.value = question.scenario;
      return this.#open(question);
    }
    this.complain(new Error(`the scenario “${question.scenario}” is not open now`));
    return this.#ready;
  }

  /** @param {string} kind */
  titleOf(kind) {
    return this.#all("kind").find(({ value }) => value === kind)?.dataset.title ?? "";
  }

  /** @param {string} name */
  #all(name) {
    return /** @type {HTMLInputElement[]} */ ([
      ...this.element.querySelectorAll(`[name="${CSS.escape(name)}"]`),
    ]);
  }

  /** @param {string} name */
  #field(name) {
    return this.#all(name)[0];
  }

  /** Those that the user has ticked, and not the scenario. */
  get #ticked() {
    return this.#switches.boxes.filter((box) => box.checked && !box.disabled);
  }

  /** @returns {Question} */
  get standing() {
    const kind = this.#all("kind").find((radio) => radio.checked)?.value ?? "";
    const versus = (kind === "compare" && this.#field("versus")?.value) || null;
    const ticked = this.#ticked.map((box) => box.value);
    const base = kind === "compare" && !versus && ticked.length > 1 ? this.#base : new Set();
    return {
      kind,
      scenario: this.#scenario.value,
      versus,
      rules: ticked.filter((id) => !base.has(id)),
      base: ticked.filter((id) => base.has(id)),
      settings: settingsOf(this.element),
      players: this.#all("players").map((select) => select.value),
      games: Number(this.#field("games").value),
      seed: Number(this.#field("seed").value),
      temperaments: this.#field("temperaments").checked,
      changes: this.#all("changes").flatMap((box) => (box.checked ? [box.value] : [])),
    };
  }

  /**
   * As much of it as this scenario allows.
   * @param {Question} question
   */
  #fill(question) {
    for (const radio of this.#all("kind")) radio.checked = radio.value === question.kind;
    for (const box of this.#all("changes")) box.checked = question.changes.includes(box.value);
    const on = [...question.rules, ...question.base];
    for (const box of this.#switches.boxes.filter((box) => !box.disabled)) {
      box.checked = on.includes(box.value);
      if (box.checked) box.closest("details")?.setAttribute("open", "");
    }
    this.#base = new Set(question.base);
    const { versus, games, seed, temperaments } = question;
    for (const [name, value] of Object.entries({ ...question.settings, versus, games, seed, temperaments })) {
      put(this.#field(name), value ?? "");
    }
    for (const [n, select] of this.#all("players").entries()) put(select, question.players[n]);
    this.#switches.count();
  }

  /**
   * Bring in the parts of the form that belong to the chosen scenario.
   * @param {Question} [question] to fill them from; by default the form as it then stands
   */
  #open(question) {
    const open = async () => {
      const shown = find("[data-part=scenario]", HTMLElement).dataset.id ?? "";
      const id = question?.scenario ?? this.#scenario.value;
      const address = `/lab?scenario=${encodeURIComponent(id)}`;
      try {
        const parts = id === shown ? [] : await partsOf(address);
        const wanted = question ?? this.standing;
        for (const part of parts) find(`[data-part=${part.dataset.part}]`, HTMLElement).replaceWith(part);
        if (parts.length) this.#switches = new Switches(this.element, this.#notice);
        this.#notice.textContent = "";
        this.#fill(wanted);
        history.replaceState(null, "", address);
      } catch (error) {
        this.#scenario.value = shown;
        this.complain(/** @type {Error} */ (error));
      }
      this.#refresh();
    };
    this.#ready = this.#ready.then(open);
    return this.#ready;
  }

  #refresh() {
    const { kind, versus, players, games, temperaments } = this.standing;
    const ticked = this.#ticked;
    const tempered = kind === "compare" && players.includes("doctrine");
    const several = kind === "compare" && !versus && ticked.length > 1;
    showOnly(this.element, [kind, tempered && "temperaments", several && "several", ...this.#switches.on]);
    find("#rules-help", HTMLElement).textContent = rulesHelp(kind, Boolean(versus));
    find("#games-label", HTMLElement).textContent = kind === "compare" ? "How many each way" : "How many";
    find("#games-help", HTMLElement).textContent = gamesHelp(kind, games, tempered && temperaments);
    const listed = this.#all("measured").map(({ value, checked }) => [value, checked]);
    if (String(listed) !== String(ticked.map(({ value }) => [value, !this.#base.has(value)]))) {
      fill(
        find("#measured", HTMLElement),
        ticked.map((box) => this.#measure(box)),
      );
    }
  }

  /** @param {HTMLInputElement} box a switch's */
  #measure({ value, dataset }) {
    const onchange = () => this.#base.delete(value) || this.#base.add(value);
    const checked = !this.#base.has(value);
    const input = html("input", { type: "checkbox", name: "measured", value, checked, onchange });
    return html("label", { class: "option" }, input, dataset.title);
  }
}

/**
 * A choice that is not on offer is left alone.
 * @param {Element | undefined} field
 * @param {unknown} value
 */
function put(field, value) {
  if (field instanceof HTMLSelectElement) {
    if ([...field.options].some((option) => option.value === value)) field.value = String(value);
  } else if (field instanceof HTMLInputElement) {
    if (field.type === "checkbox") field.checked = value === true;
    else field.value = String(value);
  }
}

/**
 * From the page as the server writes it for a scenario.
 * @param {string} address
 */
async function partsOf(address) {
  const response = await fetch(address).catch(() => {
    throw new Error("Hexside is not answering; start it again if it has stopped");
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.querySelector(".refusal")?.textContent ?? response.statusText);
  return /** @type {HTMLElement[]} */ ([...page.querySelectorAll("[data-part]")]);
}
