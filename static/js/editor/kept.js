// What this person has chosen or half typed in this lecture. It outlives a reload where the browser allows.
import { page } from "./editor.js";

/** @type {Map<string, string>} For a browser that stores nothing. */
const inMemory = new Map();
const keyOf = (/** @type {string} */ name) => `${page.store.replace("unsent", "kept")}:${name}`;

/** @param {string} name */
export function recall(name) {
  try {
    return inMemory.get(name) ?? localStorage.getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value Empty to forget it.
 */
export function keep(name, value) {
  try {
    if (value) localStorage.setItem(keyOf(name), value);
    else localStorage.removeItem(keyOf(name));
    inMemory.delete(name);
  } catch {
    inMemory.set(name, value);
  }
}
