// Find and replace, with a preview and one undo.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { api, editor, outbox, page, rowOf, showNewest } from "../editor.js";
import { bind } from "../keys.js";
import { goTo } from "../moving.js";
import * as preview from "./replace/preview.js";

const PAUSE_MS = 400;
const path = `translations/${page.translation}/`;
/** @type {HTMLDialogElement} */
const dialog = element("#replace");
/** @type {HTMLFormElement} */
const form = element("form", dialog);
/** @type {HTMLInputElement} */
const sought = element("[name=find]", form);
/** @type {HTMLButtonElement} */
const go = element("#replace-go");
const [problem, outcome, last] = [".errorlist", "#replace-outcome", "#replace-last"].map((each) => element(each, dialog));

/** @type {Record<string, string> | undefined} What the preview is of. Nothing while it is out of date. */
let previewed;
let [asking, timer, isBusy] = [0, 0, false];

/** @typedef {{ changed: number, skipped: number }} Counts */
const replaced = (/** @type {Counts} */ counts) => [
  gettext("Segments changed: %(changed)s.", counts),
  gettext("Left alone, as they have changed since the preview or would be empty: %(skipped)s.", counts),
];
const undone = (/** @type {Counts} */ counts) => [
  gettext("Segments put back: %(changed)s.", counts),
  gettext("Edited since, and left alone: %(skipped)s.", counts),
];

function showChoice() {
  const count = preview.count();
  go.disabled = isBusy || !previewed || !count;
  go.textContent = count ? gettext("Replace %(count)s", { count: count.toLocaleString() }) : gettext("Replace");
}

function outdate() {
  clearTimeout(timer);
  previewed = undefined;
  showChoice();
  return ++asking;
}

async function search(areLeftOver = false) {
  const ticket = outdate();
  const query = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  dialog.classList.toggle("in-source", query.side === "source");
  problem.textContent = "";
  try {
    await outbox.saved();
    const found = query.find ? await api("GET", `${path}find/?${new URLSearchParams(query)}`) : undefined;
    if (ticket !== asking) return;
    preview.show(found, query, areLeftOver);
    previewed = query;
  } catch (error) {
    if (ticket === asking) problem.textContent = /** @type {Error} */ (error).message;
  }
  showChoice();
}

async function showLast() {
  const { latest } = await api("GET", `${path}replacements/`).catch(() => ({}));
  last.hidden = !latest;
  if (!latest) return;
  // The isolates keep right-to-left words from reordering the sentence.
  const [find, replacement] = [latest.find, latest.replacement].map((text) => `\u2068${text}\u2069`);
  element("span", last).textContent = gettext("Last: “%(find)s” to “%(replacement)s”", { find, replacement });
  element("button", last).onclick = () => change(`${latest.id}/undo/`, {}, undone);
}

/**
 * @param {string} address
 * @param {object} body
 * @param {(counts: Counts) => string[]} tell What was done, and what was skipped.
 */
async function change(address, body, tell) {
  if (isBusy) return;
  isBusy = true;
  let isReplaced = false;
  outdate();
  sought.focus();
  try {
    await outbox.saved();
    const counts = await api("POST", `${path}replacements/${address}`, body);
    outcome.textContent = tell(counts).slice(0, counts.skipped ? 2 : 1).join(" ");
    isReplaced = tell === replaced;
    await showCurrentRow();
  } catch (error) {
    outcome.textContent = /** @type {Error} */ (error).message;
  }
  isBusy = false;
  await Promise.all([search(isReplaced), showLast()]);
}

/** The live feed may come only after the dialog has closed, and then leaves the row in focus as it is. */
async function showCurrentRow() {
  const row = editor.current;
  if (!row) return;
  row.hear(await api("GET", `units/${row.id}/`));
  showNewest(row);
}

function open() {
  const box = editor.current?.box;
  const selected = box?.value.slice(box.selectionStart, box.selectionEnd);
  if (selected) sought.value = selected;
  outcome.textContent = "";
  dialog.showModal();
  sought.select();
  search();
  showLast();
}

form.oninput = () => {
  outdate();
  outcome.textContent = "";
  timer = setTimeout(search, PAUSE_MS);
};
form.onsubmit = (event) => {
  event.preventDefault();
  search();
};
go.onclick = () => change("", { ...previewed, units: preview.chosen() }, replaced);
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (!event.repeat) go.click();
});
dialog.addEventListener("change", showChoice);
preview.onVisit((id, event) => {
  const row = rowOf(id);
  if (!row) return;
  event.preventDefault();
  dialog.close();
  goTo(row);
  row.item.scrollIntoView({ block: "center" });
});
element("#replace-close").onclick = () => dialog.close();
element("#show-replace").onclick = open;
bind("Ctrl+H", gettext("Finds and replaces, in the lecture or the course"), open);
