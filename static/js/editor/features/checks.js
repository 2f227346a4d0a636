// Warnings under the segment, and the filters that find them.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { api, editor, on, outbox, page, say } from "../editor.js";
import { addFilter } from "../filters.js";
import { bind } from "../keys.js";
import { fromServer, mark } from "../marks.js";
import { askAgain, freshReport, onReport, onSilence, reportOn } from "./checks/reports.js";

/** @typedef {import("./checks/reports.js").Report} Report @typedef {import("./checks/reports.js").Warning} Warning */

// A mended warning goes at once. A new one waits for a pause, and for a longer one in an unfinished sentence.
const PAUSE_MS = 900;
const UNFINISHED_PAUSE_MS = 3000;
const FINISHED = /\p{Sentence_Terminal}\P{L}*$/u;

const shelf = element("#warnings ul");
const dismissed = element("#warnings > p");
/** @type {HTMLTemplateElement} */
const blank = element("#warnings template");
/** @type {Warning[]} */
let shown = [];
let quietUntil = 0;
let timer = 0;

/** @param {Report} report */
const standing = (report) => report.warnings.filter((warning) => !warning.is_dismissed);

/** @param {Report} report */
function show(report) {
  clearTimeout(timer);
  if (report !== freshReport()) return;
  const wait = quietUntil - performance.now();
  if (wait > 0) timer = setTimeout(show, wait, report);
  const now = standing(report);
  list(wait > 0 ? shown.filter((old) => now.some(({ check }) => check === old.check)) : now);
  const marked = now.filter(({ key }) => shown.some((old) => old.key === key));
  mark("source", "warning", fromServer(report.source, marked.flatMap((warning) => warning.in_source)));
  mark("target", "warning", fromServer(report.text, marked.flatMap((warning) => warning.in_target)));
  const count = report.warnings.length - now.length;
  dismissed.hidden = !count;
  element("span", dismissed).textContent = gettext("%(count)s dismissed.", { count });
  flag(report.row, now);
}

function clear() {
  quietUntil = 0;
  list([]);
  dismissed.hidden = true;
}

/** @param {Warning[]} warnings */
function list(warnings) {
  const isSame = warnings.length === shown.length && warnings.every(({ key }, at) => key === shown[at].key);
  shown = warnings;
  if (!isSame) shelf.replaceChildren(...warnings.map(lineFor));
}

/** @param {Warning} warning */
function lineFor({ check, key, message }) {
  const line = element("li", /** @type {DocumentFragment} */ (blank.content.cloneNode(true)));
  line.dataset.check = check;
  element("span", line).textContent = message;
  element("button", line).onclick = () => dismiss(key);
  return line;
}

/**
 * Leaves a sign on the row, which shows once the person has moved on.
 * @param {import("../row.js").Row} row
 * @param {Warning[]} warnings
 */
function flag(row, warnings) {
  row.item.classList.toggle("warned", warnings.some((warning) => warning.check !== "speed"));
}

/** @param {string} key */
function dismiss(key) {
  tell("POST", (warning) => warning.is_dismissed || warning.key === key, { key, text: editor.current?.box.value });
}

const restore = () => tell("DELETE", () => false);

/**
 * @param {string} method
 * @param {(warning: Warning) => boolean} isDismissed What the page shows until the server has answered.
 * @param {object} [body]
 */
async function tell(method, isDismissed, body) {
  const [row, report] = [editor.current, freshReport()];
  if (!row) return;
  row.box.focus();
  quietUntil = 0;
  const was = report?.warnings ?? [];
  if (report) show(Object.assign(report, { warnings: was.map((each) => ({ ...each, is_dismissed: isDismissed(each) })) }));
  try {
    await api(method, `units/${row.id}/dismissals/`, body);
  } catch (error) {
    if (report) show(Object.assign(report, { warnings: was }));
    say(/** @type {Error} */ (error).message);
  }
  if (!report || report !== freshReport()) askAgain();
}

/**
 * @param {string} address Of a list of units.
 * @returns {import("../filters.js").Pick}
 */
const listedAt = (address) => async () => {
  await outbox.saved(0);
  const { units } = await api("GET", `translations/${page.translation}/${address}/`);
  return units.flatMap((/** @type {number} */ id) => document.getElementById(`unit-${id}`) ?? []);
};

onReport(show);
onSilence(() => {
  clear();
  mark("source", "warning", []);
  mark("target", "warning", []);
  if (editor.current) flag(editor.current, []);
});
on("enter", clear);
on("input", ({ box }) => {
  const isUnfinished = box.selectionEnd === box.value.length && !FINISHED.test(box.value.slice(-8));
  quietUntil = performance.now() + (isUnfinished ? UNFINISHED_PAUSE_MS : PAUSE_MS);
});
// Someone quick confirms before the warnings have come.
on("confirm", async (row) => {
  const report = freshReport() ?? (await reportOn(row));
  if (report) flag(row, standing(report));
});

element("button", dismissed).onclick = restore;
bind("Alt+X", gettext("Dismisses the first warning or, if none is left, shows them again"), (_, event) => {
  if (event.repeat) return;
  if (shown.length) dismiss(shown[0].key);
  else if (!dismissed.hidden) restore();
});
addFilter(gettext("Has warnings"), listedAt("warnings"));
if (document.querySelector("#strip .cues")) addFilter(gettext("Too fast to read"), listedAt("too-fast"));
