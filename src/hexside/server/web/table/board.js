/**
 * @import { EventView, PieceView, Preview, Setting, Snapshot, View } from "../common/shapes"
 * @import { Counter } from "../map/counters.js"
 * @import { Planner } from "./planner.js"
 */
import { HexMap } from "../map/hex-map.js";
import { Fellows } from "./fellows.js";
import { Fronts } from "./fronts.js";

const LAYERS = [
  "territory",
  "edges",
  "fellows",
  "markers",
  "reach",
  "offers",
  "radius",
  "arcs",
  "drafted-markers",
  "flags",
  "trails",
  "routes",
  "ties",
  "counters",
  "tie-heads",
  "sight",
  "targets",
  "signs",
  "aim",
  "line",
  "effects",
];

/**
 * @param {Snapshot} snapshot
 * @param {Record<string, string | null>} places that differ from the snapshot's
 * @returns {Counter[]}
 */
export function countersOf({ view, counters }, places = {}) {
  const height = (/** @type {PieceView} */ piece) => (piece.leader ? 2 : piece.carrier ? 0 : 1);
  const bottomUp = view.pieces.toReversed().sort((a, b) => height(a) - height(b));
  return bottomUp.flatMap(({ id, side, where, hex, leader, face }) => {
    const at = id in places ? places[id] : hex;
    const aloft = face.marks.includes("flying");
    return at && where !== "marker" ? [{ id, side, hex: at, art: counters[id], perched: leader, aloft }] : [];
  });
}

/** A game on the map: its counters and flags, and the orders that the player is weighing. */
export class Board {
  /** @type {Record<string, string> | null} */
  #markers = null;
  /** @type {{ ends: string[], parts: SVGElement[] }[]} */
  #ties = [];
  /** @type {{ hex: string, facing: number, selected: boolean }[]} */
  #guns = [];

  /** @param {Setting} setting */
  constructor(setting) {
    this.flags = setting.flags;
    this.map = new HexMap(setting.sheet, LAYERS);
    this.marks = this.map.marks;
    this.fronts = new Fronts(this.map);
    this.fellows = new Fellows(this.map);
    this.map.addEventListener("point", () => {
      this.#stressTies();
      this.#showArcs();
    });
  }

