// Reading and changing a document by path. A change makes a new document, and shares the rest with the old.
/** @import { Field, Path, Table } from "./shapes" */

/**
 * @param {any} value
 * @returns {value is Table}
 */
export function isTable(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {any} value
 * @returns {any[]} empty unless it is a list
 */
export function listed(value) {
  return Array.isArray(value) ? value : [];
}

/**
 * @param {any} value
 * @returns {[string, any][]} none unless it is a table
 */
export function entries(value) {
  return isTable(value) ? Object.entries(value) : [];
}

/**
 * @param {any} root
 * @param {Path} path
 */
export function valueAt(root, path) {
  return path.reduce((value, key) => (value && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

/**
 * @param {any} root
 * @param {Path} path
 * @param {unknown} value undefined to take it out
 * @returns {any}
 */
export function withValue(root, [key, ...rest], value) {
  const inner = rest.length ? withValue(valueAt(root, [key]), rest, value) : value;
  if (typeof key === "number") return listed(root).toSpliced(key, 1, ...(inner === undefined ? [] : [inner]));
  const table = { ...(isTable(root) ? root : {}), [key]: inner };
  if (inner === undefined) delete table[key];
  return table;
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export function alike(a, b) {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/**
 * The entries of a list, or of a table of named ones.
 * @param {Field} field
 * @param {any} value
 * @returns {[string | number, any][]}
 */
export function members(field, value) {
  return field.kind === "named" ? entries(value) : [...listed(value).entries()];
}

/**
 * Every value in a table that the form describes.
 * @param {Field} field
 * @param {any} table
 * @param {Path} path
 * @returns {Generator<{ field: Field, path: Path, value: any, owner: Field }>}
 */
export function* described(field, table, path = []) {
  for (const child of field.fields) {
    const [value, at] = [valueAt(table, [child.key]), [...path, child.key]];
    if (value === undefined) continue;
    yield { field: child, path: at, value, owner: field };
    if (child.kind === "table") yield* described(child, value, at);
    else if (child.fields.length) {
      for (const [key, entry] of members(child, value)) yield* described(child, entry, [...at, key]);
    }
  }
}

/**
 * With all that names a side or an objective following its new id.
 * @param {Field} form
 * @param {Table} document
 * @param {string} source
 * @param {string} old
 * @param {string} [id] none if it is gone
 */
export function renamed(form, document, source, old, id) {
  let changed = document;
  for (const { field, path, value } of described(form, document)) {
    if (field.source !== source || ![value].flat().includes(old)) continue;
    const named = Array.isArray(value) ? value.flatMap((each) => (each === old ? (id ?? []) : each)) : id;
    changed = withValue(changed, path, named);
  }
  return changed;
}

/**
 * @param {(number: number) => string} name
 * @param {string[]} taken
 */
export function firstFree(name, taken) {
  let number = 1;
  while (taken.includes(name(number))) number++;
  return name(number);
}
