/**
 * @import { EventView, Snapshot } from "../common/shapes"
 * @import { Board } from "./board.js"
 */
import { fill, find, html } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { countersOf } from "./board.js";
import { deployment, piecesOf, unseen } from "./places.js";
import { dice } from "./words.js";

/** @type {Record<string, number>} how long each kind of event stays up at normal speed, in milliseconds */
const LENGTHS = {
  step: 240,
  attack: 1500,
  turn: 900,
  initiative: 1300,
  activation: 350,
  segment: 600,
};
const OTHER_LENGTH = 750;

/** The kinds of event with which a side begins to act. */
export const OPENINGS = ["activation", "segment"];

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
    this.board = board;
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
    const surprises = unseen(before, after);
    const pieces = [
      ...before.view.pieces.filter(({ id }) => !surprises.has(id)),
      ...after.view.pieces.filter(({ id }) => surprises.has(id)).map((piece) => ({ ...piece, hex: null })),
    ];
    const shown = { ...before, view: { ...before.view, pieces }, counters: { ...before.counters } };
    for (const id of surprises.keys()) shown.counters[id] = after.counters[id];
    const lastInHex = new Map(events.map((event) => [event.data.hex ?? event.data.to, event]));
    /** @type {Map<string, EventView>} */
    const lastWord = new Map(events.flatMap((event) => piecesOf(event).map((id) => [id, event])));
    this.#skipping = false;
    this.#setPlaying(true);
    this.board.showTies({ ...before.view, ties: [] });
    for (const event of events) {
      tell(event);
      for (const id of piecesOf(event).filter((id) => surprises.has(id) && !(id in places))) {
        places[id] = surprises.get(id) ?? null;
        this.map.counters.show(countersOf(shown, places), [], 0);
      }
      const scene = event.data.hex ?? event.data.to;
      if (lastInHex.get(scene) === event && shown.markers[scene] !== after.markers[scene]) {
        shown.markers = withHexOf(after.markers, scene, shown.markers);
        this.board.showMarkers(shown.markers);
      }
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
    const { data } = event;
    const [hex, to] = [data.hex, data.to].map((name) => (name in map.geometry.sheet.centres ? name : null));
    const [sources, states, result] = [data.sources ?? [], data.states ?? {}, data.result ?? ""];
    const attacked = ["attack", "barrage"].includes(event.kind) && hex;
    const struck = Object.keys(states).flatMap((id) => where(id) ?? []);
    map.reveal(attacked ? [...sources, hex] : to || hex ? [to ?? hex] : struck);
    map.draw(
      "effects",
      attacked && [
        ...sources.map((/** @type {string} */ source) => marks.shot(source, hex, "fired")),
        marks.burst(hex, "hit"),
        marks.label(hex, String(result), "result"),
      ],
      !attacked && hex && marks.ring(hex, "noted"),
      hex && data.falls && marks.shot(hex, data.falls, "fired", 0.1),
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

/**
 * The markers as they stand, but with one hex as it ends up.
 * @param {Record<string, string>} final
 * @param {string} hex
 * @param {Record<string, string>} standing
 */
function withHexOf(final, hex, standing) {
  const others = Object.entries(standing).filter(([at]) => at !== hex);
  return Object.fromEntries(hex in final ? [...others, [hex, final[hex]]] : others);
}

/** @param {EventView} event */
function lengthOf({ kind, rolls, data }) {
  return LENGTHS[kind] ?? (rolls.length || data.states || data.hex ? OTHER_LENGTH : 0);
}

/**
 * The player's own steps, which he has already seen as a draft; null if fire interrupted them.
 * @param {EventView[]} events
 * @param {Record<string, string>} drafted
 */
function uneventfulSteps(events, drafted) {
  const next = events.findIndex((event, n) => n > 0 && [...OPENINGS, "turn"].includes(event.kind));
  const own = events.slice(0, next < 0 ? events.length : next);
  const steps = own.filter((event) => event.kind === "step" && piecesOf(event).some((id) => id in drafted));
  if (steps.length && own.some((event) => event.kind === "attack")) return null;
  return new Set([...steps, ...own.filter((event) => steps.length && event.kind === "activation")]);
}
