// Searches the memory for the selected words.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor } from "../../editor.js";
import { bind } from "../../keys.js";

/** @type {HTMLDialogElement} */
const dialog = element("#concordance");
/** @type {HTMLFormElement} */
const form = element("[role=search]", dialog);
/** @type {HTMLInputElement} */
const query = element("input", form);
/** @type {HTMLSelectElement} */
const side = element("select", form);
const found = element(".found", dialog);
let searches = 0;

/** @param {import("../../row.js").Row} row */
function open({ box }) {
  const isInBox = document.activeElement === box && box.selectionStart < box.selectionEnd;
  const selected = (isInBox ? box.value.slice(box.selectionStart, box.selectionEnd) : String(getSelection())).trim();
  if (selected) {
    query.value = selected.slice(0, query.maxLength).toWellFormed();
    side.value = "";
  }
  dialog.showModal();
  query.focus();
  query.select();
  search();
}

async function search() {
  const number = ++searches;
  const address = `${form.action}?${new URLSearchParams({ q: query.value, side: side.value })}`;
  const response = await fetch(address, { redirect: "error" }).catch(() => undefined);
  const html = response?.ok ? await response.text().catch(() => "") : "";
  if (number !== searches) return;
  if (html) found.innerHTML = html;
  else found.textContent = gettext("The server has not answered. Try again in a moment.");
}

form.onsubmit = side.onchange = (event) => {
  event.preventDefault();
  search();
};

// A search field would take the first Escape for itself, to clear its text.
query.onkeydown = (event) => {
  if (event.key !== "Escape" || event.isComposing) return;
  event.preventDefault();
  dialog.close();
};

found.onclick = ({ target }) => {
  const hit = target instanceof HTMLButtonElement && target.closest("li");
  if (!hit) return;
  const translated = element(".translated", hit);
  const selection = getSelection();
  const isPart = translated.contains(selection?.anchorNode ?? null) && translated.contains(selection?.focusNode ?? null);
  const text = (isPart && String(selection)) || (translated.textContent ?? "");
  dialog.close();
  const row = editor.current;
  if (!row) return;
  // A closing dialog gives the focus back, but leaves the document's selection behind.
  row.box.blur();
  row.insert(text);
};

element("#show-concordance").onclick = () => editor.current && open(editor.current);
bind("Ctrl+K", gettext("Searches the memory for the selected words"), open);
