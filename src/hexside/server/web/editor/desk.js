/**
 * @import { Draft } from "./draft.js"
 * @import { Choices, Field, Kit, Path, Review, Table } from "./shapes"
 * @import { Tool } from "./strokes.js"
 */
import { capitalized } from "../common/dom.js";
import { entries, listed } from "./values.js";

/**
 * What all parts of the editor share. It fires "review" when the server's word on the draft comes, "tool" when
 * another is taken up, and "arrange" when the panel must be laid out again.
 */
export class Desk extends EventTarget {
  /** @type {Review} */
  review = { findings: [], counters: 0, captions: {}, choices: [] };
  /** @type {Tool | null} */
  tool = null;
  /** The names of the map's places, its boards' among them. @type {string[]} */
  places = [];
  /** By path, the folds that have been opened or shut. @type {Map<string, boolean>} */
  opened = new Map();
  /** By path, the chosen entry of each list that shows one at a time. @type {Map<string, number>} */
  chosen = new Map();
  /** What keeps words in the panel true between two layouts. @type {(() => void)[]} */
  echoes = [];
  tab = "Map";

  /**
   * @param {Draft} draft
   * @param {Kit} kit
   */
  constructor(draft, kit) {
    super();
    this.draft = draft;
    this.kit = kit;
  }

  /** @param {"review" | "tool" | "arrange"} news */
  tell(news) {
    this.dispatchEvent(new Event(news));
  }

  /** @param {Tool | null} tool */
  take(tool) {
    this.tool = tool;
    this.tell("tool");
  }

  /** @param {() => string} words */
  echo(words) {
    const node = document.createTextNode(words());
    this.echoes.push(() => {
      node.data = words();
    });
    return node;
  }

  /**
   * The side that a path leads into, or that its table names.
   * @param {Path} path
   * @returns {Table | undefined}
   */
  sideAt(path) {
    if (path[0] === "sides") return this.draft.get(path.slice(0, 2));
    const id = this.draft.get([...path.slice(0, -1), "side"]);
    return listed(this.draft.document.sides).find((side) => side?.id === id);
  }

  /** @param {Table | undefined} side */
  nationOf(side) {
    return this.kit.nations.find(({ id }) => id === (side?.nation ?? side?.id));
  }

  /** @param {Table | undefined} side */
  nameOf(side) {
    return String(side?.name || this.nationOf(side)?.name || side?.id || "Side");
  }

  /** @param {Table | undefined} side */
  colourOf(side) {
    return /^#[0-9a-f]{6}$/i.test(side?.colour) ? side?.colour : (this.nationOf(side)?.colour ?? "#ffc933");
  }

  /**
   * @param {Field} field
   * @param {Path} path
   * @returns {Choices}
   */
  choicesFor({ source, choices }, path) {
    const { sides, objectives } = this.draft.document;
    /** @type {Record<string, () => Choices>} */
    const sources = {
      sides: () => listed(sides).map((side) => [side?.id, this.nameOf(side)]),
      nations: () => this.kit.nations.map(({ id, name }) => [id, name]),
      objectives: () => entries(objectives).map(([id]) => [id, this.captionAt(["objectives", id])]),
    };
    const own =
      this.review.choices[Number(path[1])]?.[source] ?? this.nationOf(this.sideAt(path))?.choices[source];
    return [...(sources[source]?.() ?? own ?? []), ...choices];
  }

  /**
   * The form's field for each step of a path, as far as it has any. An entry has that of its list.
   * @param {Path} path
   */
  fieldsAlong(path) {
    /** @type {{ field: Field, path: Path, entry: boolean }[]} */
    const steps = [];
    for (const [depth, key] of path.entries()) {
      const { field, entry } = steps.at(-1) ?? { field: this.kit.form, entry: true };
      const listing = !entry && field.kind !== "table";
      const next = listing ? field : field.fields.find((child) => child.key === key);
      if (!next || (listing && !field.fields.length)) break;
      steps.push({ field: next, path: path.slice(0, depth + 1), entry: listing });
    }
    return steps;
  }

  /**
   * What an entry of a list is called.
   * @param {Path} path
   * @returns {string}
   */
  captionAt(path) {
    const [field, table] = [this.fieldsAlong(path).at(-1)?.field, this.draft.get(path)];
    if (!field) return "";
    if (field.key === "sides") return this.nameOf(table);
    if (field.kind === "pieces") return this.stockOf(table, path)?.name ?? String(table?.type ?? table);
    const words = field.caption.flatMap((key) => {
      const [child, value] = [field.fields.find((each) => each.key === key), table?.[key]];
      return value && child
        ? (new Map(this.choicesFor(child, [...path, key])).get(value) ?? String(value))
        : [];
    });
    const numbered = capitalized(`${field.one} ${Number(path.at(-1)) + 1 || ""}`);
    return (
      (table?.text && String(table.text)) ||
      this.review.captions[path.join(".")] ||
      words.join(", ") ||
      numbered
    );
  }

  /**
   * @param {Table | undefined} entry of a list of pieces
   * @param {Path} path
   */
  stockOf(entry, path) {
    const nation = this.nationOf(entry?.nation ? entry : this.sideAt(path));
    return nation?.stock.find(({ id }) => id === entry?.type);
  }
}
