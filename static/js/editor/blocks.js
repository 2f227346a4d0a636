// Rows lie in blocks, and the browser skips those that are off screen. Asking it to skip single rows
// would have it look at thousands for every frame.
import { editor, list } from "./editor.js";

const ROWS_IN_A_BLOCK = 25;
const USUAL_ROW_PX = 64;

/**
 * The next or the previous row's element, shown or not.
 * @param {Element} item
 * @param {"nextElementSibling" | "previousElementSibling"} direction
 */
export function neighbour(item, direction) {
  let block = item.parentElement?.[direction];
  while (block && !block.firstElementChild) block = block[direction];
  return item[direction] ?? (direction === "nextElementSibling" ? block?.firstElementChild : block?.lastElementChild);
}

/**
 * Puts these rows in this order. The current row is not moved, as that would take its focus and undo history.
 * @param {HTMLElement[]} ordered
 */
export function arrange(ordered) {
  const place = ordered.findIndex((item) => item === editor.current?.item);
  const block = ordered[place]?.parentElement;
  block?.before(...blocksOf(ordered.slice(0, place)));
  if (block) block.after(...blocksOf(ordered.slice(place + 1)));
  else list.prepend(...blocksOf(ordered));
  resize();
}

/** Call after hiding or showing rows, so that the scroll bar stays true. */
export function resize() {
  for (const block of /** @type {HTMLElement[]} */ ([...list.children])) {
    const shown = block.querySelectorAll(":scope > :not([hidden])").length;
    block.hidden = !shown;
    block.style.containIntrinsicHeight = `auto ${shown * USUAL_ROW_PX}px`;
    if (!block.firstElementChild) block.remove();
  }
}

/** @param {HTMLElement[]} rows */
function blocksOf(rows) {
  return Array.from({ length: Math.ceil(rows.length / ROWS_IN_A_BLOCK) }, (_, index) => {
    const block = document.createElement("div");
    block.append(...rows.slice(index * ROWS_IN_A_BLOCK, (index + 1) * ROWS_IN_A_BLOCK));
    return block;
  });
}
