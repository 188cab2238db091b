/**
 * @import { Camera } from "./camera.js"
 * @import { Point } from "./geometry.js"
 */

/** How far, in pixels, a pointer may wander and still tap. */
export const SLOP = 7;

/**
 * @param {HTMLElement} frame
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function inFrame(frame, event) {
  const box = frame.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/**
 * Pan by dragging, and zoom by wheel or pinch. What is neither is a hover or a tap.
 * @param {HTMLElement} frame
 * @param {Camera} camera
 * @param {object} on
 * @param {(event: PointerEvent | null) => void} on.hover
 * @param {(pressed: PointerEvent) => void} on.tap
 * @param {(pressed: PointerEvent) => boolean} on.grabs whether a drag from here is somebody else's
 */
export function followGestures(frame, camera, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {PointerEvent | null} */
  let tapping = null;
  let panning = false;

  frame.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, inFrame(frame, event));
    tapping = fingers.size === 1 && event.button === 0 ? event : null;
    panning = !tapping || !on.grabs(event);
  });

  frame.addEventListener("pointermove", (event) => {
    if (!fingers.size) on.hover(event);
  });
  frame.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") on.hover(null);
  });

  addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = inFrame(frame, event);
    if (tapping && Math.hypot(now[0] - before[0], now[1] - before[1]) < SLOP) return;
    tapping = null;
    fingers.set(event.pointerId, now);
    if (!panning) return;
    frame.classList.add("panning");
    camera.pan((now[0] - before[0]) / fingers.size, (now[1] - before[1]) / fingers.size);
    const other = [...fingers.values()].find((finger) => finger !== now);
    if (other) {
      const span = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      camera.zoom(span(now) / span(before), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    }
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (!fingers.delete(event.pointerId)) return;
      frame.classList.remove("panning");
      if (tapping && type === "pointerup") on.tap(tapping);
      tapping = null;
    });
  }

  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      // A touchpad's pinch arrives as small turns of the wheel with Ctrl held.
      const turn = Math.max(-0.3, Math.min(0.3, pixels * (event.ctrlKey ? 0.01 : 0.0015)));
      camera.zoom(Math.exp(-turn), inFrame(frame, event));
    },
    { passive: false },
  );
}
