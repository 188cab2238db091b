/**
 * @import { Hint } from "../common/shapes"
 * @import { Planner } from "./planner.js"
 * @import { Table } from "./table.js"
 */
import { find } from "../common/dom.js";

/** Asks what the computer would do in the player's place, while he goes on using the table. */
export class Hints {
  /** @type {{ planner: Planner } | null} the request that is wanted, with the decision that it is for */
  #asked = null;
  #button = find("#hint", HTMLButtonElement);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get waiting() {
    return this.#asked !== null && this.#asked.planner === this.table.planner;
  }

  toggle() {
    const { planner } = this.table;
    this.#asked = planner && !this.waiting ? { planner } : null;
    this.table.show();
    if (this.#asked) this.#await(this.#asked);
  }

  cancel() {
    this.#asked = null;
    this.show();
  }

  show() {
    this.#button.disabled = !this.table.planner;
    this.#button.ariaPressed = String(this.waiting);
    find("#advising", HTMLElement).hidden = !this.waiting;
  }

  /** @param {{ planner: Planner }} asked */
  async #await(asked) {
    const { planner } = asked;
    const wanted = () => asked === this.#asked && this.waiting;
    const { table } = this;
    try {
      /** @type {Hint | null} */
      let hint = null;
      while (!hint && wanted()) hint = await planner.seat.hint();
      table.run(async () => {
        if (!hint || !wanted()) return;
        this.#asked = null;
        await planner.follow(hint);
        this.#bringIntoView(hint);
      });
    } catch (error) {
      if (!wanted()) return;
      this.#asked = null;
      table.run(() => Promise.reject(error));
    }
  }

  /** @param {Hint} hint */
  #bringIntoView({ preview, selection }) {
    const { board, seat } = this.table;
    this.table.show();
    const hexes = [
      ...seat.view.pieces.flatMap(({ id, hex }) => (hex && selection.includes(id) ? [hex] : [])),
      ...preview.paths.flatMap(({ start, hexes }) => [start ?? hexes[0], ...hexes]),
      ...preview.shots.flat(),
      ...Object.values(preview.places),
      ...preview.markers.map(({ hex }) => hex),
      ...preview.order.split(/[ ;]/),
    ];
    board.map.takeIn(hexes.filter((hex) => hex in board.map.geometry.sheet.centres));
  }
}
