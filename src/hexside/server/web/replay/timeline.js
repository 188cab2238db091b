/** @import { Stops } from "./stops.js" */
import { fill, find, html } from "../common/dom.js";

/** The slider with its turn marks, and the buttons that step and play. */
export class Timeline {
  stop = 0;
  #slider = find("#stop", HTMLInputElement);
  #play = find("#play", HTMLButtonElement);
  #pace = find("#pace", HTMLSelectElement);
  #timer = 0;

  /**
   * @param {Stops} stops
   * @param {(stop: number) => void} show
   */
  constructor(stops, show) {
    this.stops = stops;
    this.show = show;
    this.#slider.max = String(stops.last);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    this.#play.addEventListener("click", () => this.toggle());
    find("#back", HTMLElement).addEventListener("click", () => this.goTo(this.stop - 1));
    find("#forth", HTMLElement).addEventListener("click", () => this.goTo(this.stop + 1));
    const starts = [...stops.turns.values(), stops.last];
    const marks = [...stops.turns].map(([turn, stop], n) => {
      const named = { "aria-label": `Turn ${turn}`, title: `Turn ${turn}` };
      const mark = html("button", { ...named, onclick: () => this.goTo(stop) }, String(turn));
      mark.style.flexGrow = String(starts[n + 1] - stop);
      return mark;
    });
    const setUp = html("span", {});
    setUp.style.flexGrow = String(starts[0]);
    fill(find("#turns", HTMLElement), setUp, marks);
  }

  /** @param {number} stop */
  goTo(stop) {
    this.pause();
    this.#arrive(stop);
  }

  /** @param {1 | -1} way */
  skipTurn(way) {
    const starts = [0, ...this.stops.turns.values(), this.stops.last];
    const next = way > 0 ? starts.find((n) => n > this.stop) : starts.findLast((n) => n < this.stop);
    this.goTo(next ?? this.stop);
  }

  toggle() {
    if (this.#timer) return this.pause();
    this.#play.textContent = "Pause";
    this.#playFrom(this.stop === this.stops.last ? 0 : this.stop + 1);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#play.textContent = "Play";
  }

  /** @param {number} stop */
  #playFrom(stop) {
    this.#arrive(stop);
    if (stop >= this.stops.last) this.pause();
    else this.#timer = setTimeout(() => this.#playFrom(stop + 1), Number(this.#pace.value));
  }

  /** @param {number} stop */
  #arrive(stop) {
    const { last } = this.stops;
    this.stop = Math.max(0, Math.min(last, stop));
    const { turn } = this.stops.position(this.stop).view;
    this.#slider.valueAsNumber = this.stop;
    this.#slider.ariaValueText = `${turn ? `Turn ${turn}` : "Set-up"}, stop ${this.stop + 1} of ${last + 1}`;
    this.show(this.stop);
  }
}
