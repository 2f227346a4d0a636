// Fixes a misheard word in the source of one segment.
import { element } from "../dom.js";

/**
 * @param {import("./row.js").Row} row
 * @param {import("./outbox.js").Outbox} outbox
 * @param {(unit: import("./row.js").Unit) => void} onFixed
 */
export function offerFix(row, outbox, onFixed) {
  /** @type {HTMLDialogElement} */
  const dialog = element("#fix");
  /** @type {HTMLTextAreaElement} */
  const box = element("textarea", dialog);
  const problem = element(".errorlist", dialog);
  const seen = row.latest.source;
  box.value = seen;
  problem.textContent = "";
  outbox.send();
  element("form", dialog).onsubmit = async (event) => {
    if (/** @type {HTMLButtonElement | null} */ (event.submitter)?.value === "cancel") return;
    event.preventDefault();
    try {
      if (outbox.holds(row.id)) throw new Error("The translation is not saved yet");
      const response = await outbox.request("PUT", `${row.id}/source/`, { source: box.value, seen });
      const reply = await response.json();
      if (response.ok) {
        onFixed(reply);
        dialog.close();
        row.box.focus();
      } else {
        problem.textContent = Object.values(reply).flat().join(" ");
      }
    } catch {
      problem.textContent = "The server has not answered. Try again in a moment.";
    }
  };
  dialog.showModal();
}
