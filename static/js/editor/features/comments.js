// Writing comments. What is typed is kept for its row until the server has it.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { api, editor, on, say } from "../editor.js";
import { addFilter } from "../filters.js";
import { keep, recall } from "../kept.js";
import { bind } from "../keys.js";
import { card, hearThread, threads } from "./comments/threads.js";

/** @typedef {{ text: string, thread: number | null, request_id?: string }} Unsent */

/** @type {HTMLFormElement} */
const form = element("form", card);
/** @type {HTMLTextAreaElement} */
const box = element("textarea", form);
const replying = element(".replying", form);
const problem = element(".errorlist", form);

/**
 * @param {number} unit
 * @returns {Unsent}
 */
const unsent = (unit) => JSON.parse(recall(`comment:${unit}`) || '{"text": "", "thread": null}');

/** @param {Partial<Unsent>} change To the current row's comment. Its new id tells it from a retry. */
function write(change) {
  const unit = editor.current?.id ?? 0;
  const comment = { ...unsent(unit), ...change, request_id: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  keep(`comment:${unit}`, comment.text || comment.thread ? JSON.stringify(comment) : "");
}

function show() {
  const { text, thread } = unsent(editor.current?.id ?? 0);
  if (box.value !== text) box.value = text;
  replying.hidden = !thread;
  const name = threads.get(thread ?? 0)?.comments[0].author;
  element("span", replying).textContent = name ? gettext("Replying to %(name)s", { name }) : gettext("Replying");
  problem.textContent = "";
}

/** @param {number | null} thread */
function replyTo(thread) {
  write({ thread });
  show();
  box.focus();
}

/** @param {import("../row.js").Row} row */
async function send(row) {
  const comment = unsent(row.id);
  if (!comment.text.trim()) return;
  try {
    hearThread(await api("POST", `units/${row.id}/comments/`, comment));
  } catch (error) {
    const text = `${/** @type {Error} */ (error).message} ${gettext("Your comment is kept, but not sent.")}`;
    if (row === editor.current) problem.textContent = text;
    else say(text);
    return;
  }
  // They have typed on meanwhile.
  if (unsent(row.id).request_id !== comment.request_id) return;
  keep(`comment:${row.id}`, "");
  if (row !== editor.current) return;
  show();
  if (form.contains(document.activeElement)) row.box.focus();
}

card.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button");
  const id = Number(button?.closest("[data-thread]")?.getAttribute("data-thread"));
  if (button?.name === "reply") replyTo(id || null);
  if (button?.name === "resolve") {
    api("PATCH", `threads/${id}/`, { is_resolved: button.value === "yes" }).then(hearThread, (error) => say(error.message));
  }
});

box.oninput = () => write({ text: box.value });
form.onkeydown = (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (editor.current) send(editor.current);
};

on("enter", show);
bind("Alt+C", gettext("Writes a comment: then Ctrl+Enter"), () => box.focus());
addFilter(gettext("Has comments"), (all) => all.filter((item) => item.dataset.comments));
