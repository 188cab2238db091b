import { capitalized, fill, find, html } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { request } from "../common/request.js";

/**
 * @typedef {{ name: string, colour: string, units: string[] }} Force
 * @typedef {{ id: string, seed: number, title: string, summary: string, date: string, turns: number,
 *   counters: number, forces: Force[] }} Card
 */

const panel = find(".quick", HTMLElement);
const form = find("#recipe", HTMLFormElement);
const system = find("#recipe [name=system]", HTMLSelectElement);
const year = find("#recipe [name=year]", HTMLSelectElement);
const size = find("#recipe [name=size]", HTMLSelectElement);
const seed = find("#recipe [name=seed]", HTMLInputElement);
const map = find("#quick-map", HTMLImageElement);
const text = find("#quick-text", HTMLElement);
const links = find("#quick-links", HTMLElement);
const problem = find("#quick-problem", HTMLElement);
let latest = 0;

/**
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function chooseIfOffered(select, value) {
  if ([...select.options].some((option) => option.value === value)) select.value = value;
}

/** @param {string} wanted */
function offerYears(wanted) {
  const years = (system.selectedOptions[0].dataset.years ?? "").split(" ");
  fill(year, ...years.map((offered) => html("option", {}, offered)));
  chooseIfOffered(year, wanted);
}

/** @param {Force} force */
function roster({ name, colour, units }) {
  const groups = units.map((group) =>
    html("span", { class: "units" }, group.replaceAll(" × ", "\u00a0×\u00a0")),
  );
  const side = html("b", { class: "side", style: `--side: ${colour}` }, name);
  return html("p", { class: "force" }, side, " ", html("span", { class: "roster" }, groups));
}

/** @param {Card} card */
function show(card) {
  fill(
    text,
    html("p", { class: "eyebrow" }, `${card.date} · ${card.turns} turns · ${card.counters} counters`),
    html("h3", {}, card.title),
    html("p", {}, card.summary),
    card.forces.map(roster),
  );
  fill(
    links,
    html("a", { class: "go", href: `/scenarios/${card.id}` }, "Play this battle"),
    html("a", { href: `/editor/scenarios/${card.id}` }, "Open in the editor"),
    html("a", { href: `/editor/scenarios/${card.id}/export` }, "Export"),
  );
  map.alt = `The map of ${card.title}`;
}

/** @param {boolean} fresh whether to draw a new seed */
async function preview(fresh) {
  if (!fresh && !form.reportValidity()) return;
  const [asked, typed] = [++latest, seed.value];
  const recipe = new URLSearchParams({ system: system.value, year: year.value, size: size.value });
  if (!fresh && seed.value) recipe.set("seed", String(seed.valueAsNumber));
  panel.ariaBusy = "true";
  try {
    const card = await request(`/api/quick-battle?${recipe}`);
    if (asked !== latest) return;
    if (seed.value === typed) seed.value = card.seed; // unless another is being typed
    recipe.set("seed", card.seed);
    remember("quick-battle", Object.fromEntries(recipe));
    map.src = `/api/quick-battle/map.svg?${recipe}`;
    show(card);
    problem.textContent = "";
    await map.decode();
  } catch (error) {
    if (asked !== latest) return;
    problem.textContent = capitalized(/** @type {Error} */ (error).message);
    fill(text);
    fill(links);
  }
  map.hidden = Boolean(problem.textContent);
  if (asked === latest) panel.ariaBusy = "false";
}

system.addEventListener("change", () => offerYears(year.value));
form.addEventListener("change", () => preview(false));
form.addEventListener("submit", (event) => event.preventDefault());
find("#another", HTMLButtonElement).addEventListener("click", () => preview(true));

const last = recall("quick-battle") ?? {};
chooseIfOffered(system, last.system);
chooseIfOffered(size, last.size);
offerYears(last.year ?? year.value);
seed.value = last.seed ?? seed.value;
preview(false);
