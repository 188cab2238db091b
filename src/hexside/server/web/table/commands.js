/**
 * @import { Button, Picker, Preview } from "../common/shapes"
 * @import { Pick } from "../map/hex-map.js"
 * @import { Planner } from "./planner.js"
 * @import { Table } from "./table.js"
 */
import { pickOrder } from "./picker.js";
import { confirms, goesAtOnce, nextReady, nextToAct, orderAt, pickHex, pickPiece } from "./picking.js";

/** All that a player can do with his orders, whether by mouse, touch or key. */
export class Commands {
  placingWaypoint = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.map = table.board.map;
  }

  /** @param {Pick} pick */
  pickHex(pick) {
    this.#plan(async (planner) => {
      const waypoint = this.placingWaypoint && planner.passable(pick.hex);
      const next = pick.foreseen && !pick.adding ? nextToAct(planner, pick.hex) : [];
      this.placingWaypoint = false;
      if (waypoint) await planner.toggleWaypoint(pick.hex);
      else if (confirms(planner, pick.hex)) await this.table.submit({ orders: planner.confirmable });
      else if (next.length) await this.#confirmAndSelect(planner, next);
      else await this.#order(planner, () => pickHex(planner, pick), pick.foreseen);
    });
    // By now the dock has grown to hold the selection, perhaps over the hex itself.
    this.#plan(async ({ selection }) => {
      if (selection.length && !this.map.shows(pick.hex)) this.map.reveal([pick.hex]);
    });
  }

  /**
   * @param {string} id
   * @param {boolean} adding
   */
  pickPiece(id, adding) {
    this.#plan(async (planner) => {
      await pickPiece(planner, id, adding);
      const hexes = planner.offers.hexes.map(({ hex }) => hex);
      if (!hexes.some((hex) => this.map.shows(hex))) this.map.reveal(hexes.slice(0, 1));
    });
  }

  /**
   * A counter is picked up: with the selection if it is part of it, and in play with its stack.
   * @param {string} id
   */
  lift(id) {
    this.#plan(async (planner) => {
      if (planner.selection.includes(id)) return;
      await planner.select(planner.offers.setting_up ? [id] : planner.stackOf(id));
    });
  }

  /**
   * @param {string} hex
   * @param {boolean} byMouse a finger may only have meant to pan
   */
  drop(hex, byMouse) {
    this.#plan(async (planner) => {
      if (planner.selection.every((id) => planner.hexOf(id) === hex)) return;
      await this.#order(planner, () => orderAt(planner, hex, true), byMouse);
    });
  }

  /** @param {Button} button */
  press({ order, at_once }) {
    this.#plan(async (planner) => {
      if (at_once) await this.table.submit({ orders: [order] });
      else await planner.give(await planner.seat.preview(planner.plan, order), null);
    });
  }

  /** @param {Picker} picker */
  async pick(picker) {
    const order = await pickOrder(picker, this.table.seat.view);
    this.map.focus({ preventScroll: true });
    if (order) this.press({ label: picker.label, order, hint: picker.hint, at_once: false });
  }

  /** @param {number} index of a choice if any is open, or else of a button */
  choose(index, byMouse = false) {
    const { choices = [], numbered = [] } = this.table.planner ?? {};
    const [choice, button] = [choices[index], numbered[index]];
    if (choice) this.#plan((planner) => this.#order(planner, choice.take, byMouse));
    else if (button && !choices.length) this.press(button);
  }

  confirm() {
    this.#plan(async ({ choices, confirmable }) => {
      if (choices.length) await choices[0].take();
      else if (confirmable.length) await this.table.submit({ orders: confirmable });
    });
  }

  endStep() {
    const ending = this.table.planner?.ending;
    if (ending) this.press(ending);
  }

  deploy() {
    this.#plan(async (planner) => {
      if (!planner.offers.suggestion) return;
      const orders = await planner.seat.deployment();
      if (!planner.offers.drafting) return this.table.submit({ orders });
      await planner.add(orders, "Suggested deployment", true);
      this.map.takeIn([
        ...Object.values(planner.drafted?.places ?? {}),
        ...Object.keys(planner.offers.markers),
      ]);
    });
  }

  /** @param {number} step */
  next(step) {
    this.#plan(async (planner) => {
      await planner.select(nextReady(planner, step));
      const hexes = planner.offers.hexes.map(({ hex }) => hex);
      const inView = hexes.filter((hex) => this.map.shows(hex));
      this.#pointAt(planner.hexOf(planner.selection[0]) ?? inView[inView.length >> 1] ?? hexes[0]);
    });
  }

  nextTarget() {
    this.#plan(async ({ offers }) => {
      const targets = offers.hexes.filter(({ kind }) => kind === "attack").map(({ hex }) => hex);
      this.#pointAt(targets[(targets.indexOf(this.map.pointed ?? "") + 1) % targets.length]);
    });
  }

  back() {
    this.placingWaypoint = false;
    if (this.table.hints.waiting) this.table.hints.cancel();
    else this.#plan((planner) => planner.back());
  }

  discardHint() {
    this.#plan((planner) => planner.discardHint());
  }

  /** @param {number} index */
  strike(index) {
    this.#plan((planner) => planner.strike(index));
  }

  /** @param {number} index */
  cut(index) {
    this.#plan((planner) => planner.cut(index));
  }

  /** @param {string} manner */
  toggleManner(manner) {
    this.#plan((planner) => planner.toggleManner(manner));
  }

  toggleWaypointing() {
    this.#plan(async () => {
      this.placingWaypoint = !this.placingWaypoint;
    });
  }

  /** Make the hex under the cursor a waypoint or, if it cannot be one, the next that is picked. */
  waypoint() {
    this.#plan(async (planner) => {
      const hex = this.map.pointed;
      if (hex && planner.passable(hex)) await planner.toggleWaypoint(hex);
      else this.placingWaypoint = !this.placingWaypoint;
    });
  }

  /**
   * The listeners that make a button show its order while it is pointed at.
   * @param {() => Promise<Preview> | Preview | undefined} preview
   */
  previewing(preview) {
    const { pointing } = this.table;
    const [enter, leave] = [() => pointing.consider(preview), () => pointing.refresh()];
    return { onpointerenter: enter, onfocus: enter, onpointerleave: leave };
  }

  /**
   * A plain move that nobody could join is made at once, if its path was shown before the click.
   * @param {Planner} planner
   * @param {() => Promise<void>} give
   */
  async #order(planner, give, foreseen = false) {
    const { held, entries } = planner;
    await give();
    const given = planner.held ? planner.held !== held : planner.entries.length > entries.length;
    if (foreseen && given && goesAtOnce(planner)) await this.table.submit({ orders: planner.confirmable });
  }

  /**
   * @param {Planner} planner
   * @param {string[]} pieces selected if the side's next activation comes up at once, and they can still act
   */
  async #confirmAndSelect(planner, pieces) {
    await this.table.submit({ orders: planner.confirmable });
    const next = this.table.planner;
    const able = next?.offers.drafting ? pieces.filter((id) => next.offers.ready.includes(id)) : [];
    if (!next || !able.length) return;
    await next.select(able);
    this.map.reveal(able.flatMap((id) => next.hexOf(id) ?? []));
  }

  /** @param {string | undefined} hex */
  #pointAt(hex) {
    if (hex) this.map.goTo(hex);
  }

  /**
   * What was meant for one decision is dropped if another has come up before its turn.
   * @param {(planner: Planner) => Promise<void>} change
   */
  #plan(change) {
    const { planner } = this.table;
    if (planner) this.table.run(async () => planner === this.table.planner && (await change(planner)));
  }
}
