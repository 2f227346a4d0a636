// Splits a segment, or joins it with the next, in this language only.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { editor, rowAt, say } from "../editor.js";
import { allItems } from "../filters.js";
import { bind } from "../keys.js";
import { beside } from "../moving.js";
import { recut, whenSaved } from "./cutting/recutting.js";
import { offerSplit } from "./cutting/splitting.js";
import { isStranded, moveUp } from "./cutting/stranded.js";

/** @typedef {import("../row.js").Row} Row */

let isBusy = false;

/** @param {Row} row */
async function join(row) {
  if (isStranded(row)) return moveUp(row);
  const place = allItems().indexOf(row.item);
  const next = rowAt(allItems()[place + 1]);
  if (place < 0) throw new Error(gettext("This segment is no longer in the lecture."));
  if (!next) throw new Error(gettext("This is the last segment, so there is none to join it with."));
  if (beside(row) !== next) throw new Error(gettext("The filter hides the next segment. Show all segments to join them."));
  await whenSaved(row, next);
  await recut(row, "join", { next_id: next.id, next_version: next.seen.version });
  say(gettext("Joined. To take it back, split at the same place."));
}

/**
 * One at a time, so that a key that is held down does not join the whole lecture.
 * @param {(row: Row) => Promise<void>} action
 */
const guarded = (action) => async (/** @type {unknown} */ _, event = { repeat: false }) => {
  if (isBusy || event.repeat || !editor.current) return;
  isBusy = true;
  await action(editor.current).catch((error) => say(error.message));
  isBusy = false;
};

element("#split-segment").onclick = guarded(offerSplit);
element("#join-segments").onclick = guarded(join);
bind("Alt+S", gettext("Splits the segment, with the translation divided at the caret"), guarded(offerSplit));
bind("Alt+J", gettext("Joins the segment with the next"), guarded(join));
