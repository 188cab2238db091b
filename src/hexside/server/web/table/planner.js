/**
 * @import { DrawnOffers, Hint, Preview, RefusalView } from "../common/shapes"
 * @import { Plan, Seat } from "./seat.js"
 */
import { recall, remember } from "../common/memory.js";
import { Refused } from "../common/request.js";

/**
 * @typedef {{ plan: string, words: string }} Advice what is said of a hint, beside its orders
 * @typedef {{ orders: string[], label: string, afresh?: boolean, advice?: Advice }} Entry a line of the draft
 * @typedef {{ label: string, preview?: Preview, take: () => Promise<void> }} Choice
 */

/** A player's answer to one decision as it takes shape: his draft, his selection, and what they allow. */
export class Planner {
  /** @type {Entry[]} */
  entries = [];
  /** @type {string[]} */
  via = [];
  /** @type {string[]} */
  zones = [];
  manner = "";
  /** @type {(Preview & { advice?: Advice }) | null} an order that waits to be confirmed, outside any draft */
  held = null;
  /** @type {Choice[]} */
  choices = [];
  /** @type {RefusalView | null} */
  refusal = null;
  /** @type {string | null} the hex of the last order or of the open choice */
  lastHex = null;
  /** @type {Map<string, Promise<Preview[]>>} */
  #aims = new Map();

  /**
   * @param {Seat} seat
   * @param {DrawnOffers} offers
   */
  constructor(seat, offers) {
    this.seat = seat;
    this.offers = offers;
  }

