// Follows the live feed: new drafts, other people's saves, and segments that come and go.
import { element } from "../dom.js";
import { listen } from "../live.js";
import { arrange } from "./blocks.js";
import { editor, emit, hear, items, list, on, outbox, page, rowAt } from "./editor.js";
import { unitIn } from "./row.js";

const RETRY_MS = 3000;
const TIMEOUT_MS = 120000;
let retry = 0;
let since = Number(page.since);
let layout = Number(page.layout);

let fetching = Promise.resolve();
/** @type {Map<number, Parameters<typeof hear>[0]>} News of rows that are still on their way. */
const early = new Map();
/** @type {((row: import("./row.js").Row) => boolean)[]} */
const keepers = [(row) => outbox.holds(row.id) || row.hasConflict || row.isRefused || row === editor.current];

/**
 * Gives another reason for a row that has left the lecture to stay on the page.
 * @param {(row: import("./row.js").Row) => boolean} keeper
 */
export const keepWhile = (keeper) => keepers.push(keeper);

/**
 * Resolves once the rows are as in this layout, or could not be fetched. Then it tries again by itself.
 * @param {number} wanted
 */
export function rearrange(wanted) {
  // One at a time, or a late answer would bring back an older layout.
  fetching = fetching.then(async () => {
    if (wanted <= layout) return;
    try {
      await fetchRows();
      layout = wanted;
    } catch {
      clearTimeout(retry);
      retry = setTimeout(rearrange, RETRY_MS, wanted);
    }
  });
  return fetching;
}

/** Changes only what differs, so that focus, caret and undo history stay. */
async function fetchRows() {
  const response = await fetch(`${location.pathname}rows/`, { redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(response.statusText);
  const fresh = document.createElement("template");
  fresh.innerHTML = await response.text();
  /** @type {HTMLElement[]} */
  const ordered = [];
  for (const item of /** @type {HTMLElement[]} */ ([...fresh.content.querySelectorAll(".unit")])) {
    const known = document.getElementById(item.id);
    if (known) renew(known, item);
    else if (ordered.length) ordered[ordered.length - 1].after(item);
    else items()[0].before(item);
    ordered.push(known ?? item);
  }
  const kept = new Set(ordered);
  for (const item of items()) item.classList.toggle("gone", !kept.has(item));
  early.forEach((unit) => hear(unit));
  early.clear();
  reorder(ordered);
  emit("rows", ordered);
  sweep();
}

/**
 * @param {HTMLElement} known
 * @param {HTMLElement} item
 */
function renew(known, item) {
  const [time, newTime] = [known, item].map((each) => element("time", each));
  if (time.textContent !== newTime.textContent) time.textContent = newTime.textContent;
  for (const name of ["start", "end", "slide"]) {
    if (item.dataset[name] === known.dataset[name]) continue;
    if (item.dataset[name]) known.dataset[name] = item.dataset[name];
    else delete known.dataset[name];
  }
  if (known.dataset.version !== item.dataset.version) hear({ ...unitIn(item), id: Number(item.id.slice(5)) });
}

/** A row that has left the lecture stays while someone's text is in it. */
export function sweep() {
  for (const item of [...list.querySelectorAll(".gone")]) {
    const row = rowAt(item);
    if (row && !keepers.some((keeps) => keeps(row))) item.remove();
  }
}

/** @param {HTMLElement[]} ordered */
function reorder(ordered) {
  if (list.classList.contains("filtered")) return;
  const now = items().filter((item) => !item.classList.contains("gone"));
  if (now.every((item, place) => item === ordered[place])) return;
  arrange(ordered);
}

on("enter", (_, previous) => previous?.item.classList.contains("gone") && sweep());
on("update", (row) => row.item.classList.contains("gone") && sweep());

export function follow() {
  listen(
    () => `${page.live}${since}/`,
    (message) => {
      since = message.since ?? since;
      for (const unit of message.units ?? []) {
        if (document.getElementById(`unit-${unit.id}`)) hear(unit);
        else early.set(unit.id, unit);
      }
      if (message.layout > layout) rearrange(message.layout);
      emit("message", message);
    },
  );
}
