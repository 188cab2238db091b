/**
 * @import { Children } from "../common/dom.js"
 * @import { Preview } from "../common/shapes"
 * @import { Table } from "./table.js"
 */
import { fill, find, html } from "../common/dom.js";
import { Refused } from "../common/request.js";
import { button, keycap } from "./dock.js";
import { ShotForecast } from "./forecast.js";
import { HexInspector } from "./inspector.js";
import { aims, confirms, nextToAct, whyIdle } from "./picking.js";
import { GameSituation } from "./situation.js";
import { refusalLine, remarks } from "./words.js";

const GAP = 8;

/** What the table says about the hex or button that the player points at. */
export class Pointing {
  #tip = find("#tip", HTMLElement);
  #menu = find("#choices", HTMLElement);
  #forecast = find("shot-forecast", ShotForecast);
  #situation = find("game-situation", GameSituation);
  #inspector = find("hex-inspector", HexInspector);
  /** @type {(() => Promise<() => void>) | null} */
  #wanted = null;
  #asking = false;
  /** @type {Promise<unknown>} */
  #answer = Promise.resolve();
  #hushed = false;
  /** @type {string | null} a clicked hex with markers, whose card stays up so that its links can be reached */
  #kept = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.map = table.board.map;
    this.map.addEventListener("point", () => this.refresh());
    this.map.addEventListener("pick", () => {
      const hex = this.map.pointed ?? "";
      this.#kept = hex in table.seat.snapshot.markers ? hex : null;
    });
    find("aside", HTMLElement).addEventListener("pointerleave", () => {
      this.release();
      this.refresh();
    });
    addEventListener("resize", () => this.#situation.fit(this.#forecast));
    this.map.addEventListener("viewchange", () => this.#position());
  }

  release() {
    this.#kept = null;
  }

  /**
   * Ask nothing about the decision while its answer is on the way, since the server would be past it.
   * @param {() => Promise<void>} send
   */
  async hushedFor(send) {
    this.#hushed = true;
    await this.#answer.catch(() => null);
    await send().finally(() => {
      this.#hushed = false;
    });
  }

  refresh() {
    const { planner, seat, sight } = this.table;
    const hex = this.map.pointed;
    const inspected = hex ?? this.#kept;
    this.#ask(async () => {
      const [ground, sighting, said] = await Promise.all([
        inspected && this.table.groundOf(inspected),
        sight.lineTo(hex),
        hex && !sight.looking ? this.#about(hex) : null,
      ]);
      return () => {
        this.#inspector.show(this.table.playback.playing ? null : inspected, ground ?? "", seat, planner);
        this.map.draw("line", sighting?.marks);
        this.#show(said?.preview ?? null, sighting?.words ?? said?.words ?? []);
      };
    });
  }

  /** @param {() => Promise<Preview> | Preview | undefined} previewed */
  consider(previewed) {
    this.#ask(async () => {
      const preview = (this.#hushed ? null : await previewed()) ?? null;
      return () => this.#show(preview, []);
    });
  }

  /** Open or close the list of what a click could have meant. */
  showChoices() {
    const { planner, commands } = this.table;
    const choices = planner?.choices ?? [];
    if (this.#menu.contains(document.activeElement)) this.map.focus({ preventScroll: true });
    this.#menu.hidden = !choices.length;
    const buttons = choices.map(({ label, preview }, n) => {
      const onclick = (/** @type {PointerEvent} */ event) =>
        commands.choose(n, event.pointerType === "mouse");
      const attributes = { onclick, ...commands.previewing(() => preview) };
      const warnings = preview?.warnings.map((text) => html("small", { class: "danger" }, text));
      return button(label, attributes, html("span", {}, label, warnings), n < 9 && keycap(String(n + 1)));
    });
    fill(this.#menu, buttons);
    this.#position();
  }

  /**
   * @param {string} hex
   * @returns {Promise<{ preview?: Preview, words: Children } | null>}
   */
  async #about(hex) {
    const { planner } = this.table;
    if (!planner || this.#hushed) return null;
    if (planner.choices.length) return { preview: planner.choices[0].preview, words: [] };
    if (confirms(planner, hex)) return { words: [html("p", { class: "hint" }, "Click again to confirm")] };
    if (!aims(planner, hex)) {
      const idle = hex !== planner.lastHex && whyIdle(planner, hex);
      const onward = this.map.foreseeing && nextToAct(planner, hex).length > 0;
      const hint = onward && html("p", { class: "hint" }, "Click to confirm the move, and take these next");
      return idle ? { words: [refusalLine(idle), hint] } : null;
    }
    const [preview, ...others] = await planner.aim(hex);
    if (!preview) return null;
    if (preview.refusal) return { words: [refusalLine(preview.refusal)] };
    const more = others.filter((other) => !other.refusal).length;
    return {
      preview,
      words: [
        ...describe(preview),
        more > 0 && html("p", { class: "hint" }, `Click to choose among ${more + 1} orders`),
      ],
    };
  }

  /**
   * @param {Preview | null} preview
   * @param {Children} words
   */
  #show(preview, words) {
    const { planner, board } = this.table;
    board.sketch(preview);
    this.#forecast.show(preview?.forecasts.length ? preview.forecasts : (planner?.drafted?.forecasts ?? []));
    this.#situation.fit(this.#forecast);
    fill(this.#tip, ...words);
    this.#tip.hidden = !this.#tip.childElementCount;
    this.#position();
  }

  #position() {
    this.#beside(this.#tip, this.map.pointed);
    this.#beside(this.#menu, this.table.planner?.lastHex);
  }

  /**
   * Stand a box above or below a hex, away from the selection, so that it hides no path.
   * @param {HTMLElement} box
   * @param {string | null | undefined} hex
   */
  #beside(box, hex) {
    if (!hex || box.hidden) return;
    const { camera, geometry, clientWidth, clientHeight } = this.map;
    const { planner, sight } = this.table;
    const origin = sight.observer ?? planner?.hexOf(planner.selection[0]) ?? hex;
    const [x, y] = camera.toFrame(geometry.centre(hex));
    const away = geometry.sheet.side * camera.scale;
    const [above, below] = [y - away - box.offsetHeight, y + away];
    const fitsBelow = below + box.offsetHeight < clientHeight - camera.covered.bottom;
    const downward = geometry.centre(origin)[1] < geometry.centre(hex)[1] && fitsBelow;
    const down = downward || above < GAP ? below : above;
    const across = Math.min(x - box.offsetWidth / 2, clientWidth - box.offsetWidth - GAP);
    box.style.translate = `${Math.round(Math.max(camera.covered.left + GAP, across))}px ${Math.round(down)}px`;
  }

  /**
   * One question at a time, and only the newest is answered, so that a sweep of the mouse builds no queue.
   * @param {() => Promise<() => void>} question resolves to what shows its answer
   */
  async #ask(question) {
    this.#wanted = question;
    if (this.#asking) return;
    this.#asking = true;
    this.#tip.ariaBusy = "true";
    try {
      while (this.#wanted) {
        /** @type {() => Promise<() => void>} */
        const asked = this.#wanted;
        const answer = asked();
        this.#answer = answer;
        const show = await answer.catch((error) => {
          if (!(error instanceof Refused)) throw error;
          return () => this.#show(null, [refusalLine(error)]);
        });
        if (asked !== this.#wanted) continue;
        this.#wanted = null;
        show();
      }
    } finally {
      this.#asking = false;
      this.#tip.ariaBusy = "false";
    }
  }
}

/** @param {Preview} preview */
function describe(preview) {
  const { label, paths, forecasts } = preview;
  const costs = [...new Set(paths.map((path) => path.cost))].join(", ");
  const exposed = new Set(paths.flatMap((path) => path.exposed)).size;
  return [
    (paths.length > 0 || !forecasts.length) && html("b", {}, label),
    costs && html("p", {}, costs),
    exposed > 0 &&
      html("p", { class: "exposed" }, `Open to fire in ${exposed} ${exposed > 1 ? "hexes" : "hex"}`),
    ...remarks(preview),
  ];
}