  /**
   * Takes up the draft that a reload interrupted.
   * @param {Seat} seat
   */
  static async open(seat) {
    const planner = new Planner(seat, await seat.offers({ draft: [], selection: [], manner: "" }));
    if (planner.offers.setting_up) planner.zones = await seat.zones();
    const kept = recall(`draft.${seat.token}`);
    try {
      if (kept?.number === seat.snapshot.number) await planner.#revise(kept.entries, []);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
    return planner;
  }

  /** @returns {Plan} */
  get plan() {
    return { draft: ordersOf(this.entries), selection: this.selection, manner: this.manner };
  }

  get selection() {
    return this.offers.selection;
  }

  get numbered() {
    return this.offers.buttons.filter(({ final }) => !final);
  }

  /** The button that ends the step, unless an order is waiting to be confirmed. */
  get ending() {
    return this.held ? undefined : this.offers.buttons.find(({ final }) => final);
  }

  /** What Confirm would send; nothing if it cannot be pressed. */
  get confirmable() {
    return this.drafted && (this.held || this.offers.complete) ? [this.drafted.order] : [];
  }

  /** Whether there is an unconfirmed order to take back. */
  get retractable() {
    return this.held !== null || this.entries.length > 0;
  }

  /** Where the draft begins. The entries before that are set aside, until the later ones are taken back. */
  get start() {
    return startOf(this.entries);
  }

  /** Of the hint that the orders began as. */
  get advice() {
    return (this.held ?? this.entries[this.start])?.advice;
  }

  /** The preview of all that has been ordered so far. */
  get drafted() {
    return this.held ?? this.offers.draft;
  }

  /**
   * Where a piece will stand once the orders are carried out.
   * @param {string} id
   */
  hexOf(id) {
    return this.drafted?.places[id] ?? this.seat.view.pieces.find((piece) => piece.id === id)?.hex ?? null;
  }

  /** @param {string} hex */
  readyAt(hex) {
    return this.offers.ready.filter((id) => this.hexOf(id) === hex);
  }

  /**
   * Those that can act in a piece's stack, on the map or in a tray.
   * @param {string} id
   */
  stackOf(id) {
    const hex = this.hexOf(id);
    const tray = this.offers.trays.find(({ kind, pieces }) => kind === "stack" && pieces.includes(id));
    return hex ? this.readyAt(hex) : (tray?.pieces ?? [id]).filter((one) => this.offers.ready.includes(one));
  }

  /** @param {string} hex */
  offered(hex) {
    return this.offers.hexes.find((offer) => offer.hex === hex)?.kind;
  }

  /**
   * Whether the hex can be made a waypoint, or is one.
   * @param {string} hex
   */
  passable(hex) {
    return this.offered(hex) === "move" || this.via.includes(hex);
  }

  /** @param {string} hex */
  aim(hex) {
    const aim = this.#aims.get(hex) ?? this.seat.aim(this.plan, hex, this.via);
    this.#aims.set(hex, aim);
    return aim;
  }

  /** @param {string[]} selection */
  select(selection) {
    return this.#revise(this.entries, [...new Set(selection)], selection.length ? this.manner : "");
  }

  /** @param {string} manner */
  toggleManner(manner) {
    return this.#revise(this.entries, this.selection, manner === this.manner ? "" : manner);
  }

  /** @param {string} hex */
  async toggleWaypoint(hex) {
    const via = this.via.includes(hex) ? this.via.filter((other) => other !== hex) : [...this.via, hex];
    this.offers = await this.seat.offers({ ...this.plan, via });
    this.via = via;
    this.refusal = null;
    this.#aims.clear();
  }

  /**
   * @param {Preview} preview
   * @param {string | null} hex
   */
  async give(preview, hex) {
    this.choices = [];
    this.refusal = preview.refusal;
    if (preview.refusal) return;
    if (this.offers.drafting) await this.add([preview.order], preview.label);
    else this.held = preview;
    this.lastHex = hex;
  }

  /**
   * @param {string[]} orders
   * @param {string} label
   * @param {boolean} afresh they take the place of the earlier orders, until they are undone
   */
  add(orders, label, afresh = false) {
    return this.#revise([...this.entries, { orders, label, afresh }], []);
  }

  /**
   * Put a hint in the place of the player's own orders, which come back if it is discarded.
   * @param {Hint} hint
   */
  async follow({ lines, drafted, selection, preview, plan }) {
    const own = this.entries.slice(0, this.entries[this.start]?.advice ? this.start : undefined);
    const words = lines.map(({ label }) => label).join("; ");
    if (drafted) {
      const advice = { plan, words: this.offers.setting_up ? words : "" };
      await this.#revise([...own, ...lines.map((line, n) => ({ ...line, afresh: n === 0, advice }))], []);
    } else {
      await this.#revise(own, this.offers.drafting ? [] : selection);
      this.held = { ...preview, label: words, advice: { plan, words: "" } };
    }
  }

  discardHint() {
    return this.#revise(this.held ? this.entries : this.entries.slice(0, this.start), []);
  }

  /**
   * Take back one line of a hint and keep the others, unless they depend on it.
   * @param {number} index
   */
  strike(index) {
    const afresh = index === this.start;
    const later = this.entries.slice(index + 1).map((entry, n) => (n ? entry : { ...entry, afresh }));
    return this.#revise([...this.entries.slice(0, index), ...later], []);
  }

  /**
   * Drop the draft from this line on.
   * @param {number} index
   */
  async cut(index) {
    if (this.held) await this.select(this.selection);
    else await this.#revise(this.entries.slice(0, index), []);
  }

  /** One step back: the open choice, the held order, a waypoint, the selection, or the last order. */
  async back() {
    const waypoint = this.via.at(-1);
    if (this.choices.length) this.choices = [];
    else if (this.held?.advice) await this.discardHint();
    else if (this.held) await this.cut(0);
    else if (waypoint) await this.toggleWaypoint(waypoint);
    else if (this.selection.length) await this.select([]);
    else if (this.entries.at(-1)?.advice) await this.discardHint();
    else if (!this.offers.setting_up) await this.cut(-1);
    this.refusal = null;
  }

  /** Have the draft outlast a reload, until the seat's next submission. */
  keep() {
    remember(`draft.${this.seat.token}`, { number: this.seat.snapshot.number, entries: this.entries });
  }

  forget() {
    remember(`draft.${this.seat.token}`, null);
  }

  /**
   * Nothing changes unless the server accepts the new plan.
   * @param {Entry[]} entries
   * @param {string[]} selection
   */
  async #revise(entries, selection, manner = "") {
    const offers = await this.seat.offers({ draft: ordersOf(entries), selection, manner });
    const refusal = offers.draft?.refusal;
    if (refusal) throw new Refused(refusal.reason, refusal.rule, 400);
    this.offers = offers;
    this.entries = entries;
    this.manner = offers.manners.some((offered) => offered.id === manner) ? manner : "";
    this.via = [];
    this.choices = [];
    this.held = this.refusal = this.lastHex = null;
    this.#aims.clear();
    this.keep();
  }
}

/** @param {Entry[]} entries */
function startOf(entries) {
  return Math.max(
    0,
    entries.findLastIndex((entry) => entry.afresh),
  );
}

/** @param {Entry[]} entries */
function ordersOf(entries) {
  return entries.slice(startOf(entries)).flatMap((entry) => entry.orders);
}
