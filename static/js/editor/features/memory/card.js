// Draws matches in the panel.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";

/**
 * @typedef {object} Match As the API gives it.
 * @property {number} score
 * @property {string} target
 * @property {["same" | "removed" | "added", string][]} difference
 * @property {number} copies
 * @property {string} origin
 * @property {string} url
 */

const CONTEXT_WORDS = 4;
const TAGS = { removed: "del", added: "ins" };
const listed = element("#memory ol");
const note = element("#memory > p");
const template = /** @type {HTMLTemplateElement} */ (element("#match"));
let drawn = "[]";

/**
 * @param {Match[]} matches
 * @param {string} remark
 * @param {(place: number) => void} use
 */
export function draw(matches, remark, use) {
  note.textContent = remark;
  // Drawing the same again would drop a selection in it.
  if (drawn === (drawn = JSON.stringify(matches))) return;
  listed.replaceChildren(...matches.map((match, place) => item(match, place, use)));
}

/**
 * @param {Match} match
 * @param {number} place
 * @param {(place: number) => void} use
 */
function item({ score, target, difference, copies, origin, url }, place, use) {
  const copy = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
  element(".badge", copy).textContent = `${score}%`;
  element(".badge", copy).classList.toggle("serving", score === 100);
  const label = copies > 1 ? gettext("%(origin)s, and %(count)s more", { origin, count: copies - 1 }) : origin;
  Object.assign(element("a", copy), { textContent: label, title: label }, url && { href: url });
  element("kbd", copy).textContent = `Ctrl+${place + 1}`;
  Object.assign(element("button", copy), { title: gettext("Use this match"), onclick: () => use(place) });
  element(".translated", copy).textContent = target;
  if (score < 100) element(".difference", copy).append(...difference.flatMap(run));
  return copy;
}

/**
 * A long stretch that is the same is cut short, since the whole source is in the row.
 * @param {Match["difference"][number]} run
 * @param {number} place
 * @param {Match["difference"]} runs
 */
function run([kind, text], place, runs) {
  if (kind !== "same") {
    const change = Object.assign(document.createElement(TAGS[kind]), { textContent: text.trimStart() });
    return text.startsWith(" ") ? [" ", change] : [change];
  }
  const words = text.split(" ");
  const [head, tail] = [place ? CONTEXT_WORDS + 1 : 0, place < runs.length - 1 ? CONTEXT_WORDS : 0];
  if (runs.length === 1 || words.length < head + tail + CONTEXT_WORDS) return [text];
  return [[...words.slice(0, head), "…", ...words.slice(words.length - tail)].join(" ")];
}
