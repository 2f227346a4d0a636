// What reviewers have said of each row, and what they changed.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor, on, outbox, rowOf } from "../../editor.js";

/**
 * @typedef {import("../../row.js").Row} Row
 * @typedef {{ unit: number, reviewer: string, verdict: string, submitted: string, text: string, reason: string }} Review
 */

/** @type {Map<number, Review>} The latest of each marked row. The live feed brings them. */
export const reviews = new Map();

/**
 * A returned row says why, wherever the person is.
 * @param {Row} row
 */
function showReason(row) {
  const review = row.latest.review === "returned" ? reviews.get(row.id) : undefined;
  row.item.querySelector(".reason")?.remove();
  if (!review?.reason) return;
  const note = Object.assign(document.createElement("p"), { className: "reason" });
  note.appendChild(document.createElement("b")).textContent = gettext("Returned by %(name)s:", { name: review.reviewer });
  note.append(" ", Object.assign(document.createElement("bdi"), { textContent: review.reason }));
  element(".remark", row.item).after(note);
}

/**
 * The current row's text waits while the caret is in it, but a verdict on that very text need not.
 * @param {Row} row
 */
function takeVerdict(row) {
  const { latest, seen } = row;
  const isVerdict = latest.state === "approved" || latest.review === "returned";
  const isSameText = latest.text === row.box.value && latest.source === seen.source;
  if (!isVerdict || !isSameText || outbox.holds(row.id) || row.hasConflict) return;
  row.seen = { ...seen, state: latest.state, version: latest.version };
  row.item.dataset.state = latest.state;
}

on("update", (row) => {
  if (reviews.has(row.id)) showReason(row);
  if (row === editor.current) takeVerdict(row);
});

on("message", (message) => {
  for (const review of /** @type {Review[]} */ (message.reviews ?? [])) {
    reviews.set(review.unit, review);
    const row = rowOf(review.unit);
    if (row) showReason(row);
  }
});

// Rows that have just appeared may have been heard of before.
on("rows", () => [...reviews.keys()].map(rowOf).forEach((row) => row && showReason(row)));
