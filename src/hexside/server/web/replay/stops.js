/** @import { PieceView, Reel, View } from "../common/shapes" */

/** @typedef {{ view: View, counters: Record<string, string>, markers: Record<string, string> }} Position */

const KEPT_EVERY = 32;

/** The positions of a reel. Its frames hold only what changes, so a few are kept whole. */
export class Stops {
  /** @type {Position[]} */
  #kept = [];
  /** @type {Map<number, number>} the first stop of each turn */
  turns = new Map();

  /** @param {Reel} reel */
  constructor(reel) {
    this.reel = reel;
    this.last = reel.frames.length - 1;
    /** @type {Position | null} */
    let position = null;
    for (const n of reel.frames.keys()) {
      position = this.#after(position, n);
      if (n % KEPT_EVERY === 0) this.#kept.push(position);
      const { turn } = position.view;
      if (turn && !this.turns.has(turn)) this.turns.set(turn, n);
    }
  }

  /** @param {number} stop */
  position(stop) {
    let position = this.#kept[Math.floor(stop / KEPT_EVERY)];
    for (let n = stop - (stop % KEPT_EVERY) + 1; n <= stop; n++) position = this.#after(position, n);
    return position;
  }

  /** @param {number} stop */
  told(stop) {
    return this.reel.frames[stop]?.told ?? 0;
  }

  /**
   * @param {Position | null} before
   * @param {number} stop
   * @returns {Position}
   */
  #after(before, stop) {
    const { art, frames } = this.reel;
    const { view, pieces, counters, markers } = frames[stop];
    const pictures = (/** @type {Record<string, number>} */ numbers) =>
      Object.fromEntries(Object.entries(numbers).map(([key, n]) => [key, art[n]]));
    /** @type {Map<string, PieceView>} */
    const known = new Map(before?.view.pieces.map((piece) => [piece.id, piece]));
    for (const [id, piece] of Object.entries(pieces)) {
      if (piece) known.set(id, piece);
      else known.delete(id);
    }
    return {
      view: /** @type {View} */ ({ ...before?.view, ...view, pieces: [...known.values()] }),
      counters: { ...before?.counters, ...pictures(counters) },
      markers: markers ? pictures(markers) : (before?.markers ?? {}),
    };
  }
}
