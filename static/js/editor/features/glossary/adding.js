// Adds a term from what is selected in the source and in the translation.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { api, editor, page, say } from "../../editor.js";
import { bind } from "../../keys.js";
import { refresh } from "./hits.js";

/** @type {HTMLDialogElement} */
const dialog = element("#new-term");
/** @type {HTMLFormElement} */
const form = element("form", dialog);
/** @type {HTMLTextAreaElement} */
const sentence = element("textarea", dialog);
const problem = element(".errorlist", dialog);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (element(`[name=${name}]`, form));

/**
 * A selection, widened to whole words and without the punctuation round it.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 * @param {string} language
 */
function wordsAt(text, start, end, language) {
  const words = [...new Intl.Segmenter(language, { granularity: "word" }).segment(text)].filter(
    ({ index, segment, isWordLike }) =>
      isWordLike && (start < end ? index < end && start < index + segment.length : index <= start && start <= index + segment.length),
  );
  const last = words.at(-1);
  if (!last) return "";
  // To the segmenter `l'entraînement` is one word, and `C++` ends at its letter.
  const from = /['’]/.test(text[start - 1] ?? "") ? start : words[0].index;
  return text.slice(from, last.index + last.segment.length) + /^[+#]*/.exec(text.slice(last.index + last.segment.length));
}

/** @param {import("../../row.js").Row} row */
function selectedInSource(row) {
  const selection = getSelection();
  const text = element(".source", row.item).firstChild;
  const range = selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  if (!range || range.startContainer !== text) return "";
  const end = range.endContainer === text ? range.endOffset : Infinity;
  return wordsAt(row.latest.source, range.startOffset, end, page.source);
}

/** @param {import("../../row.js").Row} row */
function offer(row) {
  const { value, selectionStart, selectionEnd } = row.box;
  const source = selectedInSource(row);
  const target = selectionStart < selectionEnd ? wordsAt(value, selectionStart, selectionEnd, page.target) : "";
  form.reset();
  problem.textContent = "";
  sentence.value = row.latest.source;
  sentence.setSelectionRange(0, 0);
  field("source").value = source || (row.latest.source.includes(target) ? target : "");
  field("target").value = target;
  dialog.showModal();
  (field("source").value ? field("target") : sentence).focus();
}

function pick() {
  field("source").value = wordsAt(sentence.value, sentence.selectionStart, sentence.selectionEnd, page.source);
}

// Browsers show no caret in a read-only box, so this one takes the caret and refuses changes.
sentence.onbeforeinput = (event) => event.preventDefault();
sentence.onpointerup = pick;
sentence.onkeyup = ({ key }) => /^(Arrow|Home|End)/.test(key) && pick();
sentence.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  field(field("source").value ? "target" : "source").focus();
};

form.onsubmit = async (event) => {
  if (/** @type {HTMLButtonElement | null} */ (event.submitter)?.value === "cancel") return;
  event.preventDefault();
  try {
    const term = await api("POST", `courses/${page.course}/glossary/${page.target}/`, Object.fromEntries(new FormData(form)));
    dialog.close();
    say(gettext("“%(term)s” is in the glossary.", { term: term.source || term.target }));
    refresh(true);
  } catch (error) {
    problem.textContent = /** @type {Error} */ (error).message;
  }
};

const button = element("#add-term");
// A click would take the selection away.
button.onmousedown = (event) => event.preventDefault();
button.onclick = () => editor.current && offer(editor.current);
bind("Ctrl+G", gettext("Adds the selected words to the glossary"), offer);
