// The page of house rules: the shelf, the draft in the form, and the way on to the table and the lab.
/** @import { Kept, Kit, Review, Table } from "./shapes" */
import { fill, find, html } from "../common/dom.js";
import { request } from "../common/request.js";
import { clauseCard } from "./clause.js";
import { settle, tableOf } from "./draft.js";
import { showReview } from "./verdict.js";

const API = "/api/house-rules";
const PAUSE_MS = 120;
const TEXTS = /** @type {const} */ (["title", "id", "author", "note"]);

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, HTMLElement));
const scenario = find("#scenario", HTMLSelectElement);

/** @param {() => Promise<unknown>} act */
function attempt(act) {
  return act().catch((error) => fill(part("problem"), error.message));
}

class Desk {
  /** @type {Table} */
  draft = { system: "", clauses: [] };
  /** @type {Kept | null} the file that the draft was opened from */
  kept = null;
  opened = ""; // the table as it was then
  pressed = false; // Save has been, so a missing name is worth saying
  asked = 0;
  timer = 0;

  /** @param {Kit} kit */
  constructor(kit) {
    this.kit = kit;
  }

  /** @param {string} system */
  gameOf(system) {
    return this.kit.games.find(({ systems }) => systems.includes(system)) ?? this.kit.games[0];
  }

  get game() {
    return this.gameOf(this.draft.system);
  }

  get table() {
    return tableOf(this.game, this.draft);
  }

  get altered() {
    return JSON.stringify(this.table) !== this.opened;
  }

  mayLeave() {
    return !this.altered || confirm("This rule has changes that are not saved. Leave them?");
  }

  /** @param {string} system */
  openBlank(system) {
    this.open({ system: this.gameOf(system).systems[0], clauses: [{}] });
  }

  /**
   * @param {Table} table
   * @param {Kept | null} kept
   */
  open(table, kept = null) {
    this.draft = { ...structuredClone(table), id: kept ? table.id : undefined };
    [this.kept, this.pressed] = [kept, false];
    for (const clause of this.draft.clauses) settle(this.game, clause);
    this.opened = JSON.stringify(this.table);
    for (const name of TEXTS) field(name).value = this.draft[name] ?? "";
    field("system").value = this.game.systems[0];
    history.replaceState(null, "", kept ? `?rule=${kept.table.id}` : location.pathname);
    this.showShelf();
    this.changed("");
  }

