// The lobby's buttons that start a guided game.
import { capitalized, find } from "../common/dom.js";
import { Refused, request } from "../common/request.js";

for (const button of find(".first-games", HTMLElement).querySelectorAll("button")) {
  button.addEventListener("click", async (event) => {
    if (event.detail > 1) return;
    try {
      location.assign((await request(`/api/guides/${button.dataset.guide}`, {})).link);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      find("#problem", HTMLElement).textContent = capitalized(error.reason);
    }
  });
}
