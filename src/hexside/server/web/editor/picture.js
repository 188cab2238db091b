// A picture of the user's own board: loading it, and lining it up with the hexes.
/**
 * @import { HexMap } from "../map/hex-map.js"
 * @import { Desk } from "./desk.js"
 * @import { Choices, Table } from "./shapes"
 */
import { fill, find, html } from "../common/dom.js";
import { ask, button, complain, segments } from "./parts.js";
import { entries, isTable } from "./values.js";

const PATH = ["map", "picture"];
const LONGEST_SIDE = 3200;
const MOST_CHARACTERS = 2_400_000; // so that it fits in an exported scenario, with room to spare
const USES = /** @type {Choices} */ (Object.entries({ trace: "Only trace over it", play: "Play on it" }));

/**
 * @param {File} file
 * @returns {Promise<string>} a JPEG within the limits, as a data URL
 */
async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} is not a picture that this browser can read; save it as JPEG or PNG`);
  });
  for (let scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height)); ; scale *= 0.8) {
    const [width, height] = [image.width, image.height].map((length) => Math.ceil(length * scale));
    const canvas = html("canvas", { width, height });
    const paper = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(paper, { fillStyle: "#fff", imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
    paper.drawImage(image, 0, 0, width, height);
    const data = canvas.toDataURL("image/jpeg", 0.85);
    if (data.length <= MOST_CHARACTERS) return data;
  }
}

/**
 * The user points out the centres of two hexes, or of three if the picture is askew.
 * @param {Desk} desk
 * @param {Table} picture
 */
async function align({ draft }, picture) {
  const { hexes, sheet } = /** @type {HexMap} */ (find("hex-map", HTMLElement)).geometry;
  const corner = (/** @type {number} */ east, /** @type {number} */ south) => {
    const reach = (/** @type {string} */ hex) =>
      1000 * east * sheet.centres[hex][0] + south * sheet.centres[hex][1];
    return hexes.reduce((best, hex) => (reach(hex) > reach(best) ? hex : best));
  };
  const corners = [corner(-1, -1), corner(1, 1), corner(-1, 1)];
  const image = html("img", { src: picture.data, alt: "Your board", draggable: "false" });
  const [pins, frame] = [
    html("div"),
    html("div", { class: "aligning", tabindex: 0, role: "group", "aria-label": "The picture" }),
  ];
  await image.decode();
  const size = [image.naturalWidth, image.naturalHeight];
  const points = corners.map((usual, n) => {
    const [name, at] = entries(picture.anchors)[n] ?? [usual, []];
    const ordinal = ["First", "Second", "Third"][n];
    const turn = html("input", { type: "radio", name: "anchor", checked: n === 0 });
    const hex = html("input", { type: "text", value: name, "aria-label": `${ordinal} hex's name` });
    const pixels = ["across", "down"].map((way, axis) =>
      html("input", {
        type: "number",
        step: "any",
        value: at[axis],
        required: n < 2,
        placeholder: way,
        "aria-label": `${ordinal} hex, pixels ${way}`,
      }),
    );
    const check = () =>
      hex.setCustomValidity(
        hexes.includes(hex.value.trim().toUpperCase())
          ? ""
          : `The map runs from ${corners[0]} to ${corners[1]}.`,
      );
    hex.addEventListener("input", check);
    const label = html("label", {}, turn, n < 2 ? ordinal : "Third, if askew");
    return { turn, hex, pixels, row: html("p", { class: "line" }, label, hex, pixels) };
  });
  const placed = () => points.filter(({ pixels }) => pixels.every(({ value }) => value));
  const showPins = () => {
    const marks = placed().map(({ hex, pixels }) => {
      const [left, top] = pixels.map(({ value }, axis) => (100 * Number(value)) / size[axis]);
      return html("span", { class: "pin", style: `left: ${left}%; top: ${top}%` }, html("b", {}, hex.value));
    });
    fill(pins, marks);
  };
  image.addEventListener("click", ({ clientX, clientY }) => {
    const [box, n] = [image.getBoundingClientRect(), points.findIndex(({ turn }) => turn.checked)];
    const shares = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    for (const [axis, share] of shares.entries())
      points[n].pixels[axis].value = String(Math.round(share * size[axis]));
    if (n === 0 && !points[1].pixels[0].value) points[1].turn.checked = true;
    showPins();
  });
  const rows = html(
    "div",
    { class: "anchors", oninput: showPins },
    points.map(({ row }) => row),
  );
  const magnify = button(
    "Magnify",
    () => {
      magnify.ariaPressed = String(frame.classList.toggle("magnified"));
    },
    { "aria-pressed": false },
  );
  fill(frame, html("div", {}, image, pins));
  showPins();
  const advice = html(
    "p",
    { class: "line" },
    html("span", {}, "Click the centres of two hexes that lie far apart, and give their names."),
    magnify,
  );
  const answer = await ask(
    "Line the picture up",
    [advice, rows, frame],
    { align: "Line it up", "": "Cancel" },
    "box",
  );
  const anchors = placed().map(({ hex, pixels }) => [
    hex.value.trim().toUpperCase(),
    pixels.map(({ value }) => Number(value)),
  ]);
  if (answer) draft.set([...PATH, "anchors"], Object.fromEntries(anchors));
}

/** @param {Desk} desk */
export function pictureRows(desk) {
  const { draft } = desk;
  const picture = draft.get(PATH);
  const input = html("input", { type: "file", accept: "image/*", hidden: true });
  const load = async () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    draft.set(PATH, { data: await shrunk(file), use: picture?.use ?? (picture ? "play" : "trace") });
    await align(desk, draft.get(PATH));
  };
  input.addEventListener("change", () => load().catch(complain));
  const choose = button(picture ? "Another…" : "Load a picture…", () => input.click());
  if (!isTable(picture)) {
    const advice =
      "A scan or a photograph from straight above. Set the map's size first, then trace over it or play on it.";
    return [html("p", { class: "hint" }, advice), html("p", { class: "line" }, choose, input)];
  }
  const use = picture.use ?? "play";
  const advice =
    use === "play"
      ? "The rules still read only the terrain that you paint."
      : "It stays out of games and exports.";
  return [
    segments("Use of the picture", USES, use, (to) => draft.set([...PATH, "use"], to)),
    html("p", { class: "hint" }, advice),
    html(
      "p",
      { class: "line" },
      button("Line it up…", () => align(desk, picture).catch(complain)),
      choose,
      input,
      button("Remove", () => draft.set(PATH, undefined)),
    ),
  ];
}
