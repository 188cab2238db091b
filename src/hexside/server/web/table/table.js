/**
 * @import { EventView, News, Snapshot } from "../common/shapes"
 * @import { Seat, Submission } from "./seat.js"
 */
import { fill, find, html } from "../common/dom.js";
import { Refused } from "../common/request.js";
import { DiceTray, showProposal } from "./asking.js";
import { Board, countersOf } from "./board.js";
import { Chat } from "./chat.js";
import { Commands } from "./commands.js";
import { lowerCurtain, showBriefing, showTrouble, showVerdict } from "./dialogs.js";
import { OrderDock } from "./dock.js";
import { Hints } from "./hints.js";
import { showJudgment } from "./judgment.js";
import { Live } from "./live.js";
import { GameLog } from "./log.js";
import { showMenu } from "./menu.js";
import { PhaseStrip } from "./phases.js";
import { Planner } from "./planner.js";
import { OPENINGS, Playback } from "./playback.js";
import { Pointing } from "./pointing.js";
import { showReminders } from "./reminders.js";
import { welcomeBack } from "./returning.js";
import { CompanyRoster } from "./roster.js";
import { Sight } from "./sight.js";
import { GameSituation } from "./situation.js";
import { summon } from "./summons.js";
import { sideName } from "./words.js";

const LONG_WAIT_MS = 400;

/** The game at this screen: whose seat is shown, and the round of deciding, submitting and watching. */
export class Table {
  /** @type {Planner | null} null unless the shown seat is deciding */
  planner = null;
  /** @type {Live | null} null unless others are at other screens */
  #live = null;
  /** @type {Chat | null} */
  chat = null;
  #paused = false;
  #verdictShown = false;
  #wasSettingUp = false;
  #awaitingThought = false;
  /** @type {EventView[]} what others have done since the player last acted */
  #trail = [];
  #queue = Promise.resolve();
  #queued = 0;
  /** @type {Map<string, string>} */
  #grounds = new Map();
  #dock = find("order-dock", OrderDock);
  #log = find("game-log", GameLog);
  #situation = find("game-situation", GameSituation);
  #phases = find("phase-strip", PhaseStrip);
  #roster = find("company-roster", CompanyRoster);
  #prompt = find("#prompt", HTMLElement);

  /** @param {Seat[]} seats those that this screen holds */
  constructor(seats) {
    this.seats = seats;
    const people = seats.filter(({ side, snapshot }) => side && !snapshot.players[side]);
    this.seat = people.find(({ side, view }) => side === view.pending?.side) ?? people[0] ?? seats[0];
    this.mode = this.seat.setting.mode;
    this.board = new Board(this.seat.setting);
    find("main", HTMLElement).prepend(this.board.map);
    this.playback = new Playback(this.board);
    this.sight = new Sight(this);
    this.commands = new Commands(this);
    this.hints = new Hints(this);
    this.pointing = new Pointing(this);
    this.tray = new DiceTray(this);
  }

  open() {
    return this.run(async () => {
      if (this.mode === "shared" && !this.seat.view.outcome) await lowerCurtain(this.seat);
      if (this.seat.snapshot.notice) await showTrouble(this.seat.snapshot.notice);
      this.#log.show(this.seat.log, this.seat.view);
      if (this.mode === "friend" || this.seat.setting.spectator) await this.#joinOthers();
      await this.#settle();
      this.#face();
      this.board.map.focus({ preventScroll: true });
    });
  }

  /** After a side has changed hands, this screen may hold other seats. */
  async reopen() {
    const { own } = await this.seat.links();
    if (own.endsWith(location.hash)) location.reload();
    else location.replace(own);
  }

