// The editor's first page: importing a scenario, and deleting one.
import { fill, find } from "../common/dom.js";
import { request } from "../common/request.js";

const MOST_MEGABYTES = 5;

const field = find("#import-file", HTMLInputElement);

/** @param {Error} error */
function complain(error) {
  const problem = find("#problem", HTMLElement);
  fill(problem, error.message);
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {File} file */
async function take(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`${file.name}: is larger than the limit of ${MOST_MEGABYTES} MB`);
  const { origin } = await request(`/api/editor/import?name=${encodeURIComponent(file.name)}`, file);
  location.assign(`/editor/scenarios/${encodeURIComponent(origin)}`);
}

field.addEventListener("change", () => {
  const [file] = field.files ?? [];
  if (file) take(file).catch(complain);
  field.value = "";
});

for (const button of document.querySelectorAll("button[data-scenario]")) {
  const [id, title] = ["data-scenario", "data-title"].map((name) => button.getAttribute(name) ?? "");
  button.addEventListener("click", () => {
    if (!confirm(`Delete “${title}”? Games that were started from it can still be played.`)) return;
    request(`/api/editor/scenarios/${encodeURIComponent(id)}`, undefined, "DELETE").then(
      () => location.reload(),
      complain,
    );
  });
}
