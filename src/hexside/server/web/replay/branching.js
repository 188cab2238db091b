// Playing on from the stop that is shown.
/**
 * @import { Rights } from "../common/shapes"
 * @import { Stops } from "./stops.js"
 */
import { find, html } from "../common/dom.js";
import { request } from "../common/request.js";
import { openDialog } from "../table/dialogs.js";
import { playerChoices } from "./players.js";

const TERMS = {
  free: "",
  logged: "The new game may show the computer's secrets, so this one's log will say that it was made.",
  consent:
    "You keep your sides. The new game may show each of you the other's secrets, so your opponent must agree. " +
    "You wait for his answer at the table.",
  barred: "",
};

/**
 * @param {string} seat its address
 * @param {Rights} rights
 * @param {Stops} stops
 * @param {number} stop
 */
export async function playOn(seat, { branching, edition, finished, table }, stops, stop) {
  const { sides, turn } = stops.position(stop).view;
  const names = Object.fromEntries(sides.map(({ id, name }) => [id, name]));
  const choices = branching === "consent" ? null : playerChoices(names, stops.reel.side);
  find("#start-branch", HTMLElement).textContent = choices ? "Start the game" : "Ask my opponent";
  const answer = await openDialog(
    "branching",
    html("h2", {}, `Play on from ${turn ? `turn ${turn}` : "the set-up"}`),
    html("p", {}, "A new game starts here, with fresh dice, and this one is kept. ", TERMS[branching]),
    choices?.rows,
  );
  if (answer !== "start") return;
  const { link } = await request(`${seat}/branches`, {
    edition,
    told: stops.told(stop),
    present: !finished && stop === stops.last,
    players: choices?.chosen(),
  });
  location.assign(link || table);
}
