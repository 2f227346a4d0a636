// Returns a segment with a reason. That is a save like any other, so it waits out a dropped network.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { showConflict } from "../../conflict.js";
import { on, outbox, rowOf, say, settle } from "../../editor.js";
import { keep, recall } from "../../kept.js";

/** @typedef {import("../../row.js").Row} Row */

/**
 * @param {Row} row
 * @param {string} reason
 */
function sendBack(row, reason) {
  const edit = { ...row.edit("editing"), state: "returned", reason };
  outbox.add(row.id, edit);
  keep(`reason:${row.id}`, "");
  row.item.dataset.state = "returned";
}

/**
 * @param {Row} row
 * @param {() => void} then
 */
export function askReason(row, then) {
  if (row.item.dataset.state === "untouched") {
    say(gettext("Nobody has translated this segment yet, so it cannot be returned."));
    return;
  }
  /** @type {HTMLDialogElement} */
  const dialog = element("#return");
  /** @type {HTMLTextAreaElement} */
  const box = element("textarea", dialog);
  /** @type {HTMLFormElement} */
  const form = element("form", dialog);
  element(".quoted", dialog).textContent = row.box.value;
  box.value = recall(`reason:${row.id}`);
  box.oninput = () => keep(`reason:${row.id}`, box.value);
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = (event) => {
    if (/** @type {HTMLButtonElement | null} */ (event.submitter)?.value === "cancel") return;
    event.preventDefault();
    box.value = box.value.replaceAll("\0", "").toWellFormed().trim();
    if (!form.reportValidity()) return;
    sendBack(row, box.value);
    dialog.close();
    then();
  };
  dialog.showModal();
}

on("reply", ({ unit, edit }, status, reply) => {
  const row = rowOf(unit);
  if (!row || status === 200 || !["approved", "returned"].includes(edit.state)) return;
  if (status === 400 && !outbox.holds(unit)) row.item.dataset.state = "editing";
  const { reason } = /** @type {{ reason?: string }} */ (edit);
  if (!reason) return;
  keep(`reason:${unit}`, reason);
  if (status !== 409) return;
  showConflict(row, reply, {
    keepMine: () => sendBack(row, reason),
    useTheirs: () => {
      outbox.unpark(unit);
      settle(row);
    },
  });
});
