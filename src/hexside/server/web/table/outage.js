import { capitalized, find } from "../common/dom.js";

/** @type {Node[] | undefined} the page's own words, for a server that says nothing */
let silence;

/**
 * Show or end the notice that the page is cut off for now.
 * @param {"offline" | "unplugged"} line its requests, or its WebSocket
 * @param {boolean} out
 * @param {string} reason the server's, if it refused
 */
export function showOutage(line, out, reason = "") {
  document.body.classList.toggle(line, out);
  if (!out) return;
  const notice = find("#offline", HTMLElement);
  silence ??= [...notice.childNodes];
  const refusal = `${capitalized(reason)}. This page tries again by itself.`;
  const shown = reason ? notice.textContent === refusal : notice.contains(silence[0]);
  if (!shown) notice.replaceChildren(...(reason ? [refusal] : silence)); // each change is read aloud
}
