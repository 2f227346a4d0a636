// Shows the other text under the person's own, and lets them choose. The history keeps both.
import { element } from "../dom.js";
import { gettext } from "../text.js";
import { on } from "./editor.js";

// The other text may change again before the person has chosen.
on("update", (row) => {
  const quoted = row.item.querySelector(".conflict .quoted");
  if (!quoted || quoted.textContent === row.latest.text) return;
  quoted.textContent = row.latest.text;
  element(".conflict .who", row.item).textContent = gettext("The other text has changed again.");
});

/**
 * @param {import("./row.js").Row} row
 * @param {{ changed_by: string | null, source_changed: boolean }} theirs
 * @param {{ keepMine: () => void, useTheirs: () => void }} choices
 */
export function showConflict(row, theirs, choices) {
  /** @type {HTMLTemplateElement} */
  const template = element("#conflict");
  if (!row.hasConflict) row.box.after(template.content.cloneNode(true));
  const panel = element(".conflict", row.item);
  const who = { name: theirs.changed_by ?? gettext("Someone") };
  element(".who", panel).textContent = theirs.source_changed
    ? gettext("%(name)s changed the source meanwhile.", who)
    : gettext("%(name)s saved another text first.", who);
  element(".quoted", panel).textContent = row.latest.text;
  row.item.dataset.state = "editing";
  for (const [name, choose] of Object.entries(choices)) {
    element(`[name=${name}]`, panel).onclick = () => {
      panel.remove();
      row.rebase(row.latest.version);
      choose();
      row.box.focus();
    };
  }
}
