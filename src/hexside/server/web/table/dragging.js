/** @import { Table } from "./table.js" */
import { pieceUnder } from "../common/dom.js";
import { SLOP } from "../map/gestures.js";
import { counterPicture } from "./words.js";

/**
 * Lets a counter that can act be dragged from a tray or a hex. Dropping it is a click on the hex.
 * @param {Table} table
 */
export function allowDragging(table) {
  const { map } = table.board;
  map.grabs = (id) => !table.sight.looking && Boolean(table.planner?.offers.ready.includes(id));

  addEventListener("pointerdown", (pressed) => {
    const id = pieceUnder(pressed) ?? "";
    const art = table.seat.snapshot.counters[id];
    if (pressed.button !== 0 || !pressed.isPrimary || !art || !map.grabs(id)) return;
    const ghost = counterPicture(art, map.geometry.sheet.counter);
    ghost.classList.add("ghost");
    const done = new AbortController();
    const { signal } = done;
    signal.addEventListener("abort", () => ghost.remove());
    const hexUnder = (/** @type {PointerEvent} */ event) =>
      map.contains(document.elementFromPoint(event.clientX, event.clientY)) ? map.hexUnder(event) : null;

    const carry = (/** @type {PointerEvent} */ event) => {
      if (!ghost.isConnected) {
        if (Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < SLOP) return;
        document.body.append(ghost);
        table.commands.lift(id);
      }
      ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      map.point(hexUnder(event));
    };
    const drop = (/** @type {PointerEvent} */ event) => {
      const hex = ghost.isConnected && hexUnder(event);
      done.abort();
      if (hex) table.commands.drop(hex, event.pointerType === "mouse");
    };
    addEventListener("pointermove", carry, { signal });
    addEventListener("pointerup", drop, { signal });
    // A second finger makes it a pinch.
    for (const type of ["pointercancel", "pointerdown"]) {
      addEventListener(type, () => done.abort(), { signal, capture: true });
    }
  });
}
