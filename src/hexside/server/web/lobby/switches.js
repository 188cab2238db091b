/** @typedef {HTMLInputElement} Box */

/** The briefing's switches. They are kept to a set that can be played, and each change made for that is told. */
export class Switches {
  /**
   * @param {HTMLFormElement} form
   * @param {HTMLElement} notice
   */
  constructor(form, notice) {
    this.notice = notice;
    this.boxes = [...form.querySelectorAll("input")].filter((input) => input.name === "rules");
    this.articles = [...form.querySelectorAll(".article")].map((article) => ({
      preset: /** @type {Box | null} */ (article.querySelector(".preset")),
      tally: /** @type {HTMLOutputElement} */ (article.querySelector("output")),
      boxes: this.boxes.filter((box) => article.contains(box)),
    }));
    for (const box of this.boxes) box.addEventListener("change", () => this.#choose([box], box.checked));
    for (const { preset, boxes } of this.articles) {
      const free = boxes.filter((box) => !box.disabled);
      preset?.addEventListener("change", () => this.#choose(free, preset.checked));
    }
    this.count();
  }

  /** The ids of those that are on, the scenario's own among them. */
  get on() {
    return this.boxes.filter((box) => box.checked).map((box) => box.value);
  }

  /** Show how much of each article is on. */
  count() {
    for (const { preset, tally, boxes } of this.articles) {
      const on = boxes.filter((box) => box.checked).length;
      tally.value = `${on} of ${boxes.length} on`;
      if (!preset) continue;
      preset.disabled = boxes.every((box) => box.disabled);
      preset.checked = on > 0 && boxes.every((box) => box.checked || box.disabled);
      preset.indeterminate = on > 0 && !preset.checked;
    }
  }

  /**
   * @param {Box[]} chosen
   * @param {boolean} on
   */
  #choose(chosen, on) {
    for (const box of chosen) box.checked = on;
    this.notice.textContent = chosen.flatMap((box) => this.#follow(box)).join(" ");
    this.count();
  }

  /**
   * Tick or clear whatever a box's new state entails.
   * @param {Box} box
   * @returns {string[]} a sentence for each
   */
  #follow(box) {
    const name = `“${box.dataset.title}”`;
    return this.boxes.flatMap((other) => {
      const clash = lists(box, "excludes", other) || lists(other, "excludes", box);
      let why = "";
      if (!other.checked) why = box.checked && lists(box, "needs", other) ? `on: ${name} needs it` : "";
      else if (box.checked) why = clash ? `off: it cannot be combined with ${name}` : "";
      else if (lists(other, "needs", box)) why = `off: it needs ${name}`;
      if (!why || other.disabled) return [];
      other.checked = !other.checked;
      return [`“${other.dataset.title}” is now ${why}.`, ...this.#follow(other)];
    });
  }
}

/**
 * @param {Box} box
 * @param {"needs" | "excludes"} relation
 * @param {Box} other
 */
function lists(box, relation, other) {
  return box.dataset[relation]?.split(" ").includes(other.value);
}
