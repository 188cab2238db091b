/**
 * @import { Desk } from "./desk.js"
 * @import { Choices, Proof, Table } from "./shapes"
 */
import { capitalized, drawn, fill, find, html, svg } from "../common/dom.js";
import { HexMap } from "../map/hex-map.js";
import { latestOnly } from "./latest.js";
import { pencil } from "./overlay.js";
import { button, complain, segments } from "./parts.js";
import { Strokes } from "./strokes.js";
import { alike } from "./values.js";

const LAYERS = ["grid", "zones", "wet", "counters", "labels", "noted"];
const BRUSHES = /** @type {Choices} */ (
  Object.entries({ fine: "Brush", wide: "Wide", box: "Box", fill: "Fill" })
);

/** The map being worked on. The server prints it again after each change. */
export class Easel {
  brush = "fine";
  /** @type {Proof["ground"]} */
  ground = {};
  /** @type {Strokes | null} */
  strokes = null;
  /** @type {Table | null} */
  #printed = null;
  #pictures = html("div", { class: "tracing" });

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.print = latestOnly(() => this.#print(), complain);
    desk.draft.addEventListener("change", () => {
      if (desk.tool?.path && !desk.draft.get(desk.tool.path.slice(0, -1))) desk.take(null);
      this.map?.draw("noted");
      this.#pencil();
      if (desk.draft.document.map !== this.#printed) this.print();
    });
    desk.addEventListener("arrange", () => this.#pencil());
    desk.addEventListener("tool", () => {
      this.strokes?.drop();
      this.#pencil();
      this.#showTool();
    });
  }

  get map() {
    return this.strokes?.map;
  }

  /** @param {string[]} named hexes that a problem is about */
  pointOut(named) {
    const { map } = this;
    const hexes = named.filter((hex) => hex in this.ground);
    if (!map || !hexes.length) return;
    map.draw(
      "noted",
      hexes.map((hex) => map.marks.target(hex)),
    );
    map.reveal(hexes);
  }

  async #print() {
    const { desk } = this;
    const [wanted, before, dried] = [desk.draft.document.map, this.#printed, this.strokes?.wet.length ?? 0];
    /** @type {Proof} */
    const { sheet, ground, places, pictured } = await desk.draft.ask("proof");
    const regridded = !alike(sheet.centres, this.map?.geometry.sheet.centres);
    [this.#printed, this.ground] = [wanted, ground];
    if (regridded) this.#mount(new HexMap(sheet, LAYERS));
    else this.map?.reprint(sheet.svg);
    this.strokes?.wet.splice(0, dried);
    this.strokes?.show();
    this.#describe(this.map?.pointed ?? null);
    if (!alike(places, desk.places)) {
      desk.places = places;
      if (desk.tab !== "Map") desk.tell("arrange");
    }
    find("#fading", HTMLElement).hidden = !pictured;
    const { geometry } = /** @type {HexMap} */ (this.map);
    this.map?.draw("grid", pictured && svg("path", { class: "grid", d: geometry.area(geometry.hexes) }));
    if (!pictured) fill(this.#pictures);
    else if (regridded || wanted.picture !== before?.picture || wanted.boards !== before?.boards) {
      fill(this.#pictures, drawn(await desk.draft.ask("pictures")));
    }
  }

  /** @param {HexMap} map */
  #mount(map) {
    this.map?.remove();
    find("main", HTMLElement).prepend(map);
    map.ariaLabel = "Map. Arrow keys move the cursor, and Space paints its hex.";
    map.querySelector(".ground")?.after(this.#pictures);
    map.camera.covered = { left: 54, top: 52, bottom: 34 };
    map.camera.showAll();
    map.addEventListener("point", () => this.#describe(map.pointed));
    this.strokes = new Strokes(this.desk, map, this);
    this.#pencil();
  }

  #pencil() {
    if (this.strokes) pencil(this.desk, this.strokes.map, this.strokes.lattice);
  }

  /** @param {string | null} hex */
  #describe(hex) {
    const [terrain, level] = (hex && this.ground[hex]) || [];
    const height =
      level && this.desk.kit.inks.find(({ key, id }) => key === "levels" && id === String(level));
    const words = terrain && [hex, capitalized(terrain), height ? height.name : []].flat().join(" · ");
    fill(find("#pointed", HTMLElement), words);
  }

  #showTool() {
    const [{ tool }, bar] = [this.desk, find("#in-hand", HTMLElement)];
    const choose = (/** @type {string} */ brush) => {
      this.brush = brush;
      for (const [n, each] of bar.querySelectorAll(".segments button").entries()) {
        each.ariaPressed = String(BRUSHES[n][0] === brush);
      }
    };
    bar.hidden = !tool;
    find("main", HTMLElement).classList.toggle("painting", Boolean(tool));
    if (!tool) return;
    fill(
      bar,
      html("span", { role: "status" }, html("b", {}, tool.name), " ", tool.advice),
      tool.draws === "area" && segments("Shape of the brush", BRUSHES, this.brush, choose),
      button("Done", () => this.desk.take(null), { title: "Put it down, and drag the map about (Esc)" }),
    );
  }
}
