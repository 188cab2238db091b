// Starting from a board, and joining and turning several.
/**
 * @import { Desk } from "./desk.js"
 * @import { Board } from "./shapes"
 */
import { fill, html } from "../common/dom.js";
import { ask, button, complain, select, signButton } from "./parts.js";
import { regrid } from "./shape.js";
import { listed } from "./values.js";

/** @typedef {{ board: string, prefix: string, turned: boolean, row: number }} Laid */

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * @param {Laid[]} laid
 * @param {Board[]} boards
 * @param {number} place
 * @param {() => void} redraw
 */
function tile(laid, boards, place, redraw) {
  const each = laid[place];
  const { title, picture } = /** @type {Board} */ (boards.find(({ id }) => id === each.board));
  const change = (/** @type {() => unknown} */ work) => () => {
    work();
    redraw();
  };
  const prefix = html("input", {
    type: "text",
    value: each.prefix,
    maxlength: 3,
    "aria-label": `Letter of ${title}`,
  });
  prefix.addEventListener("input", () => Object.assign(each, { prefix: prefix.value.trim() }));
  const west = laid.findLastIndex((other, n) => n < place && other.row === each.row);
  const rows = Array.from(
    { length: laid.length },
    (_, n) => /** @type {[string, string]} */ ([`${n + 1}`, `Row ${n + 1}`]),
  );
  const move = (/** @type {string} */ row) => change(() => Object.assign(each, { row: Number(row) }))();
  const controls = [
    (laid.length > 1 || each.turned) && prefix,
    button(
      "Turn",
      change(() => Object.assign(each, { turned: !each.turned })),
      { "aria-pressed": each.turned },
    ),
    laid.length > 1 && select(rows, each.row, move, { "aria-label": `Row of ${title}` }),
    west >= 0 &&
      signButton(
        "←",
        `Move ${title} west`,
        change(() => laid.splice(west, 0, ...laid.splice(place, 1))),
      ),
    signButton(
      "×",
      `Take ${title} away`,
      change(() => laid.splice(place, 1)),
    ),
  ];
  const image = html("img", { src: picture, alt: title, class: each.turned ? "turned" : null });
  return html("li", {}, image, html("p", { class: "line" }, controls));
}

/** @param {Desk} desk */
async function lay(desk) {
  /** @type {{ boards: Board[], laid: Laid[] }} */
  const { boards, laid } = await desk.draft.ask("boards");
  const table = html("div", { class: "laid" });
  const redraw = () => {
    const focused = [...table.querySelectorAll("button, select")].indexOf(
      /** @type {Element} */ (document.activeElement),
    );
    const rows = [...new Set(laid.map(({ row }) => row))].sort((a, b) => a - b);
    const lists = rows.map((row) =>
      html(
        "ul",
        {},
        laid.flatMap((each, n) => (each.row === row ? tile(laid, boards, n, redraw) : [])),
      ),
    );
    fill(
      table,
      lists.length
        ? lists
        : html("p", { class: "hint" }, "Pick one board to start from it, or several to join them."),
    );
    /** @type {HTMLElement | undefined} */ (table.querySelectorAll("button, select")[focused])?.focus();
  };
  const shelf = boards.map(({ id, title, size, picture }) => {
    const add = () => {
      const prefix = LETTERS.find((letter) => !laid.some((each) => each.prefix === letter)) ?? "";
      laid.push({ board: id, prefix, turned: false, row: laid.at(-1)?.row ?? 1 });
      redraw();
    };
    const image = html("img", { src: picture, alt: "", loading: "lazy" });
    return html(
      "li",
      {},
      html("button", { type: "button", onclick: add }, image, title, html("small", {}, size)),
    );
  });
  redraw();
  const misfit = html("p", { class: "refusal", role: "alert" });
  const contents = [table, misfit, html("ul", { class: "boards" }, shelf)];
  while ((await ask("Boards", contents, { lay: "Lay them out", "": "Cancel" }, "box")) && laid.length) {
    fill(misfit);
    await regrid(desk, "lay", { laid }, (error) => fill(misfit, error.message));
    if (!misfit.textContent) return;
  }
}

/** @param {Desk} desk */
export function boardRows(desk) {
  const joined = listed(desk.draft.document.map.boards).length > 0;
  const advice = joined
    ? "You paint on top of the boards. To rub out their own roads, rivers and names, merge them first."
    : "Start from one of our maps or of your own, or join and turn several.";
  const choose = button(joined ? "Rearrange the boards…" : "Choose boards…", () => lay(desk).catch(complain));
  const merge = joined && button("Merge them", () => regrid(desk, "merge", {}));
  return [html("p", { class: "hint" }, advice), html("p", { class: "line" }, choose, merge)];
}
