// A browser may refuse storage, and the table must work without it.

/**
 * @param {string} key
 * @returns {any} null if nothing is kept
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`hexside.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null to forget
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`hexside.${key}`);
    else localStorage.setItem(`hexside.${key}`, JSON.stringify(value));
  } catch {}
}
