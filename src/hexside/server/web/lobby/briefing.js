import { capitalized, find } from "../common/dom.js";
import { request } from "../common/request.js";
import { settingsOf, showOnly, unfoldMistakes } from "./fields.js";
import { Switches } from "./switches.js";

const form = find("#new-game", HTMLFormElement);
const start = find("#start", HTMLButtonElement);
const switches = new Switches(form, find("#entailed", HTMLElement));

function reveal() {
  showOnly(form, [new FormData(form).get("mode"), ...switches.on]);
}

function newGame() {
  const chosen = new FormData(form);
  const text = (/** @type {string} */ name) => chosen.get(name) ?? undefined;
  return {
    scenario: text("scenario"),
    mode: text("mode"),
    side: text("side"),
    computer: text("computer"),
    rules: switches.on,
    settings: settingsOf(form),
    seed: text("seed") ? Number(text("seed")) : null,
    real_dice: chosen.has("real_dice"),
  };
}

form.addEventListener("change", reveal);
unfoldMistakes(form);
addEventListener("pageshow", () => {
  start.disabled = false;
  // Going back to the page restores the choice, but not the fold that it is in.
  form.querySelector(".practice:has(:checked)")?.setAttribute("open", "");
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
