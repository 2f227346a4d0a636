// Follows the live feed: new drafts, other people's saves, and segments that come and go.
import { listen } from "../live.js";
import { editor, emit, hear, items, list, on, outbox, page, rowAt } from "./editor.js";
import { goTo } from "./moving.js";
import { unitIn } from "./row.js";

let since = Number(page.since);
let layout = Number(page.layout);

/** Fetches the rows again, and changes only what differs, so that focus, caret and undo history stay. */
export async function rearrange() {
  const response = await fetch(`${location.pathname}rows/`, { redirect: "error" });
  if (!response.ok) throw new Error(response.statusText);
  const fresh = document.createElement("template");
  fresh.innerHTML = await response.text();
  /** @type {HTMLElement[]} */
  const ordered = [];
  for (const item of /** @type {HTMLElement[]} */ ([...fresh.content.children])) {
    const known = document.getElementById(item.id);
    if (known) renew(known, item);
    else if (ordered.length) ordered[ordered.length - 1].after(item);
    else list.prepend(item);
    ordered.push(known ?? item);
  }
  const kept = new Set(ordered);
  for (const item of items()) item.classList.toggle("gone", !kept.has(item));
  sweep();
  reorder(ordered);
  emit("rows", ordered);
}

/**
 * @param {HTMLElement} known
 * @param {HTMLElement} item
 */
function renew(known, item) {
  known.firstElementChild?.replaceWith(/** @type {Element} */ (item.firstElementChild));
  for (const name of ["start", "end", "slide"]) {
    if (item.dataset[name]) known.dataset[name] = item.dataset[name];
    else delete known.dataset[name];
  }
  if (known.dataset.version !== item.dataset.version) hear({ ...unitIn(item), id: Number(item.id.slice(5)) });
}

/** A row that has left the lecture stays while someone's text is in it. */
function sweep() {
  for (const item of [...list.querySelectorAll(".gone")]) {
    const row = rowAt(item);
    if (!row || outbox.holds(row.id) || row.hasConflict || row === editor.current) continue;
    item.remove();
  }
}

/** @param {HTMLElement[]} ordered */
function reorder(ordered) {
  if (list.classList.contains("filtered")) return;
  const now = items().filter((item) => !item.classList.contains("gone"));
  if (now.every((item, place) => item === ordered[place])) return;
  const wasFocused = document.activeElement === editor.current?.box;
  list.append(...ordered);
  if (wasFocused) goTo(editor.current);
}

on("enter", (_, previous) => previous?.item.classList.contains("gone") && sweep());

export function follow() {
  listen(
    () => `${page.live}${since}/`,
    (message) => {
      since = message.since ?? since;
      for (const unit of message.units ?? []) hear(unit);
      if (message.layout > layout) rearrange().then(() => (layout = message.layout), console.warn);
      emit("message", message);
    },
  );
}
