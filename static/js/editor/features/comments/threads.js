// The lecture's threads, and those of the current row in the panel. The live feed brings them all.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor, on } from "../../editor.js";

/**
 * @typedef {{ author: string, text: string, at: string }} Comment
 * @typedef {{ id: number, unit: number, changed: number, resolved_by: string | null, comments: Comment[] }} Thread
 */

export const card = element("#comments");
const holder = element(".threads", card);
/** @type {Map<number, Thread>} */
export const threads = new Map();
/** @type {Map<number, Map<number, Thread>>} */
const byUnit = new Map();
/** @type {Intl.DateTimeFormat | undefined} Slow to make, and most lectures never need it. */
let dates;

const threadsOf = (/** @type {number} */ unit) => [...(byUnit.get(unit)?.values() ?? [])];
/** @param {string} id */
function copyOf(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (element(id, card));
  return /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
}

/** @param {Comment} comment */
function renderComment({ author, text, at }) {
  dates ??= new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  const item = copyOf("#comment");
  element("b", item).textContent = author;
  element(".quiet", item).textContent = dates.format(new Date(at));
  element(".quoted", item).textContent = text;
  return item;
}

/** @param {Thread} thread */
function render({ id, resolved_by, comments }) {
  const item = copyOf(resolved_by ? "#resolved-thread" : "#open-thread");
  item.dataset.thread = String(id);
  if (resolved_by) element("summary", item).textContent = gettext("Resolved by %(name)s", { name: resolved_by });
  element(".row", item).before(...comments.map(renderComment));
  return item;
}

function show() {
  const shown = threadsOf(editor.current?.id ?? 0).sort((one, other) => one.id - other.id);
  if (!shown.length && !holder.firstChild) return;
  const focused = holder.contains(document.activeElement) && document.activeElement?.closest("[data-thread]");
  holder.replaceChildren(...shown.map(render));
  if (!(focused instanceof HTMLElement)) return;
  /** @type {HTMLElement | null} */ (holder.querySelector(`[data-thread="${focused.dataset.thread}"] :is(summary, button)`))?.focus();
}

/** @param {Thread} thread */
export function hearThread(thread) {
  const known = threads.get(thread.id) ?? thread;
  if (thread.changed < known.changed) return;
  threads.set(thread.id, thread);
  byUnit.get(known.unit)?.delete(thread.id);
  byUnit.set(thread.unit, (byUnit.get(thread.unit) ?? new Map()).set(thread.id, thread));
  if ([known.unit, thread.unit].includes(editor.current?.id ?? 0)) show();
}

on("enter", show);
on("message", (message) => message.threads?.forEach(hearThread));
