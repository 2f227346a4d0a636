// Which row is said when.
import { on } from "../../editor.js";
import { allItems } from "../../filters.js";

/** @typedef {{ item: HTMLElement, start: number, end: number }} Sentence */

/** @type {Sentence[] | undefined} Made on first use. */
let inOrder;
on("rows", () => (inOrder = undefined));

/**
 * @param {HTMLElement} item
 * @returns {Sentence | undefined} Nothing for a row without times.
 */
export function sentenceOf(item) {
  const { start, end } = item.dataset;
  return start ? { item, start: Number(start), end: Number(end) } : undefined;
}

/**
 * The last to have started by `time`.
 * @param {number} time
 * @returns {Sentence | undefined}
 */
export function sentenceAt(time) {
  inOrder ??= allItems()
    .flatMap((item) => sentenceOf(item) ?? [])
    .sort((a, b) => a.start - b.start);
  let [low, high] = [0, inOrder.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (inOrder[middle].start <= time) low = middle + 1;
    else high = middle;
  }
  return inOrder[low - 1];
}
