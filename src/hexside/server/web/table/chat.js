/**
 * @import { News, PlayerView, TalkLine } from "../common/shapes"
 * @import { Seat } from "./seat.js"
 */
import { capitalized, fill, find, html } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { Refused } from "../common/request.js";
import { sideName } from "./words.js";

/** Who is at the table, and what they have said. */
export class Chat {
  /** @type {PlayerView[]} */
  players = [];
  #count = 0;
  #button = find("#open-chat", HTMLButtonElement);
  #panel = find("#chat", HTMLElement);
  #lines = find("#chat-lines", HTMLElement);
  #input = find("#chat input", HTMLInputElement);
  #problem = find("#chat .refusal", HTMLElement);

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
    this.#button.hidden = seat.side === null;
    this.#button.addEventListener("click", () => this.#toggle());
    this.#panel.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.#toggle();
    });
    find("#chat form", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say();
    });
  }

  /**
   * @param {News} news
   * @param {boolean} afresh
   */
  hear({ talk, players }, afresh) {
    this.players = players;
    fill(
      find("#chat-players", HTMLElement),
      players.map(({ side, name, present, joined }) =>
        html(
          "li",
          {},
          sideName(this.seat.sideOf(side)),
          ` ${name} `,
          html("small", {}, present ? "● here" : joined ? "○ away" : "○ has not come yet"),
        ),
      ),
    );
    if (afresh) this.#lines.replaceChildren();
    this.#count = (afresh ? 0 : this.#count) + talk.length;
    this.#lines.append(...talk.map((line) => this.#line(line)));
    // A refusal of what he asked must not wait behind a button.
    const answered = talk.some(({ spoken, side }) => !spoken && side !== this.seat.side);
    if (answered && !afresh) this.#panel.hidden = false;
    this.#showUnread(talk.length > 0);
  }

  /** @param {TalkLine} line */
  #line({ side, text, time, spoken }) {
    const when = new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const words = html(spoken ? "span" : "em", {}, text);
    return html("p", { title: when }, sideName(this.seat.sideOf(side)), " ", words);
  }

  #toggle() {
    this.#panel.hidden = !this.#panel.hidden;
    this.#showUnread(true);
    (this.#panel.hidden ? find("hex-map", HTMLElement) : this.#input).focus({ preventScroll: true });
  }

  /** @param {boolean} scroll */
  #showUnread(scroll) {
    const key = `read.${this.seat.token}`;
    if (!this.#panel.hidden) remember(key, this.#count);
    const unread = this.#panel.hidden ? this.#count - (recall(key) ?? 0) : 0;
    fill(this.#button, "Chat", unread > 0 && html("b", { class: "unread" }, String(unread)));
    this.#button.ariaExpanded = String(!this.#panel.hidden);
    if (scroll) this.#lines.scrollTo(0, this.#lines.scrollHeight);
  }

  async #say() {
    const text = this.#input.value.trim();
    this.#input.value = this.#problem.textContent = "";
    try {
      if (text) await this.seat.say(text);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#input.value ||= text;
      this.#problem.textContent = capitalized(error.reason);
    }
  }
}
