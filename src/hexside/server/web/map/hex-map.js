/**
 * @import { Children } from "../common/dom.js"
 * @import { MapSheet } from "../common/shapes"
 */
import { drawn, fill, html, pieceUnder, svg } from "../common/dom.js";
import { Camera } from "./camera.js";
import { Counters } from "./counters.js";
import { Geometry } from "./geometry.js";
import { followGestures, inFrame } from "./gestures.js";
import { Marks } from "./marks.js";

/**
 * It is `foreseen` if the hex was pointed at first, as it is by a mouse or the keys but not by a finger.
 * @typedef {{ hex: string, piece: string | null, adding: boolean, foreseen: boolean }} Pick
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_STEP = 1.35;

/**
 * A map to pan, zoom and point at by mouse, touch or keyboard. It knows nothing of games.
 * It fires "point" when `pointed` changes, "pick" (a Pick) on a click, and "viewchange".
 */
export class HexMap extends HTMLElement {
  /** @type {string | null} */
  pointed = null;
  /** Whether a pick of the pointed hex would be foreseen. */
  foreseeing = true;
  /** Whether a drag that starts on this counter is the page's to handle, not a pan. */
  grabs = (/** @type {string} */ _piece) => false;
  /** @type {Map<string, SVGGElement>} */
  #layers = new Map();
  /** @type {string | null} */
  #lastPointed = null;

  /**
   * @param {MapSheet} sheet
   * @param {string[]} layers their names from the bottom up, "counters" among them
   */
  constructor(sheet, layers) {
    super();
    this.tabIndex = 0;
    this.role = "application";
    this.ariaLabel = "Map. Arrow keys move the cursor, and Space picks its hex.";
    this.geometry = new Geometry(sheet);
    this.marks = new Marks(this.geometry);
    this.counters = new Counters(this.geometry);
    for (const name of [...layers, "cursor"]) {
      this.#layers.set(name, name === "counters" ? this.counters.element : svg("g", { "data-layer": name }));
    }
    const viewBox = `0 0 ${sheet.width} ${sheet.height}`;
    const paper = html(
      "div",
      { class: "sheet", "aria-hidden": true },
      html("div", { class: "ground" }, drawn(sheet.svg)),
      svg("svg", { class: "overlay", viewBox }, [...this.#layers.values()]),
    );
    this.append(paper);
    this.camera = new Camera(this, paper, sheet.width, sheet.height);
    followGestures(this, this.camera, {
      hover: (event) => {
        this.classList.remove("keyed");
        if (event?.pointerType === "mouse") this.foreseeing = true;
        this.point(event && this.#hexOf(event));
      },
      tap: (event) =>
        this.#pick(this.#hexOf(event), pieceUnder(event), event.shiftKey, event.pointerType === "mouse"),
      grabs: (event) => this.grabs(pieceUnder(event) ?? ""),
    });
  }

  /**
   * Replace what a layer holds.
   * @param {string} layer
   * @param {Children} marks
   */
  draw(layer, ...marks) {
    fill(/** @type {SVGGElement} */ (this.#layers.get(layer)), ...marks);
  }

  /**
   * Replace the drawing of the ground by another of the same hexes.
   * @param {string} markup
   */
  reprint(markup) {
    this.querySelector(".ground")?.replaceChildren(drawn(markup));
  }

  /** @param {string | null} hex */
  point(hex) {
    if (hex === this.pointed) return;
    this.pointed = hex;
    this.#lastPointed = hex ?? this.#lastPointed;
    this.draw("cursor", hex && this.marks.ring(hex, "cursor"));
    this.dispatchEvent(new Event("point"));
  }

  /**
   * Put the keyboard's cursor on a hex.
   * @param {string} hex
   */
  goTo(hex) {
    this.classList.add("keyed");
    this.foreseeing = true;
    this.focus({ preventScroll: true });
    this.point(hex);
    this.reveal([hex]);
  }

  /** @param {string[]} hexes */
  reveal(hexes) {
    const points = hexes.map((hex) => this.geometry.centre(hex));
    this.camera.reveal(points, this.geometry.sheet.side * 1.3);
  }

  /**
   * Zoom out, if need be, until all of the hexes are in view.
   * @param {string[]} hexes
   */
  takeIn(hexes) {
    if (hexes.every((hex) => this.shows(hex))) return;
    this.camera.takeIn(hexes.flatMap((hex) => this.geometry.corners(hex, 1.5)));
  }

  /**
   * Whether the hex is in the window, with no panel over it.
   * @param {string} hex
   */
  shows(hex) {
    const [x, y] = this.camera.toFrame(this.geometry.centre(hex));
    const { left, top } = this.getBoundingClientRect();
    return y > this.camera.covered.top && this.contains(document.elementFromPoint(left + x, top + y));
  }

  /** @param {number} steps in if positive */
  zoom(steps) {
    this.camera.zoom(ZOOM_STEP ** steps, undefined, true);
  }

  /** @param {MouseEvent} event */
  hexUnder(event) {
    return this.geometry.hexAt(this.camera.toSheet(inFrame(this, event)));
  }

  /**
   * Act on a key, and say whether it was one of the map's.
   * @param {KeyboardEvent} event
   */
  press({ key, shiftKey }) {
    const middle = this.geometry.hexAt(this.camera.toSheet([this.clientWidth / 2, this.clientHeight / 2]));
    if (key in ARROWS && shiftKey) this.camera.pan(-160 * ARROWS[key][0], -160 * ARROWS[key][1], true);
    else if (key in ARROWS) {
      const hex = this.geometry.beside(this.#lastPointed ?? middle ?? this.geometry.hexes[0], ...ARROWS[key]);
      this.goTo(hex);
    } else if (key === " ") this.#pick(this.pointed, null, shiftKey, true);
    else if (key === "+" || key === "=") this.zoom(1);
    else if (key === "-") this.zoom(-1);
    else if (key === "0") this.camera.showAll();
    else return false;
    return true;
  }

  /**
   * A fanned counter overhangs its neighbours, but still belongs to its own hex.
   * @param {PointerEvent} event
   */
  #hexOf(event) {
    const counter = event.target instanceof Element ? event.target.closest(".counter") : null;
    return counter?.getAttribute("data-hex") ?? this.hexUnder(event);
  }

  /**
   * @param {string | null} hex
   * @param {string | null} piece
   * @param {boolean} adding
   * @param {boolean} foreseen
   */
  #pick(hex, piece, adding, foreseen) {
    this.foreseeing = foreseen;
    this.point(hex);
    if (hex) this.dispatchEvent(new CustomEvent("pick", { detail: { hex, piece, adding, foreseen } }));
  }
}

customElements.define("hex-map", HexMap);
