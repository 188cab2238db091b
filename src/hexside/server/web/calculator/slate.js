/** @import { Army, Entry, Form, Listed, Party, Values } from "./shapes" */

/** What the player has filled in. It keeps what the present attack does not ask, for when he comes back. */
export class Slate {
  /** @type {Record<Party, Listed[]>} */
  listed = { firers: [], targets: [] };
  /** @type {Values} */
  values = {};
  /** @type {Set<string>} */
  rules = new Set();

  /** @param {Form} form */
  constructor(form) {
    this.form = form;
    this.attack = form.attacks[0];
    /** @type {Record<Party, Army>} */
    this.armies = { firers: form.armies[0], targets: form.armies[1] };
  }

  /**
   * @param {Party} party
   * @param {string} type
   */
  unit(party, type) {
    const unit = this.armies[party].units.find(({ id }) => id === type);
    if (!unit) throw new Error(`the army has no ${type}`);
    return unit;
  }

  /**
   * The types that can be added.
   * @param {Party} party
   */
  offered(party) {
    return this.armies[party].units.filter(({ attacks, suffers }) =>
      (party === "firers" ? attacks : suffers).includes(this.attack.id),
    );
  }

  /**
   * @param {Party} party
   * @param {Listed} piece
   */
  entries(party, piece) {
    const { entries } = this.unit(party, piece.type);
    const listed = this.listed[party];
    const above = listed
      .slice(0, listed.indexOf(piece))
      .flatMap(({ type }) => this.unit(party, type).entries);
    return this.attack[party].entries.filter(
      ({ id, among_several, after }) =>
        entries.includes(id) && (!among_several || listed.length > 1) && (!after || above.includes(after)),
    );
  }

  get switchedOn() {
    return this.attack.switches.filter((id) => this.rules.has(id));
  }

  get situation() {
    return this.attack.entries.filter((entry) => !entry.switch || this.switchedOn.includes(entry.switch));
  }

  /** @param {string} id */
  chooseAttack(id) {
    this.attack = this.form.attacks.find((attack) => attack.id === id) ?? this.attack;
    this.#prune();
  }

  /**
   * The other party's army changes places with it.
   * @param {Party} party
   * @param {string} id
   */
  chooseArmy(party, id) {
    const army = this.form.armies.find((each) => each.id === id) ?? this.armies[party];
    if (army === this.armies[party === "firers" ? "targets" : "firers"]) {
      this.swap();
    } else {
      this.armies[party] = army;
      this.listed[party] = [];
    }
  }

  swap() {
    this.armies = { firers: this.armies.targets, targets: this.armies.firers };
    this.listed = { firers: this.listed.targets, targets: this.listed.firers };
    this.#prune();
  }

  /**
   * A switch brings on those that it needs, and takes off those that need it.
   * @param {string} id
   * @param {boolean} on
   */
  turn(id, on) {
    if (on) this.rules.add(id);
    else this.rules.delete(id);
    for (const each of this.form.switches) {
      if (on && each.id === id) for (const need of each.needs) this.rules.add(need);
      if (!on && each.needs.includes(id)) this.rules.delete(each.id);
    }
  }

  #prune() {
    for (const party of /** @type {Party[]} */ (["firers", "targets"])) {
      const offered = this.offered(party).map(({ id }) => id);
      const kept = this.listed[party].filter(({ type }) => offered.includes(type));
      this.listed[party] = kept.slice(0, this.attack[party].most);
    }
  }

  /** Null until each party that needs a piece has one. */
  question() {
    if ((this.attack.firers.most && !this.listed.firers.length) || !this.listed.targets.length) return null;
    const pieces = (/** @type {Party} */ party) =>
      this.listed[party].map((piece) => ({
        type: piece.type,
        values: asked(this.entries(party, piece), piece.values),
      }));
    return {
      attack: this.attack.id,
      attacker: this.armies.firers.id,
      defender: this.armies.targets.id,
      firers: pieces("firers"),
      targets: pieces("targets"),
      values: asked(this.situation, this.values),
      rules: this.switchedOn,
    };
  }
}

/**
 * What was given under another attack counts only if this entry allows it too.
 * @param {Entry} entry
 * @param {Values} values
 */
export function valueFor(entry, values) {
  const value = values[entry.id];
  if (typeof value !== typeof entry.default) return entry.default;
  return typeof value === "string" && !entry.choices.some(([id]) => id === value) ? entry.default : value;
}

/**
 * @param {Entry[]} entries
 * @param {Values} values
 */
function asked(entries, values) {
  return Object.fromEntries(entries.map((entry) => [entry.id, valueFor(entry, values)]));
}
