// The translation as subtitles: the server's cues, kept true to what is in each row's box.
import { api, on, outbox, page, rowOf } from "../../editor.js";
import { allItems } from "../../filters.js";

/** @typedef {{ start_ms: number, end_ms: number, text: string }} Cue */

/** @type {Map<number, { cues: Cue[], madeFor: string | undefined }>} */
const byUnit = new Map();
let isAsked = false;

/** Once, unless it fails. Until then a row is one long cue. */
export async function fetchCues() {
  if (isAsked) return;
  isAsked = true;
  const asked = allItems().map((item) => {
    const unit = Number(item.id.replace("unit-", ""));
    const madeFor = outbox.holds(unit) ? undefined : item.querySelector("textarea")?.value;
    return { unit, madeFor, start: Number(item.dataset.start) };
  });
  /** @type {(Cue & { unit: number })[]} */
  const all = await api("GET", `translations/${page.translation}/cues/`).catch(() => []);
  const owned = Map.groupBy(all, (cue) => cue.unit);
  /** @type {Cue[]} */
  let cues = [];
  for (const { unit, madeFor, start } of all.length ? asked : []) {
    // A cue that two sentences share is listed under the first.
    cues = [...cues.filter((cue) => cue.end_ms > start), ...(owned.get(unit) ?? [])];
    if (!byUnit.has(unit)) byUnit.set(unit, { cues, madeFor });
  }
}

addEventListener("online", () => (isAsked = false));
on("rows", () => {
  byUnit.clear();
  isAsked = false;
});

document.addEventListener("strip", (event) => {
  const { unit, cues } = /** @type {CustomEvent} */ (event).detail;
  byUnit.set(unit, { cues, madeFor: rowOf(unit)?.box.value });
});

/** Cues differ from their sentence in spaces and line breaks. */
const squeeze = (/** @type {string} */ text) => text.replace(/\s/g, "");

/**
 * Keeps the cues at either end that `text` still has, and makes one of all that lies between.
 * @param {Cue[]} cues
 * @param {string} text
 */
function fit(cues, text) {
  const letters = squeeze(text);
  const pieces = cues.map((cue) => squeeze(cue.text));
  if (pieces.join("") === letters) return cues;
  let [first, last, from, to] = [0, cues.length - 1, 0, letters.length];
  while (first < last && letters.startsWith(pieces[first], from)) from += pieces[first++].length;
  while (first < last && letters.slice(from, to).endsWith(pieces[last])) to -= pieces[last--].length;
  const places = [...text.matchAll(/\S/g)].map((letter) => letter.index);
  const between = text.slice(places[from] ?? text.length, places[to] ?? text.length).trim();
  const changed = { start_ms: cues[first].start_ms, end_ms: cues[last].end_ms, text: between };
  return [...cues.slice(0, first), changed, ...cues.slice(last + 1)];
}

/**
 * With only this row's text in them.
 * @param {import("../../row.js").Row} row
 */
function cuesOf(row) {
  const known = byUnit.get(row.id)?.cues;
  return known?.length ? fit(known, row.box.value) : [{ start_ms: 0, end_ms: 0, text: row.box.value }];
}

/**
 * @param {import("../../row.js").Row} row
 * @param {number} time
 */
export function subtitleAt(row, time) {
  const known = byUnit.get(row.id);
  const cues = known?.cues.length && known.madeFor === row.box.value ? known.cues : cuesOf(row);
  return (cues.findLast((cue) => cue.start_ms <= time) ?? cues[0]).text;
}

/** @param {import("../../row.js").Row} row */
export function subtitleAtCaret(row) {
  const cues = cuesOf(row);
  let left = squeeze(row.box.value.slice(0, row.box.selectionEnd)).length;
  return (cues.find((cue) => (left -= squeeze(cue.text).length) <= 0) ?? cues[0]).text;
}
