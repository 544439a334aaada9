// What one tab remembers over a reload. A browser that blocks storage remembers nothing.

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(`akari-${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`akari-${name}`, value);
  } catch {
    // It lasts until the reload.
  }
}
