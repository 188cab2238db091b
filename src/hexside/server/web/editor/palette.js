// The map's tab: its inks, the names of its places and rivers, and the way to its other sections.
/**
 * @import { Desk } from "./desk.js"
 * @import { Field, Ink } from "./shapes"
 */
import { html } from "../common/dom.js";
import { boardRows } from "./boards.js";
import { CONTROLS } from "./controls.js";
import { strayRows } from "./form.js";
import { hexesInWords, setTool } from "./hex-field.js";
import { inkTool } from "./inks.js";
import { button, fold, row, select, signButton, toolButton } from "./parts.js";
import { pictureRows } from "./picture.js";
import { shapeRows } from "./shape.js";
import { entries, firstFree, listed } from "./values.js";

const LEAST_LEVELS = 4;

/**
 * @param {Desk} desk
 * @param {string} label
 * @param {string[]} keys
 */
function inkRow(desk, label, keys) {
  const highest = Math.max(
    LEAST_LEVELS - 1,
    ...entries(desk.draft.document.map.levels).map(([n]) => Number(n) || 0),
  );
  const inks = desk.kit.inks.filter(
    ({ key, id }) => keys.includes(key) && (key !== "levels" || Number(id) <= highest + 1),
  );
  const pot = (/** @type {Ink} */ ink) => {
    const art = ink.art
      ? html("img", { src: `data:image/svg+xml,${encodeURIComponent(ink.art)}`, alt: "" })
      : html("i");
    return toolButton(desk, inkTool(desk, ink), {}, art, ink.name);
  };
  return (
    inks.length > 0 &&
    row({ label }, ["map", keys[0]], "wide headed", html("div", { class: "inks" }, inks.map(pot)))
  );
}

/** @param {Desk} desk */
function placeRows(desk) {
  const { draft } = desk;
  const held = () => entries(draft.document.map.places);
  const toolFor = (/** @type {string} */ name) =>
    setTool(desk, ["map", "places", name], name, (hexes) => draft.set(["map", "places", name], hexes));
  const rows = held().map(([given]) => {
    let name = given;
    const input = html("input", { type: "text", value: name, "aria-label": "Name of the place" });
    let paint = toolButton(desk, toolFor(name), { class: "paint" }, "Paint");
    input.addEventListener("input", () => {
      const [old, typed] = [name, input.value.trim()];
      if (!typed || held().some(([other]) => other === typed)) return;
      name = typed;
      const inHand = desk.tool?.path?.at(-1) === old;
      draft.type(
        ["map", "places"],
        Object.fromEntries(held().map(([key, at]) => [key === old ? name : key, at])),
      );
      if (inHand) desk.take(toolFor(name));
      const stale = paint;
      paint = toolButton(desk, toolFor(name), { class: "paint" }, "Paint");
      stale.replaceWith(paint);
    });
    const remove = () => {
      desk.take(null);
      draft.set(held().length > 1 ? ["map", "places", name] : ["map", "places"], undefined);
    };
    const parts = [
      input,
      paint,
      html(
        "output",
        {},
        desk.echo(() => hexesInWords(listed(draft.get(["map", "places", name])))),
      ),
      signButton("×", `Remove ${name}`, remove),
    ];
    return html("p", { class: "named", "data-path": `map.places.${given}` }, parts);
  });
  const add = () => {
    const name = firstFree(
      (n) => `Place ${n}`,
      held().map(([key]) => key),
    );
    draft.set(["map", "places", name], []);
    desk.take(toolFor(name));
    const input = document.querySelector(`[data-path="map.places.${name}"] input`);
    if (input instanceof HTMLInputElement) input.select();
  };
  return [...rows, html("p", { class: "line" }, button("Name a place", add))];
}

/** @param {Desk} desk */
function riverRows(desk) {
  const sizes = desk.kit.inks.flatMap(({ key, id, name }) => (key === "rivers" && id ? [[id, name]] : []));
  return listed(desk.draft.document.map.rivers).map((river, n) => {
    const [at, path] = [["map", "rivers", n], listed(river?.path)];
    const course = `${path[0]} to ${path.at(-1)}`;
    const input = html("input", {
      type: "text",
      value: river?.name,
      placeholder: course,
      "aria-label": `Name of the river from ${course}`,
    });
    input.addEventListener("input", () => desk.draft.type([...at, "name"], input.value || undefined));
    const resize = (/** @type {string} */ size) =>
      desk.draft.set([...at, "size"], size === "minor" ? undefined : size);
    const size = select(/** @type {[string, string][]} */ (sizes), river?.size ?? "minor", resize, {
      "aria-label": `Size of the river from ${course}`,
    });
    const remove = signButton("×", `Remove the river from ${course}`, () => desk.draft.set(at, undefined));
    return html("p", { class: "named", "data-path": at.join(".") }, input, size, remove);
  });
}

/** @param {Desk} desk */
export function mapRows(desk) {
  const form = /** @type {Field} */ (desk.kit.form.fields.find(({ key }) => key === "map"));
  const title = /** @type {Field} */ (form.fields.find(({ key }) => key === "title"));
  /** @type {(name: string, key: string, rows: (HTMLElement | false)[]) => HTMLElement} */
  const section = (name, key, rows) =>
    fold(desk, `map ${key}`, { class: "part", "data-path": `map.${key}` }, [name], rows);
  const titled = CONTROLS.text(desk, title, ["map", "title"], desk.draft.document.map.title);
  return [
    section("Size and hex names", "shape", [...shapeRows(desk, form), titled]),
    section("Boards", "boards", boardRows(desk)),
    section("A picture of your board", "picture", pictureRows(desk)),
    inkRow(desk, "Terrain", ["terrain"]),
    inkRow(desk, "Height", ["levels", "features"]),
    inkRow(desk, "Roads and rivers", ["roads", "rivers"]),
    inkRow(desk, "Hexsides", ["hexsides"]),
    row(
      { label: "Names" },
      ["map", "places"],
      "wide headed",
      html("div", { class: "rows" }, riverRows(desk), placeRows(desk)),
    ),
    ...strayRows(desk, form, ["map"]),
  ];
}
