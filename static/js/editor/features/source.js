// Fixes a misheard word in the source of one segment.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { api, editor, hear, outbox } from "../editor.js";
import { bind } from "../keys.js";

/** @type {HTMLDialogElement} */
const dialog = element("#fix");
/** @type {HTMLTextAreaElement} */
const box = element("textarea", dialog);
const problem = element(".errorlist", dialog);

/** @param {import("../row.js").Row} row */
function offerFix(row) {
  const seen = (box.value = row.latest.source);
  problem.textContent = "";
  element("form", dialog).onsubmit = async (event) => {
    if (/** @type {HTMLButtonElement | null} */ (event.submitter)?.value === "cancel") return;
    event.preventDefault();
    try {
      await outbox.saved(row.id);
      hear(await api("PUT", `units/${row.id}/source/`, { source: box.value, seen }));
      dialog.close();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  dialog.showModal();
}

element("#fix-source").onclick = () => editor.current && offerFix(editor.current);
bind("F2", gettext("Fixes a misheard word in the source"), offerFix);
