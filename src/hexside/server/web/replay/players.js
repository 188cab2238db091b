// The choice of who plays a game that is taken up, from a replay or from a file.
import { html } from "../common/dom.js";

const MODES = {
  computer: "I, against the computer",
  friend: "I and a friend, by link",
  solo: "I, on both sides",
  shared: "Two people at one screen",
  watch: "Two computers",
};
const COMPUTERS = { novice: "Novice", doctrine: "Regular", search: "Veteran" };

/**
 * @param {string} label
 * @param {Record<string, string>} names by value
 * @param {string | null} first
 */
function choice(label, names, first) {
  const options = Object.entries(names).map(([value, text]) =>
    html("option", { value, selected: value === first }, text),
  );
  const select = html("select", { "aria-label": label }, options);
  return { select, row: html("label", { class: "standing-row" }, label, select) };
}

/**
 * @param {Record<string, string>} sides their names, by id
 * @param {string | null} own
 */
export function playerChoices(sides, own) {
  const mode = choice("Who plays", MODES, "computer");
  const side = choice("My side", sides, own);
  const computer = choice("The computer", COMPUTERS, "doctrine");
  mode.select.addEventListener("change", () => {
    side.row.hidden = !["computer", "friend"].includes(mode.select.value);
    computer.row.hidden = !["computer", "watch"].includes(mode.select.value);
  });
  return {
    rows: [mode.row, side.row, computer.row],
    chosen: () => ({ mode: mode.select.value, side: side.select.value, computer: computer.select.value }),
  };
}
