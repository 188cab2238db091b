/**
 * @import { EventView, Snapshot } from "../common/shapes"
 * @import { Board } from "./board.js"
 */
import { fill, find, html } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { countersOf } from "./board.js";
import { dice } from "./words.js";

/** @type {Record<string, number>} how long each kind of event stays up at normal speed, in milliseconds */
const LENGTHS = { step: 240, attack: 1500, turn: 900, initiative: 1300, activation: 350 };
const OTHER_LENGTH = 750;

/** Acts out on the map what has happened between two snapshots. */
export class Playback {
  playing = false;
  #speed = find("#speed", HTMLSelectElement);
  #skipButton = find("#skip", HTMLButtonElement);
  #caption = find("#caption", HTMLElement);
  #skipping = false;
  #wake = () => {};

  /** @param {Board} board */
  constructor(board) {
    this.map = board.map;
    this.#speed.value = recall("speed") ?? "1";
    this.#speed.addEventListener("change", () => remember("speed", this.#speed.value));
    this.#skipButton.addEventListener("click", () => this.skip());
  }

  skip() {
    this.#skipping = true;
    this.#wake();
  }

  /**
   * @param {Snapshot} before
   * @param {Snapshot} after
   * @param {Record<string, string>} drafted where the player's orders already show his pieces
   * @param {(event: EventView) => void} tell called as each event comes up
   */
  async play(before, after, drafted, tell) {
    const { events } = after;
    const seen = uneventfulSteps(events, drafted);
    const places = { ...deployment(before, after), ...(seen ? drafted : {}) };
    const shown = { ...before, counters: { ...after.counters, ...before.counters } };
    /** @type {Map<string, EventView>} */
    const lastWord = new Map(events.flatMap((event) => piecesOf(event).map((id) => [id, event])));
    this.#skipping = false;
    this.#setPlaying(true);
    for (const event of events) {
      tell(event);
      if (seen?.has(event)) continue;
      const length = this.#skipping ? 0 : lengthOf(event) * Number(this.#speed.value);
      const where = (/** @type {string} */ id) => countersOf(shown, places).find((c) => c.id === id)?.hex;
      if (length) this.#stage(event, where);
      if (event.kind === "step") for (const id of piecesOf(event)) places[id] = event.data.to;
      if (length) {
        this.map.counters.show(countersOf(shown, places), [], length);
        await this.#wait(length);
      }
      // A counter's face is known only as it ends up, so it turns over after the last event about it.
      for (const id of piecesOf(event).filter((id) => lastWord.get(id) === event)) {
        shown.counters[id] = after.counters[id] ?? shown.counters[id];
        places[id] = after.view.pieces.find((piece) => piece.id === id)?.hex ?? null;
      }
    }
    this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.playing = playing;
    this.#skipButton.disabled = !playing;
    this.#caption.hidden = true;
    this.map.draw("effects");
  }

  /** @param {number} milliseconds */
  #wait(milliseconds) {
    return new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, milliseconds);
    });
  }

  /**
   * @param {EventView} event
   * @param {(piece: string) => string | undefined} where
   */
  #stage(event, where) {
    const { map } = this;
    const { marks } = map;
    const { hex, to, sources = [], states = {}, result = "" } = event.data;
    const attacked = event.kind === "attack" && hex;
    const struck = Object.keys(states).flatMap((id) => where(id) ?? []);
    map.reveal(attacked ? [...sources, hex] : to ? [to] : struck);
    map.draw(
      "effects",
      attacked && [
        ...sources.map((/** @type {string} */ source) => marks.shot(source, hex, "fired")),
        marks.burst(hex, "hit"),
        marks.label(hex, String(result), "result"),
      ],
      [...new Set(struck)].map((at) => {
        const words = Object.keys(states).flatMap((id) => (where(id) === at ? [states[id]] : []));
        return marks.label(at, [...new Set(words)].join(", "), "state", -0.9);
      }),
    );
    if (event.kind === "step") return;
    this.#caption.hidden = false;
    fill(this.#caption, event.rolls.map(dice), html("span", {}, event.text));
  }
}

/** @param {EventView} event */
function lengthOf({ kind, rolls, data }) {
  return LENGTHS[kind] ?? (rolls.length || data.states ? OTHER_LENGTH : 0);
}

/**
 * @param {EventView} event
 * @returns {string[]}
 */
function piecesOf({ data }) {
  return [...(data.pieces ?? []), ...Object.keys(data.states ?? {})];
}

/**
 * The player's own steps, which he has already seen as a draft; null if fire interrupted them.
 * @param {EventView[]} events
 * @param {Record<string, string>} drafted
 */
function uneventfulSteps(events, drafted) {
  const next = events.findIndex((event, n) => n > 0 && ["activation", "turn"].includes(event.kind));
  const own = events.slice(0, next < 0 ? events.length : next);
  const steps = own.filter((event) => event.kind === "step" && piecesOf(event).some((id) => id in drafted));
  if (steps.length && own.some((event) => event.kind === "attack")) return null;
  return new Set([...steps, ...own.filter((event) => steps.length && event.kind === "activation")]);
}

/**
 * Where the pieces that were set up since `before` began.
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @returns {Record<string, string | null>}
 */
function deployment(before, after) {
  const unplaced = before.view.pieces.filter((piece) => piece.where === "undeployed");
  return Object.fromEntries(
    unplaced.map(({ id }) => {
      const step = after.events.find((event) => event.kind === "step" && piecesOf(event).includes(id));
      return [id, step ? step.data.from : (after.view.pieces.find((piece) => piece.id === id)?.hex ?? null)];
    }),
  );
}