  /** @param {string} [focus] with it the clauses are drawn again, and the control of that name has the focus */
  changed = (focus) => {
    if (focus !== undefined) this.showClauses();
    const named = `[name="${focus}"]`;
    const control = document.querySelector(`${named}:checked`) ?? document.querySelector(named);
    if (control instanceof HTMLElement) control.focus();
    this.showStanding();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => attempt(() => this.review()), PAUSE_MS);
  };

  async review() {
    const asked = ++this.asked;
    /** @type {Review} */
    const review = await request(`${API}/review`, { table: this.table, file: this.kept?.file });
    if (asked === this.asked) {
      field("id").placeholder = review.id;
      showReview(review, this.pressed || this.kept !== null);
    }
    return review;
  }

  async save() {
    clearTimeout(this.timer);
    this.pressed = true;
    if ((await this.review()).problems.length) {
      fill(part("standing"), "Not saved: first mend what is marked in red.");
      document.querySelector(".remarks .problem")?.scrollIntoView({ block: "center" });
      return;
    }
    const { file, shelf } = await request(API, {
      table: this.table,
      file: this.kept?.file,
      was: this.kept?.table,
    });
    this.kit.shelf = shelf;
    const kept = this.kit.shelf.rules.find((rule) => rule.file === file);
    if (kept) this.open(kept.table, kept);
  }

  /**
   * @param {string} file
   * @param {string} name
   */
  async discard(file, name) {
    if (!confirm(`Delete “${name}”? Games and scenarios that carry it keep their own copy.`)) return;
    this.kit.shelf = await request(`${API}/${encodeURIComponent(file)}`, undefined, "DELETE");
    if (file === this.kept?.file) this.openBlank(this.draft.system);
    else this.showShelf();
  }

  showClauses() {
    const { game, changed } = this;
    const { clauses } = this.draft;
    const cards = clauses.map((clause, n) => {
      const remove = () => {
        clauses.splice(n, 1);
        changed(`clauses[${Math.max(1, n)}].when`);
      };
      return clauseCard(
        { game, clause, place: `clauses[${n + 1}]`, changed },
        n + 1,
        clauses.length > 1 ? remove : null,
      );
    });
    fill(part("clauses"), cards);
    part("another").hidden = clauses.length >= game.most;
  }

  showShelf() {
    /** @type {(table: Table, kept: Kept | null) => Node} */
    const entry = (table, kept) => {
      const onclick = () => this.mayLeave() && this.open(table, kept);
      const current = kept !== null && kept.file === this.kept?.file;
      const words = [html("b", {}, table.title), html("small", {}, this.gameOf(table.system).title)];
      return html("li", {}, html("button", { type: "button", "aria-current": current, onclick }, words));
    };
    const { rules, spoilt } = this.kit.shelf;
    const broken = spoilt.map(({ file, problem }) => {
      const onclick = () => attempt(() => this.discard(file, file));
      const remove = html("button", { type: "button", class: "quiet", onclick }, "Delete it");
      const summary = html("summary", {}, `${file} cannot be used`);
      return html("li", { class: "spoilt" }, html("details", {}, summary, html("p", {}, problem), remove));
    });
    const none = rules.length + spoilt.length === 0 && html("li", { class: "none" }, "None yet.");
    fill(
      part("shelf"),
      rules.map((kept) => entry(kept.table, kept)),
      broken,
      none,
    );
    fill(
      part("examples"),
      this.kit.examples.map((table) => entry(table, null)),
    );
  }

  showStanding() {
    const { kept, draft, game } = this;
    const saved = kept !== null && !this.altered;
    fill(part("game"), `House rule · ${game.title}`);
    fill(part("name"), draft.title?.trim() || "Your new rule");
    fill(part("by"), draft.author?.trim() && `by ${draft.author}`);
    fill(
      part("standing"),
      saved ? "Saved. Briefings and the lab offer it." : "Save it, to play it or measure it.",
    );
    part("onward").hidden = !saved;
    part("filed").hidden = !kept;
    if (!kept) return;
    part("download").setAttribute("href", `/house-rules/${encodeURIComponent(kept.file)}`);
    const chosen = scenario.value;
    const fitting = this.kit.scenarios.filter(({ system }) => game.systems.includes(system));
    fill(
      scenario,
      fitting.map(({ id, title }) => html("option", { value: id, selected: id === chosen }, title)),
    );
    const [where, rules] = [encodeURIComponent(scenario.value), `rules=${kept.table.id}`];
    part("play").setAttribute("href", `/scenarios/${where}?${rules}`);
    part("measure").setAttribute("href", `/lab?scenario=${where}&${rules}`);
  }
}

/** @param {Desk} desk */
function listen(desk) {
  /** @type {(element: Element, event: string, act: () => unknown) => void} */
  const on = (element, event, act) => element.addEventListener(event, () => attempt(async () => act()));
  for (const name of TEXTS) {
    on(field(name), "input", () => {
      desk.draft[name] = field(name).value;
      desk.changed();
    });
  }
  on(field("system"), "change", () => {
    desk.draft.system = field("system").value;
    for (const clause of desk.draft.clauses) settle(desk.game, clause);
    desk.changed("");
  });
  on(part("another"), "click", () =>
    desk.changed(`clauses[${desk.draft.clauses.push(settle(desk.game, {}))}].when`),
  );
  on(part("new"), "click", () => {
    if (!desk.mayLeave()) return;
    desk.openBlank(desk.draft.system);
    field("title").focus();
  });
  on(part("copy"), "click", () =>
    desk.open({ ...desk.table, title: `Copy of ${desk.draft.title}`.slice(0, 60) }),
  );
  on(part("delete"), "click", () => desk.kept && desk.discard(desk.kept.file, desk.kept.table.title ?? ""));
  on(scenario, "change", () => desk.showStanding());
  on(part("rule"), "submit", () => desk.save());
  part("rule").addEventListener("submit", (event) => event.preventDefault());
  find("#save", HTMLButtonElement).disabled = false;
  const picker = find("#file", HTMLInputElement);
  on(part("open"), "click", () => desk.mayLeave() && picker.click());
  on(picker, "change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    picker.value = "";
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const table = await request(`${API}/read`, { name: file.name, content });
    desk.open(table);
    desk.draft.id = field("id").value = table.id;
    desk.changed();
  });
  addEventListener("beforeunload", (event) => desk.altered && event.preventDefault());
}

attempt(async () => {
  const desk = new Desk(await request(API));
  const asked = new URLSearchParams(location.search);
  fill(
    field("system"),
    desk.kit.games.map(({ title, systems }) => html("option", { value: systems[0] }, title)),
  );
  listen(desk);
  const kept = desk.kit.shelf.rules.find(({ table }) => table.id === asked.get("rule"));
  if (kept) desk.open(kept.table, kept);
  else desk.openBlank(asked.get("system") ?? "");
  part("rule").classList.add("ready");
});
