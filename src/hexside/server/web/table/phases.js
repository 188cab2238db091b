/** @import { Phase } from "../common/shapes" */
import { fill, html } from "../common/dom.js";

/** The phases of the side that is acting, in a game that has them. */
export class PhaseStrip extends HTMLElement {
  /** @param {Phase[]} phases */
  show(phases) {
    this.hidden = !phases.length;
    const now = phases.findIndex(({ current }) => current);
    const steps = phases.map(({ name, current }, n) =>
      html(
        "span",
        { role: "listitem", class: n < now ? "gone" : null, "aria-current": current ? "step" : null },
        name,
      ),
    );
    fill(this, steps);
  }
}

customElements.define("phase-strip", PhaseStrip);
