// Draws the cues of one sentence.
import { gettext } from "../../../text.js";
import { CUE } from "./breaks.js";

/** @typedef {import("../checks/reports.js").Report} Report @typedef {import("../checks/reports.js").Cue} Cue */

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function made(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/**
 * Words and breaks carry their place among the words as `data-word` and `data-break`.
 * @param {Report} report
 */
export function drawn({ row, cues, words, limits }) {
  /** @type {HTMLElement[][]} */
  const lines = [[made("div", "line")]];
  for (const [at, [text, space, ends]] of words.entries()) {
    const cue = lines[lines.length - 1];
    const word = cue[cue.length - 1].appendChild(made("span", "word", text + (ends ? "" : space)));
    word.dataset.word = String(at);
    if (ends) word.after(handle(at, text, ends));
    if (ends === CUE) lines.push([made("div", "line")]);
    else if (ends) cue.push(made("div", "line"));
  }
  return cues.map((cue, at) => {
    const text = made("div", "text", ...withNeighbours(lines[at] ?? [], cue));
    Object.assign(text, { lang: row.box.lang, dir: row.box.dir });
    return made("div", cue.faults.length ? "cue past" : "cue", text, measures(cue, limits));
  });
}

/**
 * @param {number} at
 * @param {string} word
 * @param {string} kind
 */
function handle(at, word, kind) {
  const label =
    kind === CUE ? gettext("Cue break after %(word)s", { word }) : gettext("Line break after %(word)s", { word });
  const button = Object.assign(made("button", kind === CUE ? "break strong" : "break"), { tabIndex: -1, ariaLabel: label });
  button.title = gettext("Drag it to another word, or press Alt+B");
  button.dataset.break = String(at);
  return button;
}

/**
 * Adds, in grey, what the cue shows of other sentences.
 * @param {HTMLElement[]} own
 * @param {Cue} cue
 */
function withNeighbours(own, { before, after }) {
  const other = (/** @type {string} */ text) => made("span", "other", text);
  const [above, below] = [before.split("\n"), after.split("\n")];
  own[0]?.prepend(other(above.pop() ?? ""));
  own.at(-1)?.append(other(below.shift() ?? ""));
  const alone = (/** @type {string} */ text) => made("div", "line", other(text));
  return [...above.map(alone), ...own, ...below.map(alone)];
}

/**
 * @param {Cue} cue
 * @param {Record<string, number>} limits
 */
function measures({ start_ms, end_ms, lengths, speed, faults }, limits) {
  /** @type {(text: string, title: string, ...past: string[]) => HTMLElement} */
  const figure = (text, title, ...past) =>
    Object.assign(made(past.some((limit) => faults.includes(limit)) ? "b" : "span", "", text), { title });
  const seconds = (/** @type {number} */ ms) => (ms / 1000).toFixed(1);
  const durations = { least: seconds(limits.min_ms), most: seconds(limits.max_ms) };
  return made(
    "div",
    "measures",
    figure(
      gettext("%(speed)s cps", { speed }),
      gettext("Characters a second: at most %(characters_a_second)s", limits),
      "characters_a_second",
    ),
    figure(
      lengths.join(" + "),
      gettext("Characters: at most %(line_length)s in each of %(lines)s lines", limits),
      "line_length",
      "lines",
    ),
    figure(
      gettext("%(seconds)s s", { seconds: seconds(end_ms - start_ms) }),
      gettext("On screen: from %(least)s to %(most)s seconds", durations),
      "min_ms",
      "max_ms",
    ),
  );
}
