/** @import { Path, Standing, Table } from "./shapes" */
import { recall, remember } from "../common/memory.js";
import { request } from "../common/request.js";
import { busily } from "./latest.js";
import { alike, valueAt, withValue } from "./values.js";

const KEEP_MS = 400;

/**
 * The scenario as it stands in the page. It fires "change", with `detail` true if that was only typing.
 * What is not saved is kept in the browser.
 */
export class Draft extends EventTarget {
  /** @type {Table[]} */
  past = [];
  /** @type {Table[]} */
  future = [];
  #typingAt = "";
  #keeping = 0;

  /**
   * @param {Standing} standing
   * @param {Table} document
   */
  constructor(standing, document) {
    super();
    this.standing = standing;
    this.document = document;
    this.saved = document;
    addEventListener("pagehide", () => this.#keeping && this.#keep());
  }

  get changed() {
    return this.document !== this.saved;
  }

  get #key() {
    return `draft.${this.standing.file || this.standing.origin || this.saved.system}`;
  }

  /** @param {Path} path */
  get(path) {
    return valueAt(this.document, path);
  }

  /**
   * @param {Path} path
   * @param {unknown} value undefined to take it out
   */
  set(path, value) {
    if (!alike(this.get(path), value)) this.replace(withValue(this.document, path, value));
  }

  /**
   * All that is typed into one place is one step to undo.
   * @param {Path} path
   * @param {unknown} value
   */
  type(path, value) {
    if (!alike(this.get(path), value)) this.replace(withValue(this.document, path, value), path.join("."));
  }

  /** @param {Table} document */
  replace(document, typingAt = "") {
    if (!typingAt || typingAt !== this.#typingAt) this.past.push(this.document);
    this.future = [];
    this.#show(document, typingAt);
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /**
   * Put a question about it to the server.
   * @param {string} question
   * @param {object} [more]
   */
  ask(question, more) {
    const asked = { origin: this.standing.origin, document: this.document, ...more };
    return busily(() => request(`/api/editor/${question}`, asked));
  }

  /**
   * @param {Standing} standing
   * @param {Table} document as it was saved
   */
  markSaved(standing, document) {
    this.forget();
    this.standing = standing;
    this.saved = document;
    this.#typingAt = "";
    this.#keep();
  }

  /** Take up what was left unsaved, and say whether there was any. It is older than any change to the file. */
  resume() {
    const kept = recall(this.#key);
    if (!kept?.document || alike(kept.document, this.document)) return false;
    this.standing = { ...this.standing, stamp: kept.stamp };
    this.replace(kept.document);
    return true;
  }

  forget() {
    clearTimeout(this.#keeping);
    this.#keeping = 0;
    remember(this.#key, null);
  }

  #keep() {
    this.forget();
    if (this.changed) remember(this.#key, { document: this.document, stamp: this.standing.stamp });
  }

  /**
   * @param {Table[]} from
   * @param {Table[]} to
   */
  #step(from, to) {
    const document = from.pop();
    if (!document) return;
    to.push(this.document);
    this.#show(document, "");
  }

  /**
   * @param {Table} document
   * @param {string} typingAt
   */
  #show(document, typingAt) {
    this.document = document;
    this.#typingAt = typingAt;
    clearTimeout(this.#keeping);
    this.#keeping = setTimeout(() => this.#keep(), KEEP_MS);
    this.dispatchEvent(new CustomEvent("change", { detail: Boolean(typingAt) }));
  }
}
