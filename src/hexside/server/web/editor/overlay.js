// What is pencilled over the map for the tab that is open: zones with their counters, objectives, places.
/**
 * @import { HexMap } from "../map/hex-map.js"
 * @import { Desk } from "./desk.js"
 * @import { Lattice } from "./lattice.js"
 * @import { Field, Path } from "./shapes"
 */
import { capitalized } from "../common/dom.js";
import { described, listed } from "./values.js";

const MOST_COUNTERS = 3;
const MOST_FLAGS = 30;
const APART = 4; // hexes between two zones' names, if there is room

/**
 * A few of a group's counters, to stand for it.
 * @param {Desk} desk
 * @param {Field} owner
 * @param {Path} path of the group
 */
function samples(desk, owner, path) {
  const lists = [...described(owner, desk.draft.get(path), path)].filter(
    ({ field }) => field.kind === "pieces",
  );
  const stock = lists.flatMap((list) =>
    listed(list.value).flatMap((entry) => desk.stockOf(entry, path) ?? []),
  );
  return [...new Set(stock.map(({ art }) => art))].slice(0, MOST_COUNTERS).reverse();
}

/**
 * @param {Desk} desk
 * @param {HexMap} map
 * @param {Lattice} lattice
 */
export function pencil(desk, map, lattice) {
  const { marks, geometry } = map;
  const active = desk.tool?.path?.join(".");
  const onMap = (/** @type {unknown} */ value) =>
    [value]
      .flat()
      .map(String)
      .filter((hex) => hex in geometry.sheet.centres);
  /** @type {[Element[], Element[], import("../map/counters.js").Counter[], string[]]} */
  const [regions, labels, counters, taken] = [[], [], [], []];
  for (const { field, path, value, owner } of described(desk.kit.form, desk.draft.document)) {
    if ((field.kind !== "hexes" && field.kind !== "hex") || path[0] === "map") continue;
    const [hexes, at, key] = [onMap(value), path.slice(0, -1), path.join(".")];
    const grouped = owner.fields.some(({ kind }) => kind === "pieces");
    const inTab = desk.fieldsAlong(path)[0].field.part === desk.tab;
    const ofShownSide = path[0] !== "sides" || path[1] === (desk.chosen.get("sides") ?? 0);
    const aim = path[0] === "objectives";
    if (!hexes.length || desk.tab === "Map" || !(grouped || aim || (inTab && ofShownSide))) continue;
    const region = marks.region(
      hexes,
      `tinted${key === active ? " active" : inTab && ofShownSide ? "" : " dim"}`,
    );
    const side = listed(desk.draft.document.sides).indexOf(desk.sideAt(path));
    region.style.setProperty("--tint", `var(--${aim ? "gold" : side ? "fire" : "blue"})`);
    regions.push(region);
    if (aim) {
      if (hexes.length <= MOST_FLAGS) labels.push(...hexes.map((hex) => marks.flag(hex, desk.kit.flag)));
      continue;
    }
    const room = (/** @type {string} */ hex) =>
      Math.min(APART, ...taken.map((at) => geometry.distance(at, hex)));
    const most = Math.max(...hexes.map(room));
    const hex = lattice.nearest(
      hexes.filter((each) => room(each) === most),
      lattice.middle(hexes),
    );
    taken.push(hex);
    const arts = grouped ? samples(desk, owner, at) : [];
    counters.push(...arts.map((art, n) => ({ id: `${key} ${n}`, side: "", hex, art })));
    const thing = owner.kind === "table" ? owner.label : capitalized(owner.one);
    const name = grouped ? desk.captionAt(at) : owner.key === "sides" ? field.label : thing;
    if (inTab) labels.push(marks.label(hex, name, "zone-name", arts.length ? 0.95 : 0));
  }
  if (desk.tab === "Map" && desk.tool?.path)
    regions.push(marks.region(onMap(desk.draft.get(desk.tool.path)), "noted"));
  map.draw("zones", regions);
  map.counters.show(counters, [], 0);
  map.draw("labels", labels);
}
