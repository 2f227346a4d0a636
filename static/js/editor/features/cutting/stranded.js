// Someone was typing in a row while another person joined it to the one above. Their words are handed on.
import { element } from "../../../dom.js";
import { on } from "../../editor.js";
import { keepWhile, sweep } from "../../following.js";
import { beside, goTo } from "../../moving.js";

/** @typedef {import("../../row.js").Row} Row */

/** @type {Map<Row, Set<string>>} For each row typed in, the texts that the join may have taken from it. */
const earlier = new Map();

/** @param {Row} row */
const above = (row) => beside(row, "previousElementSibling", ":not(.gone)");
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
on("rows", () => earlier.forEach((_, row) => offerMove(row)));
keepWhile(isStranded);
