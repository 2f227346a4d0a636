// The terms of the whole lecture, fetched once and again when they or a source have changed.
import { api, page } from "../../editor.js";
import { fromServer } from "../../marks.js";

/**
 * @typedef {{ source: string, target: string, kind: "preferred" | "forbidden" | "keep", note: string }} Term
 * @typedef {{ stretch: import("../../marks.js").Stretch, terms: Term[] }} Hit
 * @typedef {[start: number, end: number, ...terms: number[]]} PackedHit
 * @typedef {{ stamp: string, size: number, terms: Term[], units: Record<number, [number, ...PackedHit[]]> }} Lecture
 */

const STALE_MS = 20000;
/** @type {Lecture | undefined} */
let lecture;
let askedAt = -STALE_MS;
let asked = 0;
/** @type {Set<string>} Sources that the last answer lacked, so that none is asked about twice. */
const missed = new Set();

/**
 * Fetches, and sends `glossary` to the document if anything is new.
 * @param {boolean} [evenIfUnchanged]
 */
export async function refresh(evenIfUnchanged = false) {
  const turn = evenIfUnchanged ? ++asked : asked;
  const stamp = evenIfUnchanged ? "" : (lecture?.stamp ?? "");
  askedAt = performance.now();
  const reply = await api("GET", `translations/${page.translation}/terms/?stamp=${stamp}`).catch(() => missed.clear());
  if (turn !== asked || !reply?.stamp) return;
  lecture = reply;
  document.dispatchEvent(new Event("glossary"));
}

/**
 * Undefined while they are not known.
 * @param {import("../../row.js").Row} row
 * @returns {Hit[] | undefined}
 */
export function hitsIn({ id, latest: { source } }) {
  if (performance.now() - askedAt > STALE_MS) refresh();
  if (!lecture?.size) return lecture && [];
  const { terms, units } = lecture;
  const [sum, ...hits] = units[id] ?? [];
  if (sum === adler32(source)) {
    return hits.map(([start, end, ...places]) => ({
      stretch: fromServer(source, [[start, end]])[0],
      terms: places.map((place) => terms[place]),
    }));
  }
  if (!missed.has(`${id} ${source}`) && missed.add(`${id} ${source}`)) refresh(true);
  return undefined;
}

/**
 * Tells whether the server looked at this very text: a source can be fixed, split or merged meanwhile.
 * @param {string} text
 */
function adler32(text) {
  let [low, high] = [1, 0];
  for (const byte of new TextEncoder().encode(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

// The person may be back from the Glossary page.
addEventListener("focus", () => lecture && refresh());
