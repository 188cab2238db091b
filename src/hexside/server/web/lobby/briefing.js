import { capitalized, find } from "../common/dom.js";
import { request } from "../common/request.js";

const form = find("#new-game", HTMLFormElement);
const start = find("#start", HTMLButtonElement);
const switches = [...form.querySelectorAll("input")].filter((input) => input.name === "rules");

/**
 * @param {HTMLInputElement} box
 * @param {"needs" | "excludes"} relation
 */
function related(box, relation) {
  return switches.filter((other) => box.dataset[relation]?.split(" ").includes(other.value));
}

/**
 * Tick or clear a switch, and with it whatever that entails.
 * @param {HTMLInputElement} box
 * @param {boolean} on
 */
function turn(box, on) {
  box.checked = on;
  for (const other of switches) {
    const clash = related(box, "excludes").includes(other) || related(other, "excludes").includes(box);
    if (on && !other.checked && related(box, "needs").includes(other)) turn(other, true);
    else if (other.checked && (on ? clash : related(other, "needs").includes(box))) turn(other, false);
  }
}

/** Show only the fields that matter; a disabled field is left out of the form's data. */
function reveal() {
  const chosen = new FormData(form);
  const ticked = [chosen.get("mode"), ...chosen.getAll("rules")];
  for (const fieldset of form.querySelectorAll("fieldset")) {
    const wanted = fieldset.dataset.when?.split(" ").some((value) => ticked.includes(value)) ?? true;
    fieldset.hidden = fieldset.disabled = !wanted;
  }
}

function newGame() {
  const chosen = new FormData(form);
  const text = (/** @type {string} */ name) => chosen.get(name) ?? undefined;
  const settings = [...chosen].filter(([name]) => name.includes("."));
  return {
    scenario: text("scenario"),
    mode: text("mode"),
    side: text("side"),
    computer: text("computer"),
    rules: chosen.getAll("rules"),
    settings: Object.fromEntries(settings),
    seed: text("seed") ? Number(text("seed")) : null,
  };
}

for (const box of switches) box.addEventListener("change", () => turn(box, box.checked));
form.addEventListener("change", reveal);
addEventListener("pageshow", () => {
  start.disabled = false;
  reveal();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  start.disabled = true;
  try {
    location.assign((await request("/api/games", newGame())).link);
  } catch (error) {
    find("#problem", HTMLElement).textContent = capitalized(/** @type {Error} */ (error).message);
    start.disabled = false;
  }
});
