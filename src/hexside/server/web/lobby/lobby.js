import { capitalized, find } from "../common/dom.js";
import { request } from "../common/request.js";

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", async () => {
    const { game, title, link } = button.dataset;
    if (link) prompt("Send this to your friend alone:", new URL(link, location.origin).href);
    if (!game || !confirm(`Delete this game of ${title}? It cannot be brought back.`)) return;
    try {
      await request(`/api/games/${encodeURIComponent(game)}`, undefined, "DELETE");
      location.reload();
    } catch (error) {
      find("#problem", HTMLElement).textContent = capitalized(/** @type {Error} */ (error).message);
    }
  });
}
