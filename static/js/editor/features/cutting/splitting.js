// The dialog in which a person picks where a segment is split.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { api, hear, say, showNewest } from "../../editor.js";
import { Divider } from "./divider.js";
import { recut, whenSaved } from "./recutting.js";

/** @type {HTMLDialogElement} */
const dialog = element("#split");
/** @type {HTMLFormElement} */
const form = element("form", dialog);
const problem = element(".errorlist", dialog);
const source = new Divider(element("#split-source"));
const target = new Divider(element("#split-target"));

/**
 * Counts code points, as the server does.
 * @param {string} text
 * @param {number} offset
 */
const pointsBefore = (text, offset) => [...text.slice(0, offset)].length;

/**
 * Where words of the source are selected, if they are.
 * @param {import("../../row.js").Row} row
 */
function selected(row) {
  const range = getSelection()?.rangeCount ? getSelection()?.getRangeAt(0) : undefined;
  const isInSource = range && element(".source", row.item).contains(range.startContainer);
  return isInSource ? pointsBefore(row.latest.source, range.startOffset) : 0;
}

/**
 * The first place that is nearest to `wanted`.
 * @param {number[]} places
 * @param {number} wanted
 */
function nearest(places, wanted) {
  const distances = places.map((place) => Math.abs(place - wanted));
  return distances.indexOf(Math.min(...distances));
}

/**
 * The end of a sentence or clause that is nearest to the middle, or else the middle.
 * @param {string} text
 * @param {number[]} places
 */
function likeliest(text, places) {
  const letters = [...text];
  const after = (/** @type {RegExp} */ mark) => places.filter((at) => mark.test(letters.slice(0, at).join("")));
  const [best] = [after(/\p{STerm}\s*$/u), after(/\p{Term}\s*$/u), places].filter((found) => found.length);
  return best[nearest(best, letters.length / 2)];
}

/** @param {import("../../row.js").Row} row */
export async function offerSplit(row) {
  await whenSaved(row);
  const unit = await api("GET", `units/${row.id}/split/`);
  hear(unit);
  if (unit.version !== row.seen.version) {
    showNewest(row);
    throw new Error(gettext("Someone has changed this segment meanwhile. Read it, and then try again."));
  }
  if (!row.item.classList.contains("current") || document.querySelector("dialog:modal")) return;
  /** @type {Map<number, number>} */
  const guesses = new Map(unit.places);
  const [places, text, isDraft] = [[...guesses.keys()], row.box.value, unit.state === "untouched"];
  const caret = /\S/.test(text.slice(row.box.selectionStart)) ? pointsBefore(text, row.box.selectionStart) : 0;
  let isChosen = caret > 0;
  target.offer(text, [0, caret, ...guesses.values(), ...wordStarts(text), [...text].length], () => (isChosen = true));
  source.offer(unit.source, places, (at) => isChosen || target.choose(guesses.get(at) ?? 0));
  const [wanted, atCaret] = [selected(row), [...guesses.values()][nearest([...guesses.values()], caret)]];
  const fitting = caret ? places.filter((at) => guesses.get(at) === atCaret) : places;
  source.choose(wanted ? places[nearest(places, wanted)] : likeliest(unit.source, fitting));
  target.choose(caret || (guesses.get(source.at) ?? 0));
  element("#split-translation").hidden = isDraft || !text;
  element("#split-drafts").hidden = !isDraft;
  problem.textContent = "";
  form.onsubmit = (event) => submit(event, row, { version: unit.version, ...(!isDraft && { text_at: target.at }) });
  dialog.showModal();
}

/** @param {string} text */
const wordStarts = (text) => [...text.matchAll(/(?<=\s)\S/gu)].map(({ index }) => pointsBefore(text, index));

/**
 * @param {SubmitEvent} event
 * @param {import("../../row.js").Row} row
 * @param {object} body
 */
async function submit(event, row, body) {
  if (/** @type {HTMLButtonElement | null} */ (event.submitter)?.value === "cancel") return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    await recut(row, "split", { at: source.at, ...body });
    dialog.close();
  } catch (error) {
    problem.textContent = /** @type {Error} */ (error).message;
    // The places on offer are for a text that is no more.
    if (row.box.value !== target.text || row.latest.source !== source.text) {
      dialog.close();
      say(problem.textContent);
    }
  }
  form.ariaBusy = null;
}

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(/** @type {Element} */ (event.target).matches(".divider"))) return;
  event.preventDefault();
  form.requestSubmit();
});
