// The lobby's form for a record or a viewing file.
/** @import { Upload } from "../common/shapes" */
import { fill, find, html } from "../common/dom.js";
import { request } from "../common/request.js";
import { playerChoices } from "./players.js";

const MOST_MEGABYTES = 50;
const SOLO = { mode: "solo" };

const field = find("#import-file", HTMLInputElement);
const status = find("#import-status", HTMLElement);
const problem = find("#import-problem", HTMLElement);
const players = find("#import-players", HTMLElement);

/**
 * The file goes as it is, for the server alone to read.
 * @param {File} file
 * @returns {Promise<Upload>}
 */
async function upload(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name}: is larger than the limit of ${MOST_MEGABYTES} MB`);
  const address = `/api/imports?name=${encodeURIComponent(file.name)}`;
  const response = await fetch(address, { method: "POST", body: file }).catch(() => {
    throw new Error(`${file.name}: could not be sent; is Hexside still running?`);
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.reason);
  return answer;
}

/**
 * @param {string} id
 * @param {object} chosen
 */
async function start(id, chosen) {
  location.assign((await request(`/api/imports/${id}/game`, chosen)).link);
}

/** @param {Error} error */
function complain(error) {
  fill(status);
  fill(problem, error.message);
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {File} file */
async function take(file) {
  fill(problem);
  fill(players);
  fill(status, `Reading ${file.name}…`);
  const { id, title, sides, finished, link, doubts } = await upload(file);
  if (link) return location.assign(link);
  if (finished && !doubts.length) return start(id, SOLO);
  const { rows, chosen } = finished ? { rows: [], chosen: () => SOLO } : playerChoices(sides, null);
  const button = html("button", { type: "button", class: "primary" }, finished ? "Open it" : "Play on");
  button.addEventListener("click", () => {
    button.disabled = true;
    start(id, chosen()).catch((error) => {
      button.disabled = false;
      complain(error);
    });
  });
  const checked = doubts.join(" ") || "It has been played again from its first action, with the same result.";
  fill(status, html("b", {}, title), `: ${finished ? "a finished" : "an unfinished"} game. ${checked}`);
  fill(players, rows, button);
  button.scrollIntoView({ block: "nearest" });
}

field.addEventListener("change", () => {
  const [file] = field.files ?? [];
  if (file) take(file).catch(complain);
  field.value = "";
});
