/**
 * @import { EventView, Setting, Snapshot } from "../common/shapes"
 * @import { Seat } from "../table/seat.js"
 * @import { Stops } from "./stops.js"
 */
import { find } from "../common/dom.js";
import { Board } from "../table/board.js";
import { HexInspector } from "../table/inspector.js";
import { GameLog } from "../table/log.js";
import { GameSituation } from "../table/situation.js";

/** Shows one stop with the table's own map, situation and log, which read only a part of a seat. */
export class Screen {
  #log = find("game-log", GameLog);
  #situation = find("game-situation", GameSituation);
  #inspector = find("hex-inspector", HexInspector);
  #logged = { from: 0, to: 0 };

  /** @param {Stops} stops */
  constructor(stops) {
    const { sheet, flags } = stops.reel;
    this.stops = stops;
    this.setting = /** @type {Setting} */ ({ sheet, flags });
    this.snapshot = /** @type {Snapshot} */ (stops.position(0));
    this.board = new Board(this.setting);
    this.map = this.board.map;
    this.map.ariaLabel = "Map. Shift and the arrow keys pan it.";
    find("main", HTMLElement).prepend(this.map);
    this.map.addEventListener("point", () => this.#inspect());
    this.map.camera.showAll();
  }

  /** @param {number} stop */
  show(stop) {
    const { stops, board } = this;
    const { events } = stops.reel;
    const told = stops.told(stop);
    this.snapshot = /** @type {Snapshot} */ (stops.position(stop));
    const { view } = this.snapshot;
    board.show(this.snapshot, null);
    this.#situation.show(view);
    this.#write(stops.told(stop - 1), told);
    const latest = events.slice(stops.told(stop - 1), told).filter((event) => this.#isOnMap(event));
    board.trace(latest);
    const scene = latest.flatMap(hexesOf);
    if (scene.length) this.map.reveal(scene);
    this.#inspect();
  }

  /**
   * The log starts with the turn of the stop before, since a whole game's is slow to write at each step.
   * @param {number} before how many events that stop had
   * @param {number} to
   */
  #write(before, to) {
    const { events } = this.stops.reel;
    const { view } = this.snapshot;
    const from = Math.max(
      0,
      events.findLastIndex(({ kind }, n) => n < before && kind === "turn"),
    );
    if (from !== this.#logged.from || to < this.#logged.to) this.#log.show(events.slice(from, to), view);
    else for (const event of events.slice(this.#logged.to, to)) this.#log.add(event, view);
    this.#logged = { from, to };
  }

  /** @param {EventView} event */
  #isOnMap(event) {
    return hexesOf(event).every((hex) => Object.hasOwn(this.setting.sheet.centres, hex));
  }

  #inspect() {
    const { pointed } = this.map;
    const seat = /** @type {Seat} */ ({ snapshot: this.snapshot, setting: this.setting });
    this.#inspector.show(pointed, `Hex ${pointed}`, seat, null);
  }
}

/**
 * @param {EventView} event
 * @returns {string[]}
 */
function hexesOf({ data }) {
  return [data.from, data.to, data.hex, data.sources].flat().filter(Boolean);
}
