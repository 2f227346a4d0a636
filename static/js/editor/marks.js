// Marks words of the current row. The text itself is never touched, so the caret and undo history are safe.
import { element } from "../dom.js";
import { editor, on } from "./editor.js";

/** @typedef {[start: number, end: number]} Stretch In UTF-16 units, as JavaScript counts. */

/** @type {Map<string, Stretch[]>} */
const inTarget = new Map();
/** @type {Set<string>} */
const inSource = new Set();
// A textarea's own text cannot be marked, so a copy of it lies behind.
const mirror = Object.assign(document.createElement("div"), { className: "mirror", ariaHidden: "true" });

/**
 * Replaces the marks of one kind. They go when the person leaves the row, or changes the marked text.
 * @param {"source" | "target"} side
 * @param {string} kind Style it with `::highlight(SIDE-KIND)`.
 * @param {Stretch[]} stretches
 */
export function mark(side, kind, stretches) {
  const row = editor.current;
  if (!row) return;
  if (side === "source") {
    inSource.add(kind);
    paint(`source-${kind}`, element(".source", row.item), stretches);
  } else {
    follow(row.box);
    inTarget.set(kind, stretches);
    paint(`target-${kind}`, mirror, stretches);
  }
}

/**
 * Python counts code points, which differ after an emoji or a mathematical letter.
 * @param {string} text
 * @param {Stretch[]} stretches
 * @returns {Stretch[]}
 */
export function fromServer(text, stretches) {
  const offset = (/** @type {number} */ points) => [...text].slice(0, points).join("").length;
  return stretches.map(([start, end]) => [offset(start), offset(end)]);
}

/**
 * @param {string} name
 * @param {HTMLElement} holder
 * @param {Stretch[]} stretches
 */
function paint(name, holder, stretches) {
  const text = holder.firstChild;
  if (!CSS.highlights || !(text instanceof Text)) return;
  const ranges = stretches
    .filter(([, end]) => end <= text.length)
    .map(([startOffset, endOffset]) => new StaticRange({ startContainer: text, endContainer: text, startOffset, endOffset }));
  CSS.highlights.set(name, new Highlight(...ranges));
}

/**
 * Moves marks along with the text, and drops those that the change touched.
 * @param {HTMLTextAreaElement} box
 */
function follow(box) {
  const [before, now] = [mirror.textContent ?? "", box.value];
  if (before === now) return;
  let head = 0;
  let tail = 0;
  const shorter = Math.min(before.length, now.length);
  while (head < shorter && before[head] === now[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const shift = now.length - before.length;
  mirror.textContent = now;
  for (const [kind, stretches] of inTarget) {
    /** @type {Stretch[]} */
    const moved = stretches
      .filter(([start, end]) => end < head || start > before.length - tail)
      .map(([start, end]) => (end < head ? [start, end] : [start + shift, end + shift]));
    inTarget.set(kind, moved);
    paint(`target-${kind}`, mirror, moved);
  }
}

on("enter", (row) => {
  for (const kind of inSource) CSS.highlights?.delete(`source-${kind}`);
  for (const kind of inTarget.keys()) CSS.highlights?.delete(`target-${kind}`);
  inTarget.clear();
  Object.assign(mirror, { lang: row.box.lang, dir: row.box.dir, textContent: row.box.value });
  row.box.before(mirror);
});
on("input", (row) => row === editor.current && follow(row.box));
on("update", (row) => row === editor.current && follow(row.box));
