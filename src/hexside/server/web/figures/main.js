// The Figures page: those in use, and what a sheet would change.
/** @import { Delivery, Standing } from "./shapes" */
import { fill, find, html } from "../common/dom.js";
import { request } from "../common/request.js";
import { counterSheet, differences } from "./comparing.js";

const MOST_MEGABYTES = 5;

const address = `/api/figures/${find("main", HTMLElement).dataset.system}`;
const field = find("#sheet", HTMLInputElement);
const tray = find("#tray", HTMLElement);
const status = find("#status", HTMLElement);
const problems = find("#problems", HTMLElement);
const delivery = find("#delivery", HTMLElement);
const standing = find("#standing", HTMLElement);
const reset = find("#reset", HTMLButtonElement);

/** Counts the sheets chosen, so that a slow answer to an earlier one is dropped. */
let chosen = 0;

/** @param {string[]} lines */
function list(lines) {
  const items = lines.map((line) => html("li", {}, line));
  return html("ul", {}, items);
}

/**
 * @param {string} heading
 * @param {string[]} lines
 */
function complain(heading, lines) {
  fill(status);
  fill(problems, html("h2", {}, heading), list(lines));
  problems.hidden = false;
}

/** @param {string} message */
function clear(message = "") {
  fill(status, message);
  problems.hidden = delivery.hidden = true;
  standing.hidden = false;
}

/** @param {Error} error */
function failed(error) {
  clear();
  complain("Nothing has been changed", error.message.split("\n"));
}

async function showStanding() {
  /** @type {Standing} */
  const now = await request(address);
  fill(find("#whose", HTMLElement), now.text || "Your own figures, which cannot be read.");
  for (const part of [reset, find("#ours", HTMLElement), find("[aria-current] small", HTMLElement)])
    part.hidden = !now.own;
  fill(
    find("#contents", HTMLElement),
    now.tables.length > 0 && [html("h3", {}, "What differs from Hexside's"), differences(now)],
    now.armies.length > 0 && [html("h3", {}, "All the counters"), ...counterSheet(now.armies, false)],
  );
  standing.hidden = false;
  if (now.problems.length) complain("Mend this file, or go back to Hexside's figures", now.problems);
}

/**
 * The file goes as it is, for the server alone to read.
 * @param {string} name
 * @param {ArrayBuffer} body
 * @param {boolean} keep
 * @returns {Promise<Delivery>}
 */
async function send(name, body, keep) {
  const query = new URLSearchParams({ name, keep: String(keep) });
  const response = await fetch(`${address}?${query}`, { method: "POST", body }).catch(() => {
    throw new Error(`${name}: could not be sent; is Hexside still running?`);
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.reason);
  return answer;
}

/** @param {File} file */
async function take(file) {
  const turn = ++chosen;
  clear(`Reading ${file.name}…`);
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name}: is larger than the limit of ${MOST_MEGABYTES} MB`);
  // Read once, so that what is kept is what was shown, though the file is saved again meanwhile.
  const body = await file.arrayBuffer();
  const found = await send(file.name, body, false);
  if (turn !== chosen) return;
  const keep = async () => {
    await send(file.name, body, true);
    await showStanding();
    clear(`New games now use the figures of ${file.name}. Games that have begun keep theirs.`);
  };
  const changes = found.tables.length > 0;
  const use = html("button", { type: "button", class: "primary" }, "Use these figures");
  use.addEventListener("click", () => {
    use.disabled = true;
    keep().catch(failed);
  });
  const leave = html("button", { type: "button", onclick: () => clear() }, changes ? "Cancel" : "Close");
  const title = changes ? `What ${file.name} would change` : `${file.name} has the figures that are in use`;
  const said = html("div", {}, html("h2", {}, title), html("small", {}, found.held.join(" ")));
  fill(
    delivery,
    html("header", {}, said, html("p", { class: "links" }, changes && use, leave)),
    found.warnings.length > 0 && html("div", { class: "warnings" }, list(found.warnings)),
    changes && differences(found),
  );
  fill(status);
  [standing.hidden, delivery.hidden] = [true, false];
  delivery.focus({ preventScroll: true });
}

async function goBack() {
  /** @type {{ kept: string[] }} */
  const { kept } = await request(address, undefined, "DELETE");
  await showStanding();
  clear(
    `New games use Hexside's figures again. ${kept.map((path) => `Yours are kept in ${path}`).join(" ")}`,
  );
}

field.addEventListener("change", () => {
  const [file] = field.files ?? [];
  if (file) take(file).catch(failed);
  field.value = "";
});
// Anywhere on the page, since a file that misses the tray would be opened in its place.
addEventListener("dragover", (event) => {
  event.preventDefault();
  tray.classList.add("ready");
});
addEventListener("dragleave", () => tray.classList.remove("ready"));
addEventListener("drop", (event) => {
  event.preventDefault();
  tray.classList.remove("ready");
  const [file] = event.dataTransfer?.files ?? [];
  if (file) take(file).catch(failed);
});
reset.addEventListener("click", () => goBack().catch(failed));
showStanding().catch(failed);
