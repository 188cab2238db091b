// Where the pieces that were not on the viewer's map come onto it during a playback.
/** @import { EventView, Snapshot } from "../common/shapes" */

/**
 * @param {EventView} event
 * @returns {string[]}
 */
export function piecesOf({ data }) {
  return [...(data.pieces ?? []), ...Object.keys(data.states ?? {})];
}

/**
 * Where the pieces that were set up since `before` began.
 * @param {Snapshot} before
 * @param {Snapshot} after
 * @returns {Record<string, string | null>}
 */
export function deployment(before, after) {
  const works = after.view.pieces.filter(({ where }) => where === "marker").map(({ id }) => id);
  const unplaced = before.view.pieces.filter(
    ({ id, where }) => where === "undeployed" && !works.includes(id),
  );
  return Object.fromEntries(unplaced.map(({ id }) => [id, firstHex(id, after)]));
}

/**
 * The pieces that the viewer had no sight of in `before`, each with the hex in which it comes to light.
 * @param {Snapshot} before
 * @param {Snapshot} after
 */
export function unseen(before, after) {
  const known = before.view.pieces.filter(({ where }) => !["hidden", "merged"].includes(where));
  const others = after.view.pieces.filter(({ id }) => !known.some((piece) => piece.id === id));
  return new Map(others.map(({ id }) => [id, firstHex(id, after)]));
}

/**
 * @param {string} id
 * @param {Snapshot} after
 * @returns {string | null}
 */
function firstHex(id, { events, view }) {
  const about = events.filter((event) => piecesOf(event).includes(id));
  const step = about.find((event) => event.kind === "step");
  if (step) return step.data.from ?? null;
  const appeared = about.find((event) => event.kind === "appear")?.data.hex;
  return view.pieces.find((piece) => piece.id === id)?.hex ?? appeared ?? null;
}
