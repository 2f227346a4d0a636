// The strip under the segment: the cues that the export will make, with breaks that can be moved.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { editor, on, say } from "../editor.js";
import { bind } from "../keys.js";
import { askAgain, onReport, onSilence } from "./checks/reports.js";
import { breaksIn, CUE, LINE, moved, unbroken, withBreak, written } from "./strip/breaks.js";
import { drawn } from "./strip/drawing.js";

/** @typedef {import("./checks/reports.js").Word} Word */

const DRAG_PIXELS = 5;
const strip = element("#strip");
const cues = strip.querySelector(".cues");
const narrow = matchMedia("(max-width: 1000px)");
/** The words of `text`. They run ahead of what is drawn, so that keys need not wait for the server. */
let known = { text: "", words: /** @type {Word[]} */ ([]) };
/** The word that the chosen break follows. */
let chosen = -1;
let grabbed = { isBreak: false, x: 0, y: 0 };
/** @type {(() => void) | undefined} What was asked for before the cues had come. */
let awaited;

/** None once the person has typed on, as writing these back would undo that. */
const words = () => (known.text === editor.current?.box.value ? known.words : []);

/** @param {number} at */
function choose(at) {
  const handles = /** @type {HTMLElement[]} */ ([...strip.querySelectorAll(".break")]);
  const places = handles.map((handle) => Number(handle.dataset.break));
  chosen = nearest(breaksIn(words()), at) ?? -1;
  const handle = chosen < 0 ? undefined : handles[places.indexOf(nearest(places, chosen) ?? -1)];
  (handle ?? editor.current?.box)?.focus();
}

/** @type {(places: number[], at: number) => number | undefined} */
const nearest = (places, at) => [...places].sort((a, b) => Math.abs(a - at) - Math.abs(b - at))[0];

/**
 * @param {Word[] | undefined} changed
 * @param {number} [at] The break to go on with. Without one, the person is back in the box.
 */
function write(changed, at) {
  if (!changed?.length) return;
  known = { text: written(changed), words: changed };
  const { top } = strip.getBoundingClientRect();
  if (known.text !== editor.current?.box.value) editor.current?.type(known.text);
  if (at !== undefined) choose(at);
  // The box grows by the lines that were written, and the strip should stay under the pointer.
  scrollBy(0, strip.getBoundingClientRect().top - top);
  askAgain();
}

/** @param {number} step */
function shift(step) {
  const to = chosen + (editor.current?.box.dir === "rtl" ? -step : step);
  write(moved(words(), chosen, to), to);
}

/** @param {number} step */
function chooseNext(step) {
  const places = breaksIn(words());
  choose(places.at((places.indexOf(chosen) + step) % places.length) ?? 0);
}

const switchKind = () => write(withBreak(words(), chosen, words()[chosen]?.[2] === CUE ? LINE : CUE), chosen);
const makeAutomatic = () => write(unbroken(words()));

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => shift(-1),
  ArrowRight: () => shift(1),
  ArrowUp: () => chooseNext(-1),
  ArrowDown: () => chooseNext(1),
  Enter: switchKind,
  Delete: () => write(withBreak(words(), chosen, ""), chosen),
  Backspace: makeAutomatic,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
  if (!isPlain || !KEYS[event.key] || !words()[chosen]) return;
  event.preventDefault();
  KEYS[event.key]();
}

/**
 * A break that is dragged to a word goes after it. So does the nearest one when a word is clicked.
 * @param {MouseEvent} event
 */
function onDrop({ target, button, x, y }) {
  const to = Number(/** @type {HTMLElement} */ (target).dataset.word ?? NaN);
  // A chosen break's cue widens, which can bring a word under a pointer that has not moved.
  const isClickOnBreak = grabbed.isBreak && Math.hypot(x - grabbed.x, y - grabbed.y) < DRAG_PIXELS;
  if (button || isClickOnBreak || !words()[to]) return;
  const from = grabbed.isBreak ? chosen : nearest(breaksIn(words()), to);
  write(from === undefined ? withBreak(words(), to, LINE) : moved(words(), from, to));
}

/** @param {MouseEvent} event */
function onGrab(event) {
  const { break: at } = /** @type {HTMLElement} */ (event.target).dataset;
  event.preventDefault();
  grabbed = { isBreak: at !== undefined, x: event.x, y: event.y };
  if (grabbed.isBreak) choose(Number(at));
}

/** @param {import("./checks/reports.js").Report} report */
function show(report) {
  const hadFocus = strip.contains(document.activeElement);
  known = report;
  cues?.replaceChildren(...drawn(report));
  strip.classList.remove("stale");
  strip.dataset.empty = report.text.trim() ? "" : gettext("The cues will show here as you type.");
  element(".automatic", strip).hidden = !report.text.trim().includes("\n");
  if (hadFocus) choose(chosen);
  const unit = report.row.id;
  const shown = report.cues.map(({ start_ms, end_ms, text }) => ({ start_ms, end_ms, text, unit }));
  document.dispatchEvent(new CustomEvent("strip", { detail: { unit, cues: shown } }));
}

function goToBreaks() {
  if (!cues) say(gettext("This lecture has no times, so it has no cues."));
  else if (breaksIn(words()).length) choose(0);
  else say(gettext("There is no break yet. Enter makes a line break, and a blank line a cue break."));
}

/** @param {() => void} action Needs the words of what is in the box. */
const whenKnown = (action) => () => {
  if (!cues || known.text === editor.current?.box.value) action();
  else if (strip.matches(".stale")) say(gettext("The server has not answered. Try again in a moment."));
  else awaited = action;
};

if (cues instanceof HTMLElement) {
  onReport((report) => {
    show(report);
    awaited?.();
    awaited = undefined;
  });
  on("enter", (row) => {
    known = { text: "", words: [] };
    awaited = undefined;
    cues.replaceChildren();
    cues.dir = row.box.dir;
    strip.classList.remove("stale");
    strip.dataset.empty = "";
    element(".automatic", strip).hidden = true;
    // Beside the source too, it has room for twice as many cues.
    (narrow.matches ? element("#tools .actions") : element(":scope > .mark", row.item)).after(strip);
  });
  on("input", () => (awaited = undefined));
  onSilence(() => {
    awaited = undefined;
    strip.classList.add("stale");
    strip.dataset.empty = gettext("Cues and warnings will be back when the server is.");
  });
  cues.onkeydown = onKey;
  cues.onmousedown = onGrab;
  cues.onmouseup = onDrop;
  cues.ondblclick = ({ target }) => target instanceof HTMLButtonElement && switchKind();
  element(".automatic", strip).onclick = whenKnown(makeAutomatic);
}
bind("Alt+B", gettext("Goes to the breaks between lines and cues"), whenKnown(goToBreaks));
