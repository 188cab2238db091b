const Z = 1.96;

/** @param {number} count */
function games(count) {
  return `${count.toLocaleString("en")} game${count === 1 ? "" : "s"}`;
}

/**
 * @param {string} kind
 * @param {boolean} versus whether a second scenario is chosen
 */
export function rulesHelp(kind, versus) {
  if (kind !== "compare") return "Those that you tick are on in every game.";
  return versus ? "Those that you tick are on in both scenarios." : "Tick the rule that you want to measure.";
}

/**
 * What so many games can show, at worst: in an even scenario without draws, and with pairs that share no luck.
 * @param {string} kind
 * @param {number} count
 * @param {boolean} tempered
 */
export function gamesHelp(kind, count, tempered) {
  if (!Number.isInteger(count) || count < 1) return "Give a whole number of games.";
  const margin = Math.max(1, Math.round(100 * Z * Math.sqrt((kind === "compare" ? 0.5 : 0.25) / count)));
  const within = `to within about ${margin} point${margin === 1 ? "" : "s"} either way`;
  if (kind === "compare") {
    const reach = count < 20 ? "Too few to show a shift." : `This gives the shift ${within}, or better.`;
    return `${reach} A shift of ten points needs about 400. In all it plays ${games(count * (tempered ? 6 : 2))}.`;
  }
  const reach = count < 20 ? "Too few to tell much." : `This gives a side's score ${within}.`;
  return kind === "balance"
    ? `${reach} Each change that is tried needs games too, so it plays several times as many.`
    : `${reach} Four times as many would halve that.`;
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 55) return `${Math.max(5, 5 * Math.round(seconds / 5))} seconds`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 100) return minutes === 1 ? "a minute" : `${minutes} minutes`;
  return `${(minutes / 60).toFixed(minutes < 600 ? 1 : 0)} hours`;
}

/** @param {import("./shapes.js").Going} going */
export function countOf({ done, total, seconds_left: left, stopping }) {
  if (!total) return "";
  const time = left && !stopping ? ` · about ${duration(left)} left` : "";
  return `${done.toLocaleString("en")} of ${games(total)}${time}`;
}

/** @param {import("./shapes.js").Going} going */
export function helpOf({ resumed }) {
  const before = resumed ? `${games(resumed)} had been played before. ` : "";
  return `${before}You may leave this page meanwhile. Stopping keeps the finished games.`;
}

/** @param {number} moment in seconds */
export function when(moment) {
  return new Date(1000 * moment).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}
