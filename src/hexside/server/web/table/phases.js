/** @import { Phase } from "../common/shapes" */
import { fill, html } from "../common/dom.js";

/** The phases of the side that is acting, in a game that has them. */
export class PhaseStrip extends HTMLElement {
  /** @type {string[]} */
  #names = [];

  /** @param {Phase[]} phases */
  show(phases) {
    this.#names = phases.map(({ name }) => name);
    this.hidden = !phases.length;
    this.mark(phases.find(({ current }) => current)?.name);
  }

  /** @param {string | undefined} current */
  mark(current) {
    const now = this.#names.indexOf(current ?? "");
    const steps = this.#names.map((name, n) =>
      html(
        "span",
        { role: "listitem", class: n < now ? "gone" : null, "aria-current": n === now ? "step" : null },
        name,
      ),
    );
    fill(this, steps);
  }
}

customElements.define("phase-strip", PhaseStrip);