  async #joinOthers() {
    const { seat } = this;
    const seen = await seat.recollect();
    if (seen?.rewinds === seat.snapshot.rewinds && seat.snapshot.events.length) {
      this.#log.show(seen.events, seat.view);
      this.board.show(seen, null);
      this.#situation.show(seen.view);
      this.#face();
      await this.#watch(seen, {}, false, !(await welcomeBack(seat)));
    }
    this.chat = new Chat(seat);
    let greeted = seat.side === null;
    this.#live = new Live(seat, (news, afresh) => {
      this.chat?.hear(news, afresh);
      if (!greeted) this.#greet(news);
      greeted = true;
      if (news.stamp !== seat.snapshot.stamp || this.#queued) this.run(() => this.#hear(news));
    });
  }

  /**
   * At his first visit the owner is given the links to send, and his friend the briefing.
   * @param {News} news
   */
  async #greet({ players }) {
    if (players.find(({ side }) => side === this.seat.side)?.joined) return;
    const { invitations } = await this.seat.links();
    await (invitations.friend ? showMenu(this) : showBriefing(this.seat));
  }

  /** @param {News} news */
  async #hear({ stamp }) {
    const before = this.seat.snapshot;
    if (stamp === before.stamp) return;
    await this.seat.catchUp();
    await this.#follow(before);
  }

  /**
   * Do something outside the rules, such as an undo, from one of this screen's seats.
   * @param {object} deed
   */
  act(deed, seat = this.seat) {
    this.run(async () => {
      const before = this.seat.snapshot;
      try {
        if (seat !== this.seat) await seat.reread();
        await seat.submit({ deed });
      } catch (error) {
        if (!(error instanceof Refused && error.status === 400)) throw error;
        return showTrouble(error.reason);
      }
      if (seat !== this.seat) await this.seat.catchUp();
      await this.#follow(before);
    });
  }

  /**
   * Show what has come about otherwise than by the player's orders. His draft stays if its question does.
   * @param {Snapshot} before
   */
  async #follow(before) {
    const { planner, seat } = this;
    const { events, rewinds, view } = seat.snapshot;
    const same = JSON.stringify(before.view) === JSON.stringify(view);
    if (planner && same && rewinds === before.rewinds && !events.length && seat.deciding)
      return planner.keep();
    this.hints.cancel();
    planner?.forget();
    await this.#watch(before, {}, !planner && rewinds === before.rewinds);
    await this.#settle();
  }

  /**
   * Do one thing at a time, in the order asked, and show the table after each.
   * @param {() => Promise<unknown>} task
   */
  run(task) {
    this.#queued += 1;
    document.body.ariaBusy = "true";
    this.#queue = this.#queue
      .then(task)
      .catch((error) => this.#recover(error))
      .catch((error) => this.#giveUp(error))
      .then(() => {
        this.#queued -= 1;
        document.body.ariaBusy = String(this.#queued > 0);
        this.show();
      })
      .catch(reportError);
  }

  /** @param {Submission} submission */
  async submit(submission, seat = this.seat) {
    const { planner } = this;
    const before = seat.snapshot;
    const drafted = submission.orders?.join() === planner?.confirmable.join() ? planner?.drafted?.places : {};
    if (submission.orders) this.hints.cancel();
    const waiting = setTimeout(() => this.#say(null, "Waiting for the answer…"), LONG_WAIT_MS);
    await this.pointing.hushedFor(() => seat.submit(submission)).finally(() => clearTimeout(waiting));
    if (seat !== this.seat) return;
    if (planner && !submission.orders && !seat.snapshot.events.length && seat.deciding) {
      const same = JSON.stringify(before.view.pending) === JSON.stringify(seat.view.pending);
      if (same) return planner.keep();
    }
    planner?.forget();
    await this.#watch(before, drafted, !planner);
    await this.#settle();
  }

  togglePause() {
    this.#paused = !this.#paused;
    find("#pause", HTMLElement).ariaPressed = String(this.#paused);
    if (!this.#paused && !this.#queued) this.run(() => this.#settle());
    else this.show();
  }

  /** @param {string} hex */
  async groundOf(hex) {
    const ground = this.#grounds.get(hex) ?? (await this.seat.fieldOfView(hex)).ground;
    this.#grounds.set(hex, ground);
    return ground;
  }

  show() {
    if (this.playback.playing) return;
    const { seat, planner } = this;
    const { view } = seat;
    this.board.show(seat.snapshot, planner);
    this.#situation.show(view);
    this.#phases.show(view.phases);
    this.#roster.show(view, this.board.fellows);
    this.#showOrders();
    const looking = "Click a hex to see its field of view, and point at another for the line. Esc ends this.";
    const { thinking, dice } = seat.snapshot;
    const busy = dice ? "is waiting for the dice." : thinking ? "is thinking…" : "is deciding…";
    const waiting = this.#paused ? "Paused." : busy;
    find("#undo", HTMLButtonElement).disabled = !seat.snapshot.may_undo && !planner?.retractable;
    showProposal(this);
    showReminders(view, this.board.map, this.mode === "shared" ? String(seat.side) : "");
    this.tray.show();
    if (this.#live) summon(seat);
    this.#live?.shown();
    const prompt = planner?.held?.advice
      ? `${planner.offers.prompt} Enter takes the hint.`
      : planner?.offers.prompt;
    if (this.sight.looking) this.#say(null, looking);
    else if (view.pending) this.#say(view.pending.side, prompt ?? waiting);
    else this.#say(view.outcome?.winner ?? null, `The game is over. ${view.outcome?.text}.`);
    document.dispatchEvent(new Event("table-shown"));
  }

  #showOrders() {
    this.#dock.show(this.planner, this.commands);
    this.hints.show();
    find("#thinking", HTMLElement).hidden = !this.#awaitingThought || this.#paused;
    const tools = find(".tools", HTMLElement);
    this.board.map.camera.cover({
      left: 2 * tools.offsetLeft + tools.offsetWidth,
      top: find("phase-strip", HTMLElement).offsetHeight,
      bottom: this.#dock.offsetHeight + (this.#dock.querySelector(".advised, .notice")?.clientHeight ?? 0),
    });
    this.pointing.showChoices();
    this.pointing.refresh();
  }

  /**
   * @param {string | null} side
   * @param {string} words
   */
  #say(side, words) {
    const name = sideName(this.seat.sideOf(side));
    if (this.#prompt.textContent === `${name?.textContent ?? ""} ${words}`) return;
    fill(this.#prompt, name, " ", html("span", {}, words));
  }

  /**
   * Act out what the shown seat has just been told.
   * @param {Snapshot} before
   * @param {Record<string, string>} drafted
   * @param {boolean} onward it goes on from what was last acted out, whose trails stay
   * @param {boolean} skipped
   */
  async #watch(before, drafted = {}, onward = false, skipped = false) {
    const { seat, board } = this;
    const { events } = seat.snapshot;
    this.planner = null;
    this.#grounds.clear();
    this.pointing.release();
    this.#showOrders();
    board.clearOrders();
    if (!onward) this.#trail = [];
    board.trace(this.#trail);
    if (before.rewinds !== seat.snapshot.rewinds) return this.#log.show(seat.log, seat.view);
    await this.playback.play(before, seat.snapshot, drafted, (event) => {
      if (skipped || document.hidden) this.playback.skip();
      this.#log.add(event, seat.view);
      const opening = OPENINGS.includes(event.kind);
      if (opening) this.#say(event.side, "is acting…");
      this.#phases.follow(event, before.view, opening);
    });
    this.#trail.push(...events.filter((event) => event.side !== seat.side));
    board.trace(this.#trail);
  }

  /** Bring the table to the next decision of someone at this screen, or to the end. */
  async #settle() {
    const { pending } = this.seat.view;
    const { players, dice } = this.seat.snapshot;
    const next = this.seats.find(({ side }) => side === pending?.side && !players[side]);
    if (next && next !== this.seat && !dice) await this.#handOver(next);
    this.planner = this.seat.deciding ? await Planner.open(this.seat) : null;
    this.sight.refresh();
    if (this.seat.snapshot.mode !== this.mode) return this.reopen();
    if (this.seat.view.pending) find("#verdict", HTMLDialogElement).close();
    showJudgment(this);
    const told = this.#verdictShown;
    this.#verdictShown = !this.seat.view.pending;
    if (this.planner) this.#showQuestion(this.planner);
    else if (this.#verdictShown) told || showVerdict(this.seat);
    else if (this.#paused || this.seat.snapshot.dice || this.seat.setting.spectator) return;
    else if (this.seat.snapshot.thinking) this.#awaitThought();
    else if (this.mode === "watch") this.run(() => this.#playOn());
  }

  /** It waits outside the queue, so that the table stays in use. */
  async #awaitThought() {
    if (this.#awaitingThought) return;
    this.#awaitingThought = true;
    const thought = this.seat.awaitThought();
    await Promise.allSettled([thought]);
    this.run(async () => {
      this.#awaitingThought = false;
      await thought;
      if (this.seat.snapshot.thinking && !this.#paused) await this.#playOn();
    });
  }

  async #playOn() {
    const before = this.seat.snapshot;
    await this.seat.playOn();
    await this.#watch(before, {}, this.mode !== "watch");
    await this.#settle();
  }

  /** @param {Seat} seat */
  async #handOver(seat) {
    const { snapshot: before, log } = seat;
    await seat.catchUp();
    if (this.mode === "shared") await lowerCurtain(seat);
    this.seat = seat;
    if (this.mode !== "shared") return;
    this.#log.show(log, seat.view);
    this.board.show(before, null);
    await this.#watch(before);
  }

  /** @param {Planner} planner */
  #showQuestion(planner) {
    const about = this.seat.view.pending?.pieces.flatMap((id) => planner.hexOf(id) ?? []) ?? [];
    if (planner.offers.setting_up || this.#wasSettingUp) this.#face();
    else if (planner.offers.notice) this.#showSurprise(about);
    else this.board.map.reveal(about);
    this.#wasSettingUp = planner.offers.setting_up;
    const [only, ...others] = planner.offers.hexes;
    if (only && !others.length) this.board.map.point(only.hex);
  }

  /** @param {string[]} movers their hexes */
  #showSurprise(movers) {
    this.#showOrders();
    const appeared = this.seat.snapshot.events.findLast(({ kind }) => kind === "appear")?.data.hex;
    this.board.map.reveal(appeared ? [appeared, ...movers] : movers);
  }

  /** Fill the window with the map, about the player's own pieces or zone. */
  #face() {
    this.#showOrders();
    const { geometry, camera } = this.board.map;
    const own = countersOf(this.seat.snapshot).filter(({ side }) => side === (this.seat.side ?? side));
    const { zones = [], offers } = this.planner ?? {};
    const open = offers?.setting_up ? offers.hexes.map(({ hex }) => hex) : [];
    const hexes = [open, zones, own.map(({ hex }) => hex), geometry.hexes].find((h) => h.length);
    camera.fill((hexes ?? []).map((hex) => geometry.centre(hex)));
  }

  /**
   * A refused order is explained where it was given; after anything else the table is read afresh.
   * @param {unknown} error
   */
  async #recover(error) {
    if (!(error instanceof Refused)) throw error;
    if (error.status === 400 && this.planner) {
      this.planner.refusal = error;
      return;
    }
    this.planner = null;
    if (error.status !== 409) await showTrouble(error.reason);
    await Promise.all(this.seats.map((seat) => seat.reread()));
    this.#log.show(this.seat.log, this.seat.view);
    await this.#settle();
    const planner = /** @type {Planner | null} */ (this.planner);
    if (planner) planner.refusal = error;
  }

  /** @param {unknown} error */
  #giveUp(error) {
    if (!(error instanceof Refused)) reportError(error);
    showTrouble(error instanceof Refused ? error.reason : "this page has hit a fault; reload it to play on");
  }
}
