// Tells a player who is looking elsewhere that he is wanted.
/** @import { Seat } from "./seat.js" */

let summoned = false;

export const canNotify = "Notification" in window && isSecureContext;

/** @param {Seat} seat */
export function summon(seat) {
  const { proposal, dice } = seat.snapshot;
  const asked = proposal !== null && proposal.side !== seat.side;
  const words = asked
    ? "Your consent is asked"
    : dice
      ? "A roll is wanted"
      : seat.deciding
        ? "Your move"
        : "";
  document.title = `${words && `● ${words} · `}${seat.setting.title} · Hexside`;
  if (words && !summoned && !document.hasFocus() && canNotify && Notification.permission === "granted") {
    try {
      const note = new Notification(words, {
        body: seat.setting.title,
        icon: "/web/icon.svg",
        tag: "hexside",
      });
      note.addEventListener("click", () => focus());
    } catch {} // some tablets show none from a page
  }
  summoned = Boolean(words);
}
