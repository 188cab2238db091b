/** @import { EventView, Phase, View } from "../common/shapes" */
import { fill, html } from "../common/dom.js";

/** The phases of the side that is acting, in a game that has them. */
export class PhaseStrip extends HTMLElement {
  /** @type {Phase[]} */
  #phases = [];

  /**
   * Keep up with an event that is being acted out. Within a segment the strip only goes forward.
   * @param {EventView} event
   * @param {View} view
   * @param {boolean} opening the event begins a segment
   */
  follow({ kind, data }, { cues = [] }, opening) {
    const shown = opening ? [] : this.#phases;
    const now = cues.findIndex(({ name }) => name === shown.find(({ current }) => current)?.name);
    const next = cues.find(
      ({ kinds, attack, movers }, n) =>
        n > now &&
        (kinds.includes(kind) ||
          (kind === "attack" && data.type === attack) ||
          (kind === "step" && movers.includes(data.pieces?.[0]))),
    );
    if (!next && !opening) return;
    const listed = cues.filter((cue) => cue.usual || cue === next || shown.some((p) => p.name === cue.name));
    this.show(listed.map(({ name }) => ({ name, current: name === next?.name })));
  }

  /** @param {Phase[]} phases */
  show(phases) {
    this.#phases = phases;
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
