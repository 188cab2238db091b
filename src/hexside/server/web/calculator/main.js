/** @import { RefusalView } from "../common/shapes" */
/** @import { Answer, Rolled } from "./shapes" */
import { capitalized, fill, find, html } from "../common/dom.js";
import { Refused, request } from "../common/request.js";
import { citeManualOf, refusalLine } from "../table/words.js";
import { diceOf } from "./dice.js";
import { AttackForm } from "./form.js";
import { gistOf, oddsOf } from "./odds.js";
import { Slate } from "./slate.js";

const PAUSE_MS = 250;

const OURS =
  "Our unit values and several of our charts are reconstructions, so check them against your counters and cards.";

const systems = find("#system", HTMLSelectElement);
const odds = find("#odds", HTMLElement);
const dice = find("#dice", HTMLElement);
const gist = find("#gist", HTMLAnchorElement);

/** @type {{ path: string, form: AttackForm } | null} */
let open = null;
/** @type {Array<Rolled | string>} the rolls and choices that the answer on show has taken in */
let given = [];
let latest = 0; // an answer to any earlier request is dropped
let pause = 0;

/** @param {string} text */
function sumUp(text) {
  fill(find("#gist-text", HTMLElement), text);
  gist.hidden = !text;
}

/** @param {RefusalView} refusal */
function refuse(refusal) {
  fill(odds, refusalLine(refusal));
  dice.hidden = true;
  sumUp(capitalized(refusal.reason));
}

/**
 * A roll has not got through. Those before it stand, and it can be given again.
 * @param {RefusalView} refusal
 */
function stumble(refusal) {
  dice.querySelector(".refusal")?.remove();
  dice.prepend(refusalLine(refusal));
  dice.inert = false;
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {(refusal: RefusalView) => void} failed
 */
async function fetchLatest(path, body, failed = refuse) {
  const number = ++latest;
  try {
    const answer = await request(path, body);
    return number === latest ? answer : null;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (number === latest) failed(error);
    return null;
  }
}

/**
 * @param {Array<Rolled | string>} steps
 * @param {boolean} rolling the player is at the dice, and the keyboard stays with them
 */
async function ask(steps, rolling) {
  const question = open?.form.slate.question();
  if (!open || !question) {
    latest++;
    const wanted = open?.form.slate.attack.firers.most === 0 ? "a target" : "an attacker and a target";
    fill(odds, html("p", { class: "empty" }, `Add ${wanted} to see the odds.`));
    dice.hidden = true;
    return sumUp("");
  }
  const rolls = steps.filter((step) => typeof step !== "string");
  const choices = steps.filter((step) => typeof step === "string");
  dice.inert = true; // a second tap must not count for a roll that has not been asked for
  /** @type {Answer | null} */
  const answer = await fetchLatest(open.path, { ...question, rolls, choices }, rolling ? stumble : refuse);
  if (!answer) return;
  given = steps;
  open.form.dress(answer);
  if (answer.refusal) return refuse(answer.refusal);
  if (!steps.length) {
    fill(odds, answer.forecasts.map(oddsOf));
    if (!answer.forecasts.length) fill(odds, html("p", { class: "empty" }, "No roll is needed."));
    sumUp(gistOf(answer.forecasts));
  }
  showDice(answer, open.form.slate.form.counter);
  if (rolling) find("#prompt", HTMLElement).focus();
}

/**
 * @param {Answer} answer
 * @param {number} size
 */
function showDice(answer, size) {
  const buttons = [
    html("button", { onclick: () => ask(given.slice(0, -1), true) }, "Take back"),
    html("button", { onclick: () => ask([], true) }, "Roll afresh"),
  ];
  fill(dice, ...diceOf(answer, size, (step) => ask([...given, step], true), given.length ? buttons : []));
  dice.hidden = dice.inert = false;
}

/** A run of taps makes one request, since a visitor is allowed only so many. */
function changed() {
  latest++;
  dice.inert = true;
  clearTimeout(pause);
  pause = setTimeout(() => ask([], false), PAUSE_MS);
}

async function openSystem() {
  clearTimeout(pause);
  const system = encodeURIComponent(systems.value);
  const path = `/api/calculator/${system}`;
  open = null;
  const described = await fetchLatest(path);
  if (!described) return;
  citeManualOf(systems.value);
  const { own, text } = described.whose;
  find("#whose", HTMLElement).textContent = own ? text : OURS;
  find("#charts", HTMLAnchorElement).href = `/charts/${system}`;
  history.replaceState(null, "", `?system=${system}`);
  open = { path, form: new AttackForm(new Slate(described), changed) };
  ask([], false);
}

// The line at the foot of a phone's screen gives way once the odds themselves are in view.
new IntersectionObserver(([{ isIntersecting }]) => gist.classList.toggle("away", isIntersecting), {
  rootMargin: "0px 0px -120px 0px",
}).observe(find("#sheet", HTMLElement));

const wanted = new URLSearchParams(location.search).get("system");
if ([...systems.options].some(({ value }) => value === wanted)) systems.value = String(wanted);
systems.addEventListener("change", openSystem);
find("#form", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
openSystem();
