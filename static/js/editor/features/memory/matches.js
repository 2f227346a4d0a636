// The current row's matches. Those of the rows that may come next are fetched ahead.
import { gettext } from "../../../text.js";
import { api, editor, on, say } from "../../editor.js";
import { bind } from "../../keys.js";
import { UNCONFIRMED, beside } from "../../moving.js";
import { draw } from "./card.js";

/** @typedef {import("../../row.js").Row} Row */
/** @typedef {{ source: string, results: import("./card.js").Match[], is_complete: boolean }} Reply */

// Long enough for the save before it to go first, and for a held arrow key to ask for nothing.
const DELAY_MS = 60;
const RETRY_MS = 2000;
const FRESH_MS = 30000;

/** @type {WeakMap<Row, { reply: Reply, era: number, at: number }>} */
const known = new WeakMap();
/** Rises with each confirmation that the page hears of, which may be a match for any row. */
let era = 0;
let timer = 0;
let isFetching = false;
let isUnreachable = false;

/** @param {Row} row */
function replyFor(row) {
  const reply = known.get(row)?.reply;
  return reply?.source === row.latest.source ? reply : undefined;
}

/** @param {Row | undefined} row */
function needsFetching(row) {
  const held = row && known.get(row);
  return Boolean(row && !(held && replyFor(row) && held.era === era && Date.now() - held.at < FRESH_MS));
}

function show() {
  const reply = editor.current && replyFor(editor.current);
  draw(reply?.results ?? [], remarkOn(reply), use);
}

/** @param {Reply | undefined} reply */
function remarkOn(reply) {
  if (!reply) return isUnreachable ? gettext("Matches will be back with the server.") : gettext("Looking…");
  if (!reply.is_complete) return gettext("The memory is being indexed. More may come in a moment.");
  return reply.results.length ? "" : gettext("No similar sentence yet. Ctrl+K finds words.");
}

function fetchSoon(delay = DELAY_MS) {
  clearTimeout(timer);
  timer = setTimeout(fetchNext, delay);
}

/** One request at a time, which leaves a slow line to the saves. */
async function fetchNext() {
  const { current } = editor;
  if (!current || isFetching) return;
  const row = [current, beside(current), beside(current, "nextElementSibling", UNCONFIRMED)].find(needsFetching);
  if (!row) return;
  const asked = { era, at: Date.now() };
  isFetching = true;
  /** @type {Reply | undefined} */
  const reply = await api("GET", `units/${row.id}/matches/`).catch(() => undefined);
  isFetching = false;
  isUnreachable = !reply;
  if (reply) known.set(row, { ...asked, reply, ...(!reply.is_complete && { at: 0 }) });
  show();
  if (reply) fetchSoon(replyFor(row)?.is_complete ? 0 : RETRY_MS);
}

/** @param {number} place */
function use(place) {
  const match = editor.current && replyFor(editor.current)?.results[place];
  if (match) editor.current?.type(match.target);
  else say(gettext("There is no match %(number)s for this segment.", { number: place + 1 }));
}

function outdate() {
  era++;
  fetchSoon();
}

on("enter", () => {
  show();
  fetchSoon();
});
on("reply", ({ edit }, status) => status === 200 && (edit.state !== "editing" || isUnreachable) && outdate());
on("message", ({ units = [] }) => {
  const isNews = (/** @type {{ state: string }} */ { state }) => state === "translated" || state === "approved";
  if (units.some(isNews)) outdate();
});
on("update", (row) => {
  if (row !== editor.current || !known.has(row) || replyFor(row)) return;
  show();
  fetchSoon();
});
addEventListener("online", outdate);

bind("Ctrl+1", gettext("Puts in a match from the memory"), () => use(0), "Ctrl+1, 2, 3");
bind("Ctrl+2", "", () => use(1));
bind("Ctrl+3", "", () => use(2));
