import { html } from "../common/dom.js";
import { when } from "./words.js";

/**
 * @typedef {import("./shapes.js").Entry} Entry
 * @typedef {import("./shapes.js").Question} Question
 * @typedef {object} Desk what a result's buttons do
 * @property {(question: Question) => void} ask
 * @property {(question: Question) => void} edit
 * @property {(entry: Entry) => void} forget
 * @property {(kind: string) => string} titleOf
 * @property {number} mostGames
 */

/** @type {Record<string, string>} */
const PAPERS = {
  "balanced.toml": "Changed scenario",
  "report.html": "Report, to post",
  "games.csv": "Spreadsheet of the games",
  "failed-games.zip": "Records of the failed games",
};

/**
 * @param {Entry} entry
 * @param {Desk} desk
 */
export function heading(entry, desk) {
  return html(
    "div",
    {},
    html("p", { class: "eyebrow" }, `${desk.titleOf(entry.question.kind)} · ${when(entry.asked)}`),
    html("h2", {}, entry.title),
    html("p", { class: "particulars" }, entry.particulars.join(" · ")),
  );
}

/**
 * One question with its answer, which folds away to its heading.
 * @param {Entry} entry
 * @param {Desk} desk
 */
export function result(entry, desk) {
  const { answer } = entry;
  const unfinished = answer ? !answer.complete && "Stopped early" : "Broken off";
  const brokenOff =
    "This ended before its answer. The finished games are kept, and Resume goes on from there.";
  return html(
    "details",
    { class: "sheet result" },
    html(
      "summary",
      {},
      heading(entry, desk),
      html(
        "div",
        { class: "gist" },
        answer && html("b", {}, answer.figure),
        unfinished && html("em", {}, unfinished),
      ),
    ),
    answer &&
      html("p", { class: "figure" }, html("b", {}, answer.figure), " ", html("span", {}, answer.meaning)),
    answer?.scale && scale(answer.scale),
    html(
      "div",
      { class: "prose" },
      (answer?.verdict ?? [brokenOff]).map((line) => html("p", {}, line)),
    ),
    entry.trouble && html("p", { class: "refusal" }, entry.trouble),
    Boolean(answer?.failures.length) &&
      html(
        "ul",
        { class: "failures", "aria-label": "Failed games" },
        (answer?.failures ?? []).map((line) => html("li", {}, line)),
      ),
    actions(entry, desk),
    downloads(entry),
  );
}

/** @param {import("./shapes.js").Scale} shown */
function scale({ caption, ticks, band, ends, readings }) {
  const span = (/** @type {number} */ low, /** @type {number} */ high) =>
    `left: ${100 * low}%; width: ${100 * (high - low)}%`;
  const spread = (/** @type {string} */ name, /** @type {string[]} */ labels) =>
    html(
      "div",
      { class: name, "aria-hidden": true },
      labels.map((label) => html("span", {}, label)),
    );
  return html(
    "figure",
    { class: "scale" },
    readings.map(({ label, text, value, low, high }) =>
      html(
        "div",
        { class: "reading" },
        html("p", {}, html("b", {}, label), " ", html("span", {}, text)),
        html(
          "div",
          { class: "track", "aria-hidden": true },
          html("i", { class: "band", style: span(...band) }),
          html("i", { class: "interval", style: span(low, high) }),
          html("i", { class: "value", style: `left: ${100 * value}%` }),
        ),
      ),
    ),
    spread("ticks", ticks),
    spread("ends", [`← ${ends[0]}`, `${ends[1]} →`]),
    html("figcaption", {}, caption),
  );
}

/**
 * @param {Entry} entry
 * @param {Desk} desk
 */
function actions(entry, desk) {
  const { question, answer } = entry;
  const twice = { ...question, games: 2 * question.games };
  const report = `/lab/results/${entry.id}/report.html`;
  return html(
    "div",
    { class: "actions" },
    !answer?.complete && html("button", { class: "primary", onclick: () => desk.ask(question) }, "Resume"),
    entry.papers.includes("report.html") &&
      html("a", { class: "button", href: report, target: "_blank" }, "Open the full report"),
    answer?.complete &&
      twice.games <= desk.mostGames &&
      html(
        "button",
        { onclick: () => desk.ask(twice) },
        `Go on to ${twice.games.toLocaleString("en")} games`,
      ),
    html("button", { onclick: () => desk.edit(question) }, "Change the question"),
    html("button", { class: "quiet", onclick: () => desk.forget(entry) }, "Delete"),
  );
}

/** @param {Entry} entry */
function downloads({ id, papers }) {
  const links = Object.entries(PAPERS)
    .filter(([name]) => papers.includes(name))
    .map(([name, label]) => html("a", { href: `/lab/results/${id}/${name}?download=true` }, label));
  return (
    links.length > 0 &&
    html("p", { class: "downloads" }, html("span", { class: "eyebrow" }, "Download"), links)
  );
}
