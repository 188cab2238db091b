/**
 * @import { Desk } from "./desk.js"
 * @import { Standing } from "./shapes"
 */
import { fill, find, html } from "../common/dom.js";
import { Refused } from "../common/request.js";
import { ask, complain, notify, row } from "./parts.js";
import { alike } from "./values.js";

const CHANGED_ON_DISK = 409;

/** Saves the draft, asks before anything could be lost, and says how it stands. */
export class Saving {
  /** Where a changed map goes, once the user has said. */
  #mapGoes = "";
  /** @type {Promise<boolean> | null} */
  #underWay = null;
  #leaving = false;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.draft = desk.draft;
    this.draft.addEventListener("change", () => this.show());
    addEventListener(
      "beforeunload",
      (event) => this.draft.changed && !this.#leaving && event.preventDefault(),
    );
  }

  show() {
    const { changed, standing, document: scenario, past, future } = this.draft;
    const unsaved = standing.origin ? "A copy, not saved yet" : "Not saved yet";
    const title = String(scenario.title || "Untitled");
    document.title = `${changed ? "• " : ""}${title} · Editor · Hexside`;
    fill(find("h1", HTMLElement), title);
    const state = find("#state", HTMLElement);
    fill(
      state,
      this.desk.kit.system,
      " · ",
      standing.file ? (changed ? "Changes not saved" : "Saved") : unsaved,
    );
    state.title = standing.file;
    find("#undo", HTMLButtonElement).disabled = !past.length;
    find("#redo", HTMLButtonElement).disabled = !future.length;
  }

  /** @returns {Promise<boolean>} whether it is saved */
  save(copy = false) {
    this.#underWay ??= this.#save({ copy })
      .catch((error) => {
        complain(error);
        return false;
      })
      .finally(() => {
        this.#underWay = null;
      });
    return this.#underWay;
  }

  /**
   * Save if need be, and go on.
   * @param {(id: string) => string} address
   * @param {boolean} sound whether it must be fit to play
   */
  async leaveFor(address, sound) {
    const { draft } = this;
    if ((draft.changed || !draft.standing.origin) && !(await this.save())) return;
    const { findings } = sound ? await draft.ask("review") : { findings: [] };
    if (findings.every((/** @type {{ warning: boolean }} */ { warning }) => warning)) {
      return location.assign(address(encodeURIComponent(draft.standing.origin)));
    }
    notify("It is saved, but cannot be played until the things in the list are put right.");
    find("#problems", HTMLDetailsElement).open = true;
    document.querySelector("#problems li button")?.dispatchEvent(new MouseEvent("click"));
  }

  /** Give up what is not saved, and show the file as it is. */
  revert() {
    this.#leaving = true;
    this.draft.forget();
    location.reload();
  }

  /**
   * @param {{ copy?: boolean, overwrite?: boolean }} how
   * @returns {Promise<boolean>}
   */
  async #save(how) {
    const { draft } = this;
    if (!(await (how.copy || !draft.standing.file ? this.#settleTitle() : this.#settleMap()))) return false;
    const sent = draft.document;
    try {
      const more = { ...how, stamp: draft.standing.stamp, to_map_file: this.#mapGoes === "file" };
      /** @type {Standing} */
      const standing = await draft.ask("save", more);
      if (standing.file !== draft.standing.file) notify(`Saved as ${standing.file}`);
      draft.markSaved(standing, sent);
      history.replaceState(null, "", `/editor/scenarios/${encodeURIComponent(standing.origin)}`);
      this.show();
      return true;
    } catch (error) {
      if (!(error instanceof Refused) || error.status !== CHANGED_ON_DISK) throw error;
      const answers = {
        copy: "Save mine as a copy",
        overwrite: "Save over it",
        revert: "Give mine up",
        "": "Cancel",
      };
      const answer = await ask("The file has changed", [html("p", {}, error.reason)], answers);
      if (answer === "revert") this.revert();
      return answer === "copy" || answer === "overwrite" ? this.#save({ [answer]: true }) : false;
    }
  }

  /** A new file is named after it. */
  async #settleTitle() {
    const input = html("input", { type: "text", value: this.draft.document.title, required: true });
    const words = { label: "Its title", hint: "The file is named after it." };
    const asked = ask("Save as a new scenario", [row(words, [], "wide", input)], {
      save: "Save",
      "": "Cancel",
    });
    input.select();
    if (!(await asked)) return false;
    this.draft.set(["title"], input.value.trim());
    return true;
  }

  async #settleMap() {
    const { standing, document: scenario, saved } = this.draft;
    if (!standing.map_file || this.#mapGoes || alike(scenario.map, saved.map)) return true;
    const why = html("p", {}, `The map is the file ${standing.map_file}, which other scenarios may use too.`);
    const answers = { scenario: "For this scenario only", file: "Change that file", "": "Cancel" };
    this.#mapGoes = await ask("You have changed the map", [why], answers);
    return Boolean(this.#mapGoes);
  }
}
