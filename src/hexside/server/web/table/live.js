/**
 * @import { News } from "../common/shapes"
 * @import { Seat } from "./seat.js"
 */
import { showOutage } from "./outage.js";

const RETRY_MS = 1000;
const REFUSED = 1008;
const REFUSED_RETRY_MS = 10_000;

/** The seat's WebSocket, which comes back by itself when it drops. */
export class Live {
  /** @type {WebSocket | null} */
  #socket = null;
  #seen = "";
  #said = "";

  /**
   * @param {Seat} seat
   * @param {(news: News, afresh: boolean) => void} hear a connection's first news has the whole chat
   */
  constructor(seat, hear) {
    this.seat = seat;
    this.hear = hear;
    document.addEventListener("visibilitychange", () => this.#glance());
    this.#connect();
  }

  /** The page has shown all that the seat knows. */
  shown() {
    this.#seen = this.seat.snapshot.stamp;
    this.#glance();
  }

  #connect() {
    const path = `/api/seats/${encodeURIComponent(this.seat.token)}/live`;
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    let afresh = true;
    this.#socket = socket;
    this.#said = "";
    socket.addEventListener("open", () => this.#glance());
    socket.addEventListener("message", ({ data }) => {
      showOutage("unplugged", false);
      this.hear(JSON.parse(data), afresh);
      afresh = false;
    });
    socket.addEventListener("close", ({ code, reason }) => {
      showOutage("unplugged", true, code === REFUSED ? reason : "");
      setTimeout(() => this.#connect(), code === REFUSED ? REFUSED_RETRY_MS : RETRY_MS);
    });
  }

  #glance() {
    const looking = !document.hidden;
    const glance = JSON.stringify({ looking, seen: looking ? this.#seen : "" });
    if (this.#socket?.readyState !== WebSocket.OPEN || glance === this.#said) return;
    this.#said = glance;
    this.#socket.send(glance);
  }
}
