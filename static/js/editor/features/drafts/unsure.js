// Marks the words that the model was unsure of. Each mark stays until its word is changed.
import { gettext } from "../../../text.js";
import { editor, on, say } from "../../editor.js";
import { addFilter } from "../../filters.js";
import { bind } from "../../keys.js";
import { fromServer, mark } from "../../marks.js";
import { UNCONFIRMED } from "../../moving.js";

/** @typedef {import("../../row.js").Row} Row */
/** @typedef {import("../../marks.js").Stretch} Stretch */

const UNKNOWN = 101;

/** @param {Row} row */
function markDraft(row) {
  if (row !== editor.current) return;
  const { draft, unsure } = row.latest;
  if (!row.item.matches(UNCONFIRMED)) mark("target", "unsure", []);
  else if (row.box.value === draft) {
    const stretches = [...unsure.matchAll(/(\d+)-(\d+)/g)].map((each) => /** @type {Stretch} */ ([+each[1], +each[2]]));
    mark("target", "unsure", fromServer(draft, stretches));
  }
}

/** @param {Row} row */
function selectNext({ box }) {
  // The painted marks have moved along with the typing.
  const marks = [...(CSS.highlights?.get("target-unsure") ?? [])];
  const next = marks.find((each) => each.startOffset >= box.selectionEnd) ?? marks[0];
  if (!next) return say(gettext("No word here is marked as unsure."));
  box.focus();
  box.setSelectionRange(next.startOffset, next.endOffset);
}

/** @param {HTMLElement[]} all */
function leastConfidentFirst(all) {
  const ranked = all.map((item) => {
    const confidence = Number(item.dataset.confidence) || UNKNOWN;
    return { item, rank: item.matches(UNCONFIRMED) ? confidence : UNKNOWN + confidence };
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ item }) => item);
}

on("enter", markDraft);
on("input", markDraft);
on("update", markDraft);
bind("Alt+U", gettext("Selects the next word that the model was unsure of"), selectNext);
addFilter(gettext("Least confident first"), leastConfidentFirst);
