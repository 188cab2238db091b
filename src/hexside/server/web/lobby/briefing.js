import { capitalized, find } from "../common/dom.js";
import { request } from "../common/request.js";
import { Switches } from "./switches.js";

const form = find("#new-game", HTMLFormElement);
const start = find("#start", HTMLButtonElement);
const switches = new Switches(form, find("#entailed", HTMLElement));

/** Show only the fields that matter; a disabled field is left out of the form's data. */
function reveal() {
  const chosen = new FormData(form);
  const ticked = [chosen.get("mode"), ...switches.on];
  for (const fieldset of form.querySelectorAll("fieldset")) {
    const wanted = fieldset.dataset.when?.split(" ").some((value) => ticked.includes(value)) ?? true;
    fieldset.hidden = fieldset.disabled = !wanted;
  }
}

function newGame() {
  const chosen = new FormData(form);
  const text = (/** @type {string} */ name) => chosen.get(name) ?? undefined;
  const settings = [...form.querySelectorAll(".parameters:enabled [name]")].map((element) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (element);
    return [name, type === "checkbox" ? checked : value];
  });
  return {
    scenario: text("scenario"),
    mode: text("mode"),
    side: text("side"),
    computer: text("computer"),
    rules: switches.on,
    settings: Object.fromEntries(settings),
    seed: text("seed") ? Number(text("seed")) : null,
  };
}

form.addEventListener("change", reveal);
// The browser cannot point at a wrong number that is folded away.
form.addEventListener(
  "invalid",
  (event) => /** @type {Element} */ (event.target).closest("details")?.setAttribute("open", ""),
  true,
);
addEventListener("pageshow", () => {
  start.disabled = false;
  switches.count();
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
