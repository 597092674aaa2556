// What a browser remembers between visits. Some allow nothing, and a page must work there too.

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {boolean} whether the browser took it
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {HTMLInputElement} box a checkbox, which is remembered by its id */
export function rememberBox(box) {
  box.checked = recall(box.id, false);
  box.addEventListener("change", () => remember(box.id, box.checked));
  return box;
}

/** @param {string} name */
export function forget(name) {
  try {
    localStorage.removeItem(name);
  } catch {
    // Then it holds nothing to forget.
  }
}

/** @param {string} start of the names, which are given without it */
export function namesAfter(start) {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith(start));
    return names.map((name) => name.slice(start.length));
  } catch {
    return [];
  }
}
