// Every save of a segment, any of which can be put back.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { editor } from "../editor.js";
import { bind } from "../keys.js";

/** @type {HTMLDialogElement} */
const history = element("#history");

/** @param {import("../row.js").Row} row */
async function showHistory(row) {
  await htmx.ajax("GET", `/units/${row.id}/history/`, { target: history });
  history.showModal();
}

history.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button) history.close();
  if (button?.name === "restore") editor.current?.type(button.value);
});

element("#show-history").onclick = () => editor.current && showHistory(editor.current);
bind("Alt+H", gettext("Shows the segment's history"), showHistory);
