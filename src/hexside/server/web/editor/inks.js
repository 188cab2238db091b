// What each ink of the palette does to a map.
/**
 * @import { Desk } from "./desk.js"
 * @import { Ink, Table } from "./shapes"
 * @import { Tool } from "./strokes.js"
 */
import { entries, listed, withValue } from "./values.js";

/** What a hex is unless the map says otherwise. On joined boards it must be said, to cover a board's own. */
const BLANK = ["clear", "0"];

const ADVICE = {
  area: "Drag over the map.",
  path: "Drag from hex to hex, or click each bend.",
  sides: "Click hexsides, or drag along them.",
};

/**
 * @param {Table} map
 * @param {string} key
 * @param {Table | unknown[]} value
 */
function withUnlessEmpty(map, key, value) {
  return withValue(map, [key], Object.keys(value).length ? value : undefined);
}

/**
 * Hexes or sides leave every kind that they were of, and become of this one, if any.
 * @param {Table} map
 * @param {string} key
 * @param {string} kind
 * @param {string[]} items
 */
function sorted(map, key, kind, items) {
  const plain = (/** @type {unknown} */ item) => String(item).split("/").sort().join("/");
  const painted = new Set(items.map(plain));
  const kinds = entries({ [kind]: [], ...map[key] }).map(([name, held]) => {
    if (name !== kind) return [name, listed(held).filter((item) => !painted.has(plain(item)))];
    const old = new Set(listed(held).map(plain));
    return [name, kind ? [...listed(held), ...items.filter((item) => !old.has(plain(item)))] : []];
  });
  return withUnlessEmpty(map, key, { ...Object.fromEntries(kinds.filter(([, held]) => held.length)) });
}

/**
 * A stroke from or to the end of a road or river like it carries that on.
 * @param {Table} map
 * @param {string} key
 * @param {string | undefined} size
 * @param {string[]} path
 */
function withLine(map, key, size, path) {
  const lines = listed(map[key]);
  for (const [place, old] of lines.entries()) {
    const hexes = listed(old?.path);
    for (const stroke of old?.size === size ? [path, path.toReversed()] : []) {
      const onward = hexes.at(-1) === stroke[0] && [...hexes, ...stroke.slice(1)];
      const joined = onward || (hexes[0] === stroke.at(-1) && [...stroke, ...hexes.slice(1)]);
      if (joined && new Set(joined).size === joined.length)
        return withValue(map, [key, place, "path"], joined);
    }
  }
  return withValue(map, [key, lines.length], size ? { size, path } : { path });
}

/**
 * @param {Table} map
 * @param {string} key
 * @param {string[]} hexes
 */
function withoutLines(map, key, hexes) {
  const left = listed(map[key]).flatMap((line) => {
    if (!listed(line?.path).some((hex) => hexes.includes(hex))) return [line];
    /** @type {string[][]} */
    const stretches = [[]];
    for (const hex of line.path) {
      if (hexes.includes(hex)) stretches.push([]);
      else stretches.at(-1)?.push(hex);
    }
    return stretches.flatMap((path) => (path.length > 1 ? { ...line, path } : []));
  });
  return withUnlessEmpty(map, key, left);
}

/**
 * An ink without an id is a rubber.
 * @param {Desk} desk
 * @param {Ink} ink
 * @returns {Tool}
 */
export function inkTool({ draft }, { key, id, name }) {
  const lined = key === "roads" || key === "rivers";
  const draws = key === "hexsides" ? "sides" : lined && id ? "path" : "area";
  /** @type {(map: Table, items: string[]) => Table} */
  const painted = (map, items) => {
    if (!lined) return sorted(map, key, BLANK.includes(id) && !map.boards ? "" : id, items);
    if (!id) return withoutLines(map, key, items);
    return withLine(map, key, key === "rivers" && id !== "minor" ? id : undefined, items);
  };
  return {
    id: `${key} ${id}`,
    name,
    advice: ADVICE[draws],
    draws,
    ink: !id ? "rubber" : key === "terrain" || BLANK.includes(id) || key === "hexsides" ? id : key,
    apply: (items) => draft.set(["map"], painted(draft.document.map, items)),
  };
}
