// A reviewer's keys and buttons.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor, isBehind, list, on, page, rowAt, say } from "../../editor.js";
import { addFilter } from "../../filters.js";
import { bind } from "../../keys.js";
import { beside, confirm, goTo } from "../../moving.js";
import { compare } from "./comparing.js";
import { isReviewing, switchReviewing } from "./mode.js";
import { askReason } from "./returning.js";

/** @typedef {import("../../row.js").Row} Row */

const TO_REVIEW = '[data-state="translated"]';
const bar = element(".bar");
const phone = matchMedia("(max-width: 700px)");
const firstToReview = () => rowAt(list.querySelector(`.unit:not([hidden])${TO_REVIEW}`));

function showMode() {
  element("#reviewing").ariaPressed = String(isReviewing());
  bar.classList.toggle("reviewing", isReviewing());
  element("#verdict").hidden = !isReviewing();
  compare();
}

/** On a phone they are fixed to the screen, which nothing inside a block of rows can be. */
function placeButtons() {
  element(phone.matches ? ".workspace" : "#compared").after(element("#verdict"));
}

function switchMode() {
  switchReviewing();
  showMode();
  say(isReviewing() ? gettext("Reviewing: Ctrl+Enter approves.") : gettext("Translating: Ctrl+Enter confirms."));
}

/**
 * While reviewing, Ctrl+Shift+Enter skips to what awaits a review, not to what is unconfirmed.
 * @param {KeyboardEvent} event
 */
function approveAndSkip(event) {
  const row = editor.current;
  const isTheKey = event.key === "Enter" && event.shiftKey && (event.ctrlKey || event.metaKey) && !event.isComposing;
  if (!isTheKey || !isReviewing() || event.target !== row?.box || !row.box.value.trim()) return;
  event.preventDefault();
  if (event.repeat) return;
  const isToBeReadAgain = isBehind(row);
  confirm(row);
  if (isToBeReadAgain) return;
  const next = beside(row, "nextElementSibling", TO_REVIEW) ?? firstToReview();
  if (next) goTo(next);
  else say(gettext("Nothing else is waiting for a review."));
}

/** On a phone, the segment is shown from its top, and the keyboard stays down until the text is tapped. */
function suitThePhone() {
  if (!editor.current || !isReviewing() || !matchMedia("(pointer: coarse)").matches) return;
  const { box, item } = editor.current;
  box.inputMode = "none";
  const align = () => scrollBy(0, item.getBoundingClientRect().top - bar.getBoundingClientRect().bottom);
  // The first scroll may move the bar itself.
  requestAnimationFrame(() => (align(), align()));
  box.onpointerdown = () => {
    box.inputMode = "";
    box.onpointerdown = null;
    box.blur();
  };
}

/** @param {Row} row */
function moveOn(row) {
  goTo(beside(row) ?? row);
  suitThePhone();
}

/** @param {Row} row */
const giveBack = (row) => askReason(row, () => moveOn(row));

/** @type {Record<string, (row: Row) => void>} */
const BUTTONS = {
  approve: (row) => (confirm(row), suitThePhone()),
  return: giveBack,
  skip: moveOn,
};

export function offerReviewing() {
  editor.confirmAs = () => (isReviewing() ? "approved" : "translated");
  element("#reviewing").onclick = () => (switchMode(), editor.current?.box.focus(), suitThePhone());
  for (const [name, act] of Object.entries(BUTTONS)) {
    element(`#verdict [name=${name}]`).onclick = () => editor.current && act(editor.current);
  }
  list.addEventListener("keydown", approveAndSkip);
  bind("Alt+M", gettext("Switches reviewing, in which confirming approves"), switchMode);
  bind("Alt+R", gettext("Returns the segment with a reason"), giveBack);
  addFilter(gettext("To review"), (all) => all.filter((item) => item.matches(TO_REVIEW)));
  on("enter", (_, previous) => {
    if (previous || !isReviewing()) return;
    queueMicrotask(() => {
      if (!page.lastSaved && !location.hash) goTo(firstToReview());
      suitThePhone();
    });
  });
  phone.onchange = placeButtons;
  placeButtons();
  showMode();
}
