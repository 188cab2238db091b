/** @import { Amendments, DrawnOffers, FieldOfView, Hint, Links, Preview, Setting, SightLine, Snapshot } from "../common/shapes" */
import { Refused, request } from "../common/request.js";
import { showOutage } from "./outage.js";

/** @typedef {{ draft: string[], selection: string[], manner: string, via?: string[] }} Plan */

/** @typedef {{ orders?: string[], standing?: object, deed?: object }} Submission */

const RETRY_MS = 1000;
const TOO_FREQUENT = 429;

/** One seat's line to the server, with all that the seat has been told. */
export class Seat {
  /**
   * @param {string} token
   * @param {Setting} setting
   * @param {Snapshot} snapshot
   */
  constructor(token, setting, snapshot) {
    this.token = token;
    this.setting = setting;
    this.side = setting.side;
    this.snapshot = snapshot;
    this.log = snapshot.events;
  }

  /** @param {string} token */
  static async take(token) {
    const [setting, snapshot] = await Promise.all([ask(token, "setting"), ask(token, "snapshot")]);
    return new Seat(token, setting, snapshot);
  }

  get view() {
    return this.snapshot.view;
  }

  get deciding() {
    const { players, dice } = this.snapshot;
    const side = this.view.pending?.side;
    return side === this.side && !players[side] && !dice;
  }

  /** Go back to where the player left, if anything has happened since. Returns that snapshot. */
  async recollect() {
    /** @type {Snapshot | null} */
    const seen = await ask(this.token, "last-seen");
    if (!seen) return null;
    this.snapshot = seen;
    this.log = seen.events;
    await this.catchUp();
    return seen;
  }

  /** @type {() => Promise<Amendments>} */
  amendments = () => ask(this.token, "amendments");

  /** @type {() => Promise<Links>} */
  links = () => ask(this.token, "links");

  /** @type {(text: string) => Promise<null>} */
  say = (text) => ask(this.token, "talk", { id: crypto.getRandomValues(new Uint32Array(2)).join(), text });

  /** @type {(name: string) => Promise<null>} */
  rename = (name) => ask(this.token, "name", { name });

  /** @param {string | null} id */
  sideOf(id) {
    return this.view.sides.find((side) => side.id === id);
  }

  catchUp() {
    return this.#update("snapshot");
  }

  /** Read everything afresh, since a restarted server may have gone back to a checkpoint. */
  async reread() {
    this.snapshot = await ask(this.token, "snapshot");
    this.log = this.snapshot.events;
  }

  playOn() {
    return this.#update("play-on", {});
  }

  /** Until the computer has done thinking. The server answers every second or so. */
  async awaitThought() {
    while (!(await ask(this.token, "thought")));
  }

  /** @type {() => Promise<Hint | null>} null while it is being worked out */
  hint = () => ask(this.token, `hint?number=${this.snapshot.number}`);

  /** @param {Submission} submission */
  submit(submission) {
    return this.#update("submissions", { number: this.snapshot.number, ...submission });
  }

  /** @type {(plan: Plan) => Promise<DrawnOffers>} */
  offers = (plan) => ask(this.token, "offers", plan);

  /** @type {(plan: Plan, hex: string, via: string[]) => Promise<Preview[]>} */
  aim = (plan, hex, via) => ask(this.token, "aim", { ...plan, hex, via });

  /** @type {(plan: Plan, order: string) => Promise<Preview>} */
  preview = (plan, order) => ask(this.token, "preview", { ...plan, order });

  /** @type {() => Promise<string[]>} */
  zones = () => ask(this.token, "zones");

  /** @type {() => Promise<string[]>} */
  deployment = () => ask(this.token, "deployment");

  /** @type {(hex: string) => Promise<FieldOfView>} */
  fieldOfView = (hex) => ask(this.token, `field-of-view/${hex}`);

  /** @type {(from: string, to: string) => Promise<SightLine>} */
  sightLine = (from, to) => ask(this.token, `sight-line/${from}/${to}`);

  /** @type {() => Promise<Record<string, number>>} */
  enemyReach = () => ask(this.token, "enemy-reach");

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #update(path, body) {
    const { rewinds } = this.snapshot;
    this.snapshot = await ask(this.token, `${path}?since=${this.log.length}&rewinds=${rewinds}`, body);
    this.log = [...(this.snapshot.rewinds === rewinds ? this.log : []), ...this.snapshot.events];
  }
}

/**
 * Asks until the server answers. Submissions are numbered, so one that arrives twice is applied once.
 * @param {string} token
 * @param {string} path
 * @param {object} [body]
 */
async function ask(token, path, body) {
  for (;;) {
    try {
      const answer = await request(`/api/seats/${encodeURIComponent(token)}/${path}`, body);
      showOutage("offline", false);
      return answer;
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const passing = error.status === 0 || (error.status === TOO_FREQUENT && path !== "talk");
      showOutage("offline", passing, error.status ? error.reason : "");
      if (!passing) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
