// Says at all times whether the work is saved, and if not, what to do.
import { element } from "../dom.js";
import { gettext } from "../text.js";

/**
 * @param {import("./outbox.js").Outbox} outbox
 * @param {import("./row.js").Row | undefined} troubled The first row that needs the person's attention.
 */
export function showStatus(outbox, troubled) {
  const isWaiting = outbox.entries.length > 0;
  const problem = (isWaiting && outbox.obstacle) || (troubled ? "attention" : "");
  element("#saving").textContent = problem ? gettext("Not saved") : isWaiting ? gettext("Saving…") : gettext("Saved");
  for (const notice of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-problem]"))) {
    notice.hidden = notice.dataset.problem !== problem;
  }
  element("#show-trouble").onclick = () => troubled?.box.focus();
}
