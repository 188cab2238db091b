import { capitalized, fill, find, reducedMotion } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { request } from "../common/request.js";
import { QuestionForm } from "./form.js";
import { heading, result } from "./results.js";
import { countOf, helpOf } from "./words.js";

/**
 * @typedef {import("./shapes.js").Entry} Entry
 * @typedef {import("./shapes.js").State} State
 */

const BUSY_MS = 500;
const IDLE_MS = 5000; // another window may start a job

const problem = find("#problem", HTMLElement);
const mishap = find("#mishap", HTMLElement);
const panel = find("#going", HTMLElement);
const stop = find("#stop", HTMLButtonElement);
const results = find("#results", HTMLElement);
const form = new QuestionForm((error) => complain(problem, error));

/** @type {import("./results.js").Desk} */
const desk = {
  ask: (question) => ask(question, mishap),
  async edit(question) {
    problem.textContent = "";
    await form.show(question);
    visit(find("[name=kind]:checked", HTMLElement));
  },
  async forget(entry) {
    if (!confirm(`Delete this result for ${entry.title}, with its report?`)) return;
    if (await send(mishap, `/api/lab/results/${entry.id}`, undefined, "DELETE")) {
      visit(results.querySelector("summary") ?? find("#start", HTMLElement));
    }
  },
  titleOf: (kind) => form.titleOf(kind),
  mostGames: Number(find("[name=games]", HTMLInputElement).max),
};

/** @type {Map<string, HTMLDetailsElement>} by the entry as JSON, so that one that is unchanged keeps its focus */
let sheets = new Map();
let running = "";
let requests = 0;
let timer = 0;
let lost = false;
let asking = false;

/**
 * @param {HTMLElement} place
 * @param {unknown} error
 */
function complain(place, error) {
  place.textContent = capitalized(/** @type {Error} */ (error).message);
}

/** @param {HTMLElement} element */
function visit(element) {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "center", behavior: reducedMotion() ? "auto" : "smooth" });
}

/** @param {State} state */
function show({ going, entries }) {
  const watched = panel.contains(document.activeElement);
  const ended = entries.find(({ id }) => id === running && (!going || id !== entries[0].id));
  showResults(going ? entries.slice(1) : entries);
  if (going) {
    if (running !== entries[0].id) fill(find("#going header", HTMLElement), heading(entries[0], desk));
    showProgress(going);
  }
  running = going ? entries[0].id : "";
  panel.hidden = !going;
  find("#guide", HTMLElement).hidden = entries.length > 0;
  if (!ended) return;
  problem.textContent = mishap.textContent = "";
  find("#news", HTMLElement).textContent = ended.answer?.verdict[0] ?? "The games were broken off.";
  const sheet = sheets.get(JSON.stringify(ended));
  sheet?.setAttribute("open", "");
  if (watched) sheet?.querySelector("summary")?.focus();
}

/** @param {import("./shapes.js").Going} going */
function showProgress(going) {
  const bar = find("progress", HTMLProgressElement);
  find("#stage", HTMLElement).textContent = going.stopping && going.total ? "Stopping" : going.stage;
  find("#count", HTMLElement).textContent = countOf(going);
  find("#going-help", HTMLElement).textContent = helpOf(going);
  if (going.total) Object.assign(bar, { max: going.total, value: going.done });
  else bar.removeAttribute("value");
  if (going.stopping && document.activeElement === stop) panel.focus();
  stop.disabled = going.stopping;
}

/** @param {Entry[]} entries */
function showResults(entries) {
  const before = sheets;
  sheets = new Map();
  for (const entry of entries) {
    const key = JSON.stringify(entry);
    sheets.set(key, before.get(key) ?? result(entry, desk));
  }
  if (String([...before.keys()]) === String([...sheets.keys()])) return;
  for (const [key, sheet] of before) if (!sheets.has(key)) sheet.remove();
  for (const [n, sheet] of [...sheets.values()].entries()) {
    if (results.children[n] !== sheet) results.insertBefore(sheet, results.children[n] ?? null);
    if (n === 0 && before.size === 0) sheet.open = true;
  }
}

/**
 * Every route answers with the state. Only the answer to the latest request is shown.
 * @param {Parameters<typeof request>} call
 */
async function exchange(...call) {
  const number = ++requests;
  clearTimeout(timer);
  try {
    const state = await request(...call);
    if (number === requests) show(state);
  } finally {
    if (number === requests) timer = setTimeout(look, running ? BUSY_MS : IDLE_MS);
  }
}

async function look() {
  try {
    await exchange("/api/lab");
    if (lost) mishap.textContent = "";
    lost = false;
  } catch (error) {
    if (!lost) complain(mishap, error);
    lost = true;
  }
}

/**
 * @param {HTMLElement} place for a refusal
 * @param {Parameters<typeof request>} call
 */
async function send(place, ...call) {
  problem.textContent = mishap.textContent = "";
  try {
    await exchange(...call);
    return true;
  } catch (error) {
    complain(place, error);
    place.scrollIntoView({ block: "nearest" });
    return false;
  }
}

/**
 * @param {import("./shapes.js").Question} question
 * @param {HTMLElement} place for a refusal
 */
async function ask(question, place) {
  if (asking) return; // a double click is one question
  asking = true;
  const taken = await send(place, "/api/lab/questions", question);
  asking = false;
  if (!taken) return;
  for (const sheet of sheets.values()) sheet.open = false;
  visit(panel);
}

form.element.addEventListener("submit", async (event) => {
  event.preventDefault();
  ask(await form.question(), problem);
});
find("#start", HTMLButtonElement).disabled = false;
stop.addEventListener("click", () => send(mishap, "/api/lab/stop", {}));
addEventListener("pagehide", () => remember("lab", form.standing));

// The form is as it was left, unless a briefing has sent another scenario.
const left = recall("lab");
const sent = new URLSearchParams(location.search).get("scenario");
if (left && (sent ?? left.scenario) === left.scenario && form.offers(left.scenario)) form.show(left);
look();
