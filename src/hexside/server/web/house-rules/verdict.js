// What the server makes of the draft: its sentences on the card, and each problem beside its cause.
/** @import { Remark, Review } from "./shapes" */
import { capitalized, fill, find, html } from "../common/dom.js";

/**
 * @param {Remark} remark
 * @param {string} kind
 */
function show({ place, text }, kind) {
  const homes = [...document.querySelectorAll("[data-place]")];
  const placeOf = (/** @type {Element} */ home) => home.getAttribute("data-place") ?? "";
  const home =
    homes.find((each) => placeOf(each) === place) ??
    homes.find((each) => place.startsWith(`${placeOf(each)}.`));
  const key = place.split(".").at(-1) ?? "";
  const subject = { title: "The name", id: "The id", amount: "The amount" }[key] ?? "This";
  const words = /^(is|must|runs|can|cannot|has|says|means) /.test(text)
    ? `${subject} ${text}`
    : capitalized(text);
  (home ?? find("#problem", HTMLElement)).append(
    html("span", { class: kind }, `${words}${words.endsWith("?") ? "" : "."}`),
  );
  if (place === "id") find(".naming details", HTMLDetailsElement).open = true;
}

/**
 * @param {Review} review
 * @param {boolean} begun whether the writer has had the chance to name it
 */
export function showReview({ sentences, problems, warnings }, begun) {
  for (const home of document.querySelectorAll("[data-place], #problem")) fill(home);
  for (const problem of problems) if (begun || problem.place !== "title") show(problem, "problem");
  for (const warning of warnings) show(warning, "warning");
  const list = find("#sentences", HTMLElement);
  const lines = sentences.map((sentence) =>
    html("li", { class: sentence ? null : "unsaid" }, sentence || "This clause has a problem to mend."),
  );
  // A screen reader would say them all again.
  if (list.textContent !== lines.map((line) => line.textContent).join("")) fill(list, lines);
}
