/**
 * @import { Desk } from "./desk.js"
 * @import { Path } from "./shapes"
 */
import { fill, find } from "../common/dom.js";
import { partRows, strayRows } from "./form.js";
import { mapRows } from "./palette.js";
import { button } from "./parts.js";

const MAP = "Map";
const FOCUSABLE = "button, input, select, textarea, summary, a";

/** The tabs beside the map, and the one that is open. */
export class Panel {
  #tabs = find("#tabs", HTMLElement);
  #sheet = find("#form", HTMLElement);

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.names = [MAP, ...desk.kit.form.caption];
    const tabs = this.names.map((name) => button(name, () => this.#open(name)));
    fill(this.#tabs, tabs);
    desk.draft.addEventListener("change", (event) => {
      if (/** @type {CustomEvent} */ (event).detail) this.#echo();
      else this.arrange();
    });
    desk.addEventListener("arrange", () => this.arrange());
    desk.addEventListener("review", () => this.#echo());
    desk.addEventListener("tool", () => {
      for (const each of this.#sheet.querySelectorAll("[data-tool]")) {
        each.ariaPressed = String(each.getAttribute("data-tool") === desk.tool?.id);
      }
    });
  }

  /** The focus and the scroll stay where they were. */
  arrange() {
    const { desk } = this;
    const [{ form }, { scrollTop }] = [desk.kit, this.#sheet];
    const holder =
      this.#sheet.contains(document.activeElement) && document.activeElement?.closest("[data-path]");
    const path = holder ? String(holder.getAttribute("data-path")) : null;
    const place = holder
      ? focusables(holder).indexOf(/** @type {HTMLElement} */ (document.activeElement))
      : 0;
    desk.echoes = [];
    const strays = desk.tab === this.names.at(-1) ? strayRows(desk, form, []) : [];
    fill(this.#sheet, desk.tab === MAP ? mapRows(desk) : partRows(desk, form, [], desk.tab), strays);
    for (const tab of this.#tabs.children) tab.ariaPressed = String(tab.textContent === desk.tab);
    this.#sheet.scrollTop = scrollTop;
    if (path !== null) {
      const candidates = focusables(this.#nearest(path.split("."))).filter(
        (each) => !each.matches(":disabled"),
      );
      const same = focusables(this.#nearest(path.split(".")))[place];
      (candidates.includes(same) ? same : candidates.at(-1))?.focus({ preventScroll: true });
    }
    this.#echo();
  }

  /**
   * Open whatever the path leads through, and go to its control.
   * @param {Path} path
   */
  reveal(path) {
    const { desk } = this;
    const steps = desk.fieldsAlong(path);
    for (const step of steps.filter(({ entry }) => entry)) {
      desk.chosen.set(step.path.slice(0, -1).join("."), Number(step.path.at(-1)));
    }
    this.#open(this.#tabOf(path));
    const target = this.#nearest(path);
    for (let at = target.closest("details"); at; at = at.parentElement?.closest("details") ?? null)
      at.open = true;
    target.scrollIntoView({ block: "center" });
    focusables(target)[0]?.focus({ preventScroll: true });
    return target;
  }

  /** @param {Path} path */
  #tabOf(path) {
    const part = this.desk.fieldsAlong(path)[0]?.field.part;
    return path[0] === "map" ? MAP : part || this.names[this.names.length - 1];
  }

  /** @param {string} tab */
  #open(tab) {
    if (tab !== this.desk.tab) this.#sheet.scrollTop = 0;
    this.desk.tab = tab;
    this.desk.take(null);
    this.desk.tell("arrange");
  }

  /**
   * The element for as much of the path as is shown.
   * @param {Path} path
   * @returns {Element}
   */
  #nearest(path) {
    if (!path.length) return this.#sheet;
    return (
      this.#sheet.querySelector(`[data-path="${CSS.escape(path.join("."))}"]`) ??
      this.#nearest(path.slice(0, -1))
    );
  }

  /** Problems are marked without moving anything, since they come while the user works. */
  #echo() {
    for (const echo of this.desk.echoes) echo();
    for (const marked of document.querySelectorAll("[data-finding]")) marked.removeAttribute("data-finding");
    for (const { path, warning } of this.desk.review.findings.toReversed()) {
      const tab = this.#tabOf(path);
      const marked = [
        this.#tabs.children[this.names.indexOf(tab)],
        tab === this.desk.tab && this.#nearest(path),
      ];
      for (const each of marked) if (each) each.setAttribute("data-finding", warning ? "warning" : "error");
    }
  }
}

/**
 * @param {Element} holder
 * @returns {HTMLElement[]}
 */
function focusables(holder) {
  return /** @type {HTMLElement[]} */ (
    holder.matches(FOCUSABLE) ? [holder] : [...holder.querySelectorAll(FOCUSABLE)]
  );
}
