// The two things that the table asks outside the rules: a player's consent, and his dice.
/**
 * @import { DiceWanted } from "../common/shapes"
 * @import { Table } from "./table.js"
 */
import { capitalized, fill, find, html } from "../common/dom.js";
import { recall, remember } from "../common/memory.js";
import { dice, die } from "./words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const MOST_LINES = 5;

/** @param {Table} table */
export function showProposal(table) {
  const panel = find("#proposal", HTMLElement);
  const { proposal } = table.seat.snapshot;
  panel.hidden = !proposal;
  if (!proposal) return showBranch(table, panel);
  if (panel.dataset.id === String(proposal.id)) return;
  panel.dataset.id = String(proposal.id);
  const asked = table.seats.find(({ side }) => side !== proposal.side);
  const answer = (/** @type {string} */ label, /** @type {boolean} */ agreed) => {
    const deed = { kind: "consent", proposal: proposal.id, agreed };
    return html("button", { class: agreed ? "primary" : "", onclick: () => table.act(deed, asked) }, label);
  };
  fill(
    panel,
    html("p", {}, proposal.words, !asked && " Waiting for the answer."),
    asked ? [answer("Agree", true), answer("Refuse", false)] : answer("Withdraw", false),
  );
}

/**
 * The latest game that the players have agreed to play on from this one, until it is waved away.
 * @param {Table} table
 * @param {HTMLElement} panel
 */
function showBranch({ seat }, panel) {
  const branches = Object.entries(seat.snapshot.branches);
  const [key, id] = [`branches.${seat.token}`, `branch-${branches.length}`];
  if (!branches.length || [recall(key), panel.dataset.heeded].includes(id)) return;
  panel.hidden = false;
  if (panel.dataset.id === id) return;
  panel.dataset.id = id;
  const [href, start] = branches[branches.length - 1];
  const onclick = () => {
    remember(key, id);
    panel.dataset.heeded = id;
    panel.hidden = true;
  };
  fill(
    panel,
    html("p", {}, `The new game from ${start} is ready. Its link stays under “This game”.`),
    html("a", { href, onclick }, "Open it"),
    html("button", { onclick }, "Later"),
  );
}

/** Takes real dice, one tap or key for each. */
export class DiceTray {
  /** @type {number[]} */
  #faces = [];
  #stamp = "";
  #panel = find("#dice-tray", HTMLElement);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get wanted() {
    return this.table.seat.snapshot.dice;
  }

  show() {
    const { wanted } = this;
    const { stamp } = this.table.seat.snapshot;
    this.#panel.hidden = !wanted;
    if (!wanted || stamp === this.#stamp) return;
    this.#stamp = stamp;
    this.#faces = [];
    this.#draw(wanted);
  }

  /** @param {number} face */
  type(face) {
    const { wanted } = this;
    if (!wanted || !FACES.includes(face) || this.#panel.hidden) return;
    this.#faces.push(face);
    if (this.#faces.length < wanted.count) this.#draw(wanted);
    else this.#send(this.#faces);
  }

  erase() {
    this.#faces.pop();
    if (this.wanted) this.#draw(this.wanted);
  }

  /** @param {number[]} faces none, to have them thrown for him */
  #send(faces) {
    this.#panel.hidden = true;
    this.#stamp = "";
    this.table.act({ kind: "roll", faces });
  }

  /** @param {DiceWanted} wanted */
  #draw({ purpose, about, count, shade, events, untold }) {
    const told = events.filter(({ kind }) => kind !== "step").slice(-MOST_LINES);
    const asked = `${capitalized(purpose)}: throw ${count} ${count > 1 ? "dice" : "die"}`;
    const key = (/** @type {number} */ face) =>
      html("button", { "aria-label": String(face), onclick: () => this.type(face) }, die(face, shade));
    fill(
      this.#panel,
      told.map(({ rolls, text }) => html("p", { class: "note" }, rolls.map(dice), " ", text)),
      untold.map((roll) => html("p", { class: "note" }, dice(roll), " ", capitalized(roll.purpose))),
      about && html("p", {}, html("b", {}, `${about}.`)),
      html("h2", {}, asked, " ", this.#faces.length > 0 && dice({ purpose, faces: this.#faces, shade })),
      html(
        "div",
        {},
        FACES.map(key),
        this.#faces.length
          ? html("button", { onclick: () => this.erase() }, "Correct it")
          : html("button", { onclick: () => this.#send([]) }, "Throw for me"),
      ),
    );
  }
}
