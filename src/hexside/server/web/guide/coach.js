/**
 * @import { Table } from "../table/table.js"
 * @import { Course, Lesson } from "./shapes"
 */
import { fill, find, html, svg } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { request } from "../common/request.js";
import { counterPicture, ruleLink } from "../table/words.js";
import { dueLesson } from "./moments.js";

/**
 * Put the coach's card above the map, if this seat has lessons.
 * @param {Table} table
 */
export async function callCoach(table) {
  const course = await request(`/api/seats/${encodeURIComponent(table.seat.token)}/guide`);
  if (!course) return;
  await new Promise((loaded) => {
    const sheet = { rel: "stylesheet", href: "/web/guide/coach.css", onload: loaded, onerror: loaded };
    document.head.append(html("link", sheet));
  });
  const coach = new Coach(table, course);
  document.addEventListener("table-shown", () => coach.show());
  document.addEventListener("table-shown", () => table.board.map.camera.showAll(), { once: true });
}

/** The card, and the rings and outlines by which it points. */
class Coach {
  /** @type {Lesson | undefined} */
  #lesson;
  /** The seat's submission that the card was last shown for. */
  #number = 0;
  #words = html("div", { class: "words", "aria-live": "polite" });
  #back = html("button", { type: "button", onclick: () => this.#turnBack() }, "Back");
  #onward = html("button", { type: "button", onclick: () => this.#turnOn() });
  #fold = html("button", { type: "button", onclick: () => this.#toggle() });
  #card = html("section", { id: "coach", "aria-label": "Coach" });
  #rings = svg("g", { class: "coached" });

  /**
   * @param {Table} table
   * @param {Course} course
   */
  constructor(table, course) {
    this.table = table;
    this.course = course;
    this.key = `coach.${table.seat.token}`;
    /** @type {{ read: string[], folded: boolean }} */
    this.kept = recall(this.key) ?? { read: [], folded: false };
    const { id, title } = course.next;
    this.sequel = html("a", { href: `/scenarios/${encodeURIComponent(id)}`, hidden: true }, `Next: ${title}`);
    const buttons = html("div", { class: "turning" }, this.sequel, this.#onward, this.#back, this.#fold);
    fill(this.#card, this.#words, buttons);
    this.#card.classList.toggle("folded", this.kept.folded);
    find("main", HTMLElement).before(this.#card);
    find("hex-map .overlay", SVGElement).append(this.#rings);
  }

  show() {
    const { table, kept } = this;
    const { snapshot, view } = table.seat;
    // A player who gives an order instead of pressing Next has done with the note.
    if (this.#lesson?.kind === "note" && snapshot.number !== this.#number) kept.read.push(this.#lesson.id);
    this.#number = snapshot.number;
    remember(this.key, kept);
    const lesson = dueLesson(this.course.lessons, kept.read, table);
    if (lesson && lesson !== this.#lesson) this.#write(lesson);
    this.#lesson = lesson;

    const focused = this.#card.querySelector("button:focus");
    this.#card.classList.toggle("folded", kept.folded);
    this.#fold.textContent = kept.folded ? "Show the coach" : "Fold away";
    this.#fold.ariaExpanded = String(!kept.folded);
    this.#onward.textContent = lesson?.kind === "note" ? "Next tip" : "Skip this";
    this.#onward.className = lesson?.kind === "note" ? "primary" : "";
    this.#onward.hidden = kept.folded || !lesson || lesson.kind === "advice";
    this.#back.hidden = kept.folded || this.#lastRead() < 0;
    this.sequel.hidden = !view.outcome;
    // The keys go back to the map, lest Enter skip the task that it was meant to confirm.
    const stays = focused === this.#fold || (lesson?.kind === "note" && !focused?.hasAttribute("hidden"));
    if (focused && !stays) table.board.map.focus({ preventScroll: true });
    this.#point(kept.folded ? undefined : lesson);
  }

  /** @param {Lesson} lesson */
  #write({ id, title, text, rule, picture }) {
    const { snapshot, setting } = this.table.seat;
    const art = snapshot.counters[picture];
    const words = text.split("**").map((part, n) => (n % 2 ? html("b", {}, part) : part));
    this.#card.dataset.lesson = id;
    fill(
      this.#words,
      art && counterPicture(art, setting.sheet.counter),
      html("div", {}, html("h2", {}, title), html("p", {}, words, " ", ruleLink(rule))),
    );
  }

  /** @param {Lesson | undefined} lesson */
  #point(lesson) {
    const { board, seat, planner } = this.table;
    // A stack that has been picked up needs no more pointing at.
    const sought = lesson?.pieces.filter((id) => lesson.kind === "note" || !planner?.selection.includes(id));
    const meant = seat.view.pieces.filter(
      ({ id, state }) => sought?.includes(id) || lesson?.states.includes(state),
    );
    const stacks = meant.flatMap(({ hex }) => hex ?? []);
    const hexes = [...new Set([...stacks, ...(lesson?.hexes ?? [])])];
    const rings = hexes.map((hex) =>
      svg("path", { d: board.map.geometry.area([hex], 1.12), "data-hex": hex }),
    );
    const moved =
      [...this.#rings.children].map((ring) => ring.getAttribute("data-hex")).join() !== hexes.join();
    if (moved) fill(this.#rings, rings);
    if (moved && hexes.some((hex) => !board.map.shows(hex))) board.map.reveal(hexes);
    document.body.dataset.coached = lesson?.control ?? "";
  }

  /** The place in `read` of the latest lesson that would be shown again if it were taken out, or -1. */
  #lastRead() {
    const { read } = this.kept;
    return read.findLastIndex((id, n) => {
      const others = read.filter((_, place) => place !== n);
      return dueLesson(this.course.lessons, others, this.table)?.id === id;
    });
  }

  #turnOn() {
    if (this.#lesson) this.kept.read.push(this.#lesson.id);
    this.#lesson = undefined;
    this.show();
  }

  #turnBack() {
    this.kept.read.splice(this.#lastRead(), 1);
    this.show();
  }

  #toggle() {
    this.kept.folded = !this.kept.folded;
    this.show();
    this.table.board.map.camera.showAll();
  }
}