  /**
   * @param {Snapshot} snapshot
   * @param {Planner | null} planner
   */
  show(snapshot, planner) {
    const { map, marks } = this;
    const { control, notes, pending, night } = snapshot.view;
    map.classList.toggle("night", night);
    this.fronts.show(snapshot.view);
    this.showMarkers(snapshot.markers);
    this.showTies(snapshot.view);
    const { ready = [], selection = [], hexes = [] } = planner?.offers ?? {};
    const drafted = planner?.drafted;
    const settingUp = planner?.offers.setting_up;
    const counters = countersOf(snapshot, drafted?.places);
    for (const counter of counters) {
      if (selection.includes(counter.id)) counter.look = "selected";
      else if (settingUp) counter.look = "";
      else if (ready.includes(counter.id)) counter.look = "ready";
      else if (planner && pending?.pieces.includes(counter.id)) counter.look = "asked";
      else if (drafted?.places[counter.id]) counter.look = "planned";
    }
    const active = (/** @type {Counter} */ { id }) => Number(ready.includes(id) || selection.includes(id));
    counters.sort((a, b) => Number(a.perched) - Number(b.perched) || active(a) - active(b));
    const fanned = counters.filter(({ id }) => selection.includes(id)).map(({ hex }) => hex);
    map.counters.rimmed = snapshot.view.sides[1].id;
    map.counters.show(counters, fanned);
    this.fellows.show(snapshot.view.companies, counters, selection);
    this.#guns = snapshot.view.pieces.flatMap(({ id, hex, face: { facing } }) =>
      hex && facing !== undefined ? [{ hex, facing, selected: selection.includes(id) }] : [],
    );
    this.#showArcs();
    map.draw(
      "flags",
      Object.entries(control).map(([hex, side]) => marks.flag(hex, this.flags[side ?? ""])),
      Object.keys(notes).map((hex) => hex in map.geometry.sheet.centres && marks.ring(hex, "noted")),
    );
    const offered = (/** @type {string} */ kind) => hexes.filter((o) => o.kind === kind).map((o) => o.hex);
    const open = [...offered("move"), ...offered("place")];
    map.draw(
      "offers",
      marks.region(planner?.zones ?? [], "zone"),
      marks.region(open.length ? [...new Set([...open, ...fanned])] : [], "reachable"),
    );
    map.draw(
      "drafted-markers",
      Object.entries(planner?.offers.markers ?? {}).map(([hex, art]) => marks.marker(hex, art)),
    );
    map.draw(
      "routes",
      drafted?.paths.map((path) => marks.route(hexesOf(path), "drafted", 0.8)),
    );
    map.draw(
      "targets",
      offered("attack").map((hex) => marks.target(hex)),
      offered("move").map(
        (hex) => counters.some((counter) => counter.hex === hex) && marks.ring(hex, "joinable"),
      ),
      drafted && this.#dangers(drafted),
      planner?.via.map((hex, n) => marks.label(hex, String(n + 1), "waypoint")),
    );
  }

  /** @param {Record<string, string>} markers their art, by hex */
  showMarkers(markers) {
    if (markers === this.#markers) return;
    this.#markers = markers;
    const lying = Object.entries(markers).map(([hex, art]) => this.marks.marker(hex, art));
    this.map.draw("markers", lying);
    // The style sheet shows only the raised parts of these copies.
    const signed = lying.filter((marker) => marker.querySelector("[data-raised]"));
    this.map.draw(
      "signs",
      signed.map((marker) => /** @type {SVGElement} */ (marker.cloneNode(true))),
    );
  }

  #showArcs() {
    const guns = this.#guns.filter(({ hex, selected }) => selected || hex === this.map.pointed);
    this.map.draw(
      "arcs",
      guns.map(({ hex, facing }) => this.marks.arc(hex, facing)),
    );
  }

  /** @param {Pick<View, "ties" | "sides">} view */
  showTies({ ties, sides }) {
    this.#ties = ties
      .filter(({ source, target }) => source !== target)
      .map(({ source, target, side }) => {
        const parts = this.marks.tie(source, target);
        const colour = sides.find(({ id }) => id === side)?.colour ?? "";
        for (const part of parts) part.style.setProperty("--side", colour);
        return { ends: [source, target], parts };
      });
    for (const [n, layer] of ["ties", "tie-heads"].entries()) {
      this.map.draw(
        layer,
        this.#ties.map(({ parts }) => parts[n]),
      );
    }
    this.#stressTies();
  }

  #stressTies() {
    for (const { ends, parts } of this.#ties) {
      for (const part of parts) part.classList.toggle("stressed", ends.includes(this.map.pointed ?? ""));
    }
  }

  clearOrders() {
    this.fellows.show([], [], []);
    this.#guns = [];
    for (const layer of ["offers", "arcs", "drafted-markers", "routes", "targets", "aim"])
      this.map.draw(layer);
  }

  /**
   * Pencil in an order that has not been given yet.
   * @param {Preview | null} preview
   */
  sketch(preview) {
    const routes = preview?.paths.map((path) => this.marks.route(hexesOf(path), "sketched"));
    this.map.draw("aim", routes, preview && this.#dangers(preview));
  }

  /**
   * Leave a trace of what others have just done, for a player who skipped it or looked away.
   * @param {EventView[]} events
   */
  trace(events) {
    /** @type {Map<string, string[]>} */
    const walks = new Map();
    const shots = [];
    for (const { kind, data } of events) {
      if (kind === "step" && data.to) {
        const [piece] = data.pieces;
        walks.set(piece, [...(walks.get(piece) ?? (data.from ? [data.from] : [])), data.to]);
      } else if (kind === "attack" && data.hex) {
        for (const source of data.sources ?? []) shots.push(this.marks.shot(source, data.hex, "past"));
      }
    }
    const routes = [...walks.values()].map((hexes) => this.marks.route(hexes, "past", 0.8));
    this.map.draw("trails", routes, shots);
  }

  /** @param {Preview} preview */
  #dangers({ paths, shots }) {
    const exposed = new Set(paths.flatMap((path) => path.exposed));
    return [
      ...shots.map(([from, to]) => this.marks.shot(from, to, "aimed")),
      ...[...exposed].map((hex) => this.marks.warning(hex)),
    ];
  }
}

/** @param {Preview["paths"][number]} path */
function hexesOf({ start, hexes }) {
  return start ? [start, ...hexes] : hexes;
}
