// The list of hits, and which of them are ticked.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";

/**
 * @typedef {{ start: number, before: string, found: string, new: string, after: string }} Hit
 * @typedef {{ id: number, translation: number, state: string, seen: string, hits: Hit[] }} Found
 * @typedef {{ units: Found[], lectures: Record<string, { title: string, url: string }>, more: boolean }} Reply
 * @typedef {{ unit: Found, hit: Hit, isTicked: boolean }} Line
 */

// Thousands of lines are drawn only as the list is scrolled.
const BATCH = 100;
const list = element("#replace-hits");
const summary = element("#replace-found");
/** @type {HTMLInputElement} */
const all = element("#replace-all");
/** @type {HTMLTemplateElement} */
const template = element("#replace-hit");
/** @type {Line[]} */
let lines = [];
/** @type {Reply["lectures"]} */
let lectures = {};
let [drawn, sought, isOfSource, isOfCourse] = [0, "", false, false];

const nameOf = (/** @type {Line} */ { unit, hit }) => `${unit.id} ${unit.seen} ${hit.start}`;

/**
 * @param {Reply | undefined} reply
 * @param {Record<string, string>} query
 * @param {boolean} areLeftOver By a replacement. They start unticked, so that it is not repeated by mistake.
 */
export function show(reply, query, areLeftOver) {
  const unticked = new Set(query.find === sought && !isOfSource ? lines.filter((line) => !line.isTicked).map(nameOf) : []);
  sought = query.find;
  [drawn, isOfSource, isOfCourse] = [0, query.side === "source", query.scope === "course"];
  lines = (reply?.units ?? []).flatMap((unit) => unit.hits.map((hit) => ({ unit, hit, isTicked: false })));
  for (const line of lines) line.isTicked = !isOfSource && !areLeftOver && !unticked.has(nameOf(line));
  lectures = reply?.lectures ?? {};
  summary.textContent = describe(reply);
  all.hidden = isOfSource || !lines.length;
  showTicks();
  list.replaceChildren();
  draw();
}

/** @param {Reply | undefined} reply */
function describe(reply) {
  const counts = { hits: lines.length.toLocaleString(), segments: reply?.units.length.toLocaleString() ?? 0 };
  if (!reply) return gettext("Type what to find. Nothing changes until you press Replace.");
  if (!lines.length) return gettext("Nothing found. Try fewer letters, or other options.");
  if (reply.more) return gettext("These are the first %(hits)s hits. For the rest, replace these or narrow the search.", counts);
  return gettext("Hits: %(hits)s. Segments: %(segments)s.", counts);
}

function draw() {
  for (const end = Math.min(drawn + BATCH, lines.length); drawn < end; drawn++) {
    const { translation } = lines[drawn].unit;
    if (isOfCourse && translation !== lines[drawn - 1]?.unit.translation) {
      list.appendChild(document.createElement("h3")).textContent = lectures[translation].title;
    }
    list.append(drawLine(lines[drawn]));
  }
}

/** @param {Line} line */
function drawLine(line) {
  const { unit, hit } = line;
  const item = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  const [link, old, fresh] = ["a", "del", "ins"].map((name) => element(name, item));
  const { lang, dir } = element(isOfSource ? "#rows .source" : "#rows textarea");
  Object.assign(link, { lang, dir, href: `${lectures[unit.translation].url}#unit-${unit.id}` });
  link.dataset.unit = String(unit.id);
  old.before(hit.before);
  fresh.after(hit.after);
  [old.textContent, fresh.textContent] = [hit.found, hit.new];
  element(".badge", item).hidden = unit.state !== "untouched" || isOfSource;
  /** @type {HTMLInputElement} */
  const tick = element("input", item);
  tick.checked = line.isTicked;
  tick.onchange = () => {
    line.isTicked = tick.checked;
    showTicks();
  };
  return item;
}

function showTicks() {
  all.checked = count() > 0;
  all.indeterminate = all.checked && count() < lines.length;
}

export const count = () => lines.filter((line) => line.isTicked).length;

/** The ticked hits, as the API takes them. */
export function chosen() {
  /** @type {Map<Found, number[]>} */
  const starts = new Map();
  for (const { unit, hit, isTicked } of lines) if (isTicked) starts.set(unit, [...(starts.get(unit) ?? []), hit.start]);
  return [...starts].map(([{ id, seen }, each]) => ({ id, seen, starts: each }));
}

/** @param {(id: number, event: Event) => void} visit Called when a hit's link is followed. */
export function onVisit(visit) {
  list.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link) visit(Number(link.dataset.unit), event);
  });
}

all.onchange = () => {
  for (const line of lines) line.isTicked = all.checked;
  for (const tick of list.querySelectorAll("input")) tick.checked = all.checked;
};
list.onscroll = () => list.scrollTop + 3 * list.clientHeight > list.scrollHeight && draw();
