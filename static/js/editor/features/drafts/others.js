// Other drafts, listed under the segment. The focus stays in its box, so nothing there changes meanwhile.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { api, editor, on } from "../../editor.js";
import { bind } from "../../keys.js";
import { mark } from "../../marks.js";
import { passedOver } from "./newer.js";

/** @typedef {import("../../row.js").Row} Row */
/** @typedef {{ text: string, difference: ["same" | "removed" | "added", string][] }} Other */

const TAGS = { same: "span", removed: "del", added: "ins" };
const sheet = element("#others");
const options = element("[role=listbox]", sheet);
const status = element("[role=status]", sheet);
const hint = element(".hint", sheet);
/** @type {{ row: Row, source: string, text: string, drafts: Other[], chosen: number } | undefined} */
let open;

/** @param {Row} row */
async function show(row) {
  close();
  const asked = (open = { row, source: row.latest.source, text: row.box.value, drafts: [], chosen: 0 });
  row.box.focus();
  sheet.hidden = false;
  status.textContent = gettext("Making other drafts…");
  try {
    const { drafts } = await api("POST", `units/${row.id}/drafts/`, { text: asked.text });
    if (open === asked) list(drafts);
  } catch (error) {
    if (open === asked) status.textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {Other[]} drafts */
function list(drafts) {
  if (!open) return;
  open.drafts = drafts;
  status.textContent = drafts.length ? "" : gettext("The model has no other way to say this.");
  options.replaceChildren(...drafts.map(option));
  options.hidden = hint.hidden = !drafts.length;
  if (!drafts.length) return;
  open.row.box.setAttribute("aria-controls", options.id);
  choose(0);
  sheet.scrollIntoView({ block: "nearest" });
}

/**
 * What an added word replaces is plain to see in the box above, so only a bare omission is struck out.
 * @param {Other} draft
 * @param {number} place
 */
function option({ difference }, place) {
  const item = Object.assign(document.createElement("li"), { id: `other-${place}`, role: "option", className: "quoted" });
  difference.forEach(([kind, text], at) => {
    if (kind === "removed" && difference[at + 1]?.[0] === "added") return;
    const [, before, words, after] = text.match(/^(\s*)(.*?)(\s*)$/s) ?? [];
    item.append(before, Object.assign(document.createElement(TAGS[kind]), { textContent: words }), after);
  });
  item.onclick = () => take(place);
  return item;
}

/** @param {number} place */
function choose(place) {
  if (!open) return;
  const chosen = (open.chosen = (place + open.drafts.length) % open.drafts.length);
  [...options.children].forEach((item, at) => (item.ariaSelected = String(at === chosen)));
  open.row.box.setAttribute("aria-activedescendant", `other-${chosen}`);
}

/** @param {number} place */
function take(place) {
  if (!open) return;
  const { row, drafts } = open;
  close();
  passedOver.set(row, row.latest.draft);
  mark("target", "unsure", []);
  row.takeDraft(drafts[place].text);
}

function close() {
  if (!open) return;
  open.row.box.removeAttribute("aria-controls");
  open.row.box.removeAttribute("aria-activedescendant");
  open = undefined;
  sheet.hidden = options.hidden = hint.hidden = true;
  options.replaceChildren();
}

/** @param {KeyboardEvent} event */
function steer(event) {
  if (!open || event.target !== open.row.box || event.isComposing || event.keyCode === 229) return;
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const { chosen, drafts } = open;
  if (event.key === "Escape") close();
  else if (!drafts.length) return;
  else if (event.key === "ArrowDown") choose(chosen + 1);
  else if (event.key === "ArrowUp") choose(chosen - 1);
  else if (event.key === "Enter") take(chosen);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", steer, { capture: true });
on("enter", close);
on("input", close);
on("confirm", close);
on("update", (row) => row === open?.row && (row.latest.source !== open.source || row.box.value !== open.text) && close());
// A click on a draft must not take the focus from the box.
sheet.onmousedown = (event) => event.preventDefault();
element("#show-others").onclick = () => (open ? close() : editor.current && show(editor.current));
bind("Alt+D", gettext("Shows other drafts: then ↓ and Enter"), (row, event) => {
  if (open?.drafts.length) choose(open.chosen + 1);
  else if (!event.repeat) show(row);
});
