// Someone was typing in a row while another person joined it to the one above. Their words are handed on.
import { element } from "../../../dom.js";
import { on, rowAt } from "../../editor.js";
import { allItems } from "../../filters.js";
import { keepWhile, sweep } from "../../following.js";
import { goTo } from "../../moving.js";

/** @typedef {import("../../row.js").Row} Row */

/** @type {Map<Row, Set<string>>} For each row typed in, the texts that the join may have taken from it. */
const earlier = new Map();

/** @type {WeakMap<Element, HTMLElement>} For a row that has gone, the one before it in the lecture. */
const heirs = new WeakMap();
let inLectureOrder = allItems();

/**
 * @param {Row} row
 * @returns {Row | undefined}
 */
function above(row) {
  const heir = rowAt(heirs.get(row.item));
  return heir && isGone(heir) ? above(heir) : heir;
}

/** @param {Row} row */
const isGone = (row) => row.item.classList.contains("gone");

/** @param {Row} row */
export function isStranded(row) {
  return isGone(row) && earlier.has(row) && above(row)?.box.value.includes(row.box.value.trim()) === false;
}

/**
 * Puts the row's text into the one above, in place of the earlier text that the join took.
 * @param {Row} row
 */
export function moveUp(row) {
  const heir = above(row);
  if (!heir) return;
  const [own, whole] = [row.box.value.trim(), heir.box.value.trimEnd()];
  const taken = [...(earlier.get(row) ?? [])].filter((text) => whole.endsWith(text));
  const kept = whole.slice(0, whole.length - Math.max(0, ...taken.map((text) => text.length)));
  goTo(heir);
  heir.type(`${kept.trimEnd()} ${own}`.trimStart());
  earlier.delete(row);
  sweep();
}

/** @param {Row} row */
function offerMove(row) {
  const note = row.item.querySelector(".stranded");
  if (!isStranded(row)) return note?.remove();
  if (note) return;
  row.box.after(/** @type {HTMLTemplateElement} */ (element("#stranded")).content.cloneNode(true));
  element(".stranded button", row.item).onclick = () => moveUp(row);
  element(".stranded [name=leave]", row.item).onclick = () => {
    earlier.delete(row);
    goTo(above(row));
    sweep();
  };
}

on("input", (row) => {
  const { text, draft } = row.latest;
  earlier.set(row, (earlier.get(row) ?? new Set()).add((text || draft).trim()));
  if (isGone(row)) offerMove(row);
});
on("rows", (ordered) => {
  inLectureOrder.forEach((item, place) => item.classList.contains("gone") && heirs.set(item, inLectureOrder[place - 1]));
  inLectureOrder = ordered;
  earlier.forEach((_, row) => offerMove(row));
});
keepWhile(isStranded);
