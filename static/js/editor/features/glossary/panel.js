// Marks the current segment's terms, lists them, and puts one in at the caret.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor, on } from "../../editor.js";
import { bind } from "../../keys.js";
import { mark } from "../../marks.js";
import { hitsIn } from "./hits.js";

/** @typedef {import("./hits.js").Term} Term */
/** @typedef {import("../../row.js").Row} Row */

const KEYS = 9;
const SPACED_LETTER = /(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}\p{M}]/u.source;
const WANTS_SPACE_AFTER = new RegExp(`(?:${SPACED_LETTER}|[,;:.!?।،])$`, "u");
const WANTS_SPACE_BEFORE = new RegExp(`^${SPACED_LETTER}`, "u");
const card = element("#glossary");
const list = element("ul", card);
const hint = element(".hint", card);
/** @type {HTMLTemplateElement} */
const template = element("template", card);
/** @type {Term[]} Those that Alt+1 and so on put in. */
let usable = [];
let shownSource = "";

/** @param {Row} row */
function show(row) {
  const hits = hitsIn(row);
  const terms = [...new Set(hits?.flatMap((hit) => hit.terms))];
  shownSource = row.latest.source;
  usable = terms.filter((term) => term.kind !== "forbidden");
  mark("source", "term", hits?.map((hit) => hit.stretch) ?? []);
  list.replaceChildren(...terms.map(line));
  hint.hidden = terms.length > 0;
  card.classList.toggle("waiting", !hits);
}

/** @param {Term} term */
function line(term) {
  const item = /** @type {HTMLElement} */ (element("li", template.content).cloneNode(true));
  const number = usable.indexOf(term) + 1;
  /** @type {HTMLButtonElement} */
  const button = element("button", item);
  item.className = term.kind;
  button.disabled = !number;
  button.onclick = () => editor.current && insert(editor.current, term);
  element("kbd", item).textContent = number && number <= KEYS ? `Alt+${number}` : "";
  element(".translation", item).textContent = term.target;
  element(".term", item).textContent = term.kind === "keep" ? "" : term.source;
  element(".note", item).textContent = item.title = term.note;
  return item;
}

/**
 * With the spaces that it needs, and a capital at the start of the segment.
 * @param {Row} row
 * @param {Term | undefined} term
 */
function insert(row, term) {
  if (!term) return;
  const { value, selectionStart, selectionEnd, lang } = row.box;
  const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
  const opens = !before.trim() && term.kind !== "keep" && !/\p{Lu}/u.test(term.target) && !/^\p{Ll}/u.test(row.latest.source);
  const text = opens ? term.target.replace(/^./u, (first) => first.toLocaleUpperCase(lang)) : term.target;
  row.insert(`${WANTS_SPACE_AFTER.test(before) ? " " : ""}${text}${WANTS_SPACE_BEFORE.test(after) ? " " : ""}`);
}

on("enter", show);
on("update", (row) => row === editor.current && row.latest.source !== shownSource && show(row));
document.addEventListener("glossary", () => editor.current && show(editor.current));
for (let number = 1; number <= KEYS; number++) {
  const label = number === 1 ? gettext("Puts in a glossary term") : "";
  bind(`Alt+${number}`, label, (row) => insert(row, usable[number - 1]), `Alt+1–${KEYS}`);
}
