// Moving from row to row, and confirming on the way.
import { element } from "../dom.js";
import { gettext } from "../text.js";
import { neighbour, resize } from "./blocks.js";
import { editor, emit, isBehind, items, list, on, outbox, page, rowAt, rowOf, say, settle, showNewest } from "./editor.js";
import { bind } from "./keys.js";

/** @typedef {import("./row.js").Row} Row */

export const UNCONFIRMED = ':not([data-state="translated"], [data-state="approved"])';
const tools = element("#tools");
const panel = element("#panel");
const cards = [...panel.querySelectorAll(":scope > :not(#media)")];
const narrow = matchMedia("(max-width: 1000px)");
const place = page.store.replace("unsent", "place");

/**
 * The nearest row that the filter shows.
 * @param {Row} row
 * @param {"nextElementSibling" | "previousElementSibling"} [direction]
 * @param {string} [selector]
 */
export function beside(row, direction = "nextElementSibling", selector = "") {
  let item = neighbour(row.item, direction);
  while (item && !item.matches(`:not([hidden])${selector}`)) item = neighbour(item, direction);
  return rowAt(item);
}

/** @param {Row | undefined} row */
export function goTo(row) {
  if (!row) return;
  if (row.item.hidden) {
    row.item.hidden = false;
    resize();
  }
  row.box.focus();
  enter(row);
}

/**
 * @param {Row} row
 * @param {boolean} [skipConfirmed]
 */
export function confirm(row, skipConfirmed = false) {
  if (isBehind(row)) {
    showNewest(row);
    say(gettext("Someone has changed this segment. Here is their text."));
    return;
  }
  if (!row.box.value.trim()) {
    row.remark(gettext("Type a translation before you confirm."));
    return;
  }
  const state = editor.confirmAs(row);
  if (![state, "approved"].includes(row.item.dataset.state ?? "")) {
    outbox.add(row.id, row.edit(state));
    emit("confirm", row);
  }
  const wrapped = () => rowAt(list.querySelector(`.unit:not([hidden])${UNCONFIRMED}`));
  goTo((skipConfirmed ? (beside(row, "nextElementSibling", UNCONFIRMED) ?? wrapped()) : beside(row)) ?? row);
}

/** @param {Row} row */
function enter(row) {
  if (row === editor.current) return;
  const previous = editor.current;
  editor.current = row;
  previous?.item.classList.remove("current");
  row.item.classList.add("current");
  row.clock();
  row.fit();
  element(".target", row.item).append(tools);
  tools.hidden = false;
  placePanel();
  if (previous) settle(previous);
  outbox.send();
  emit("enter", row, previous);
  row.item.scrollIntoView({ block: "nearest" });
}

/** On a narrow screen, the panel's cards go under the segment. A player stays, as moving it would stop it. */
function placePanel() {
  const home = narrow.matches ? tools : panel;
  for (const card of cards) if (card.parentElement !== home) home.append(card);
}
narrow.onchange = placePanel;

// Notices make the top bar grow, and nothing may lie hidden under it.
new ResizeObserver(([bar]) => {
  document.documentElement.style.setProperty("--bar", `${bar.borderBoxSize[0].blockSize}px`);
}).observe(element(".bar"));

/** Where a link says, or else where the person stopped, in this browser or another. */
export function start() {
  const linked = rowAt(document.activeElement) ?? rowAt(document.getElementById(location.hash.slice(1)));
  const [saved, stopped] = remembered().split(" ");
  const last = rowOf(Number(page.lastSaved));
  const resumed = Number(saved) >= Number(page.lastSavedAt) ? rowOf(Number(stopped)) : undefined;
  const after = last && (last.item.matches(UNCONFIRMED) ? last : (beside(last) ?? last));
  goTo(linked ?? resumed ?? after ?? rowAt(list.querySelector(`.unit${UNCONFIRMED}`) ?? items()[0]));
  editor.current?.item.scrollIntoView({ block: "center" });
  // A reload should resume, not follow the link again. The browser takes the focus when it follows it.
  history.replaceState(null, "", location.pathname);
  const refocus = () => document.activeElement === document.body && editor.current?.box.focus();
  addEventListener("load", () => requestAnimationFrame(refocus));
}

addEventListener("hashchange", () => goTo(rowAt(document.getElementById(location.hash.slice(1)))));

function remembered() {
  try {
    return localStorage.getItem(place) ?? "";
  } catch {
    return "";
  }
}

on("enter", (row, previous) => {
  try {
    if (previous) localStorage.setItem(place, `${Date.now()} ${row.id}`);
  } catch {
    // Without storage, the lecture opens at the last save.
  }
});

list.addEventListener("focusin", ({ target }) => {
  const row = rowAt(target);
  if (row && target === row.box) enter(row);
});

list.addEventListener("click", ({ target }) => {
  const row = rowAt(target);
  const clicked = /** @type {Element} */ (target);
  if (row && clicked.matches(".mark")) confirm(row);
  // Selecting words of the source keeps the selection, but still makes its row the current one.
  else if (row && clicked.matches(".source, time")) (getSelection()?.isCollapsed ? goTo : enter)(row);
});

bind("Ctrl+Enter", gettext("Confirms, and goes to the next segment"), (row, event) => event.repeat || confirm(row));
bind("Ctrl+Shift+Enter", gettext("Confirms, and goes to the next unconfirmed one"), (row, event) => {
  if (!event.repeat) confirm(row, true);
});
bind("Ctrl+↓", gettext("Moves without confirming, as Tab does"), (row) => goTo(beside(row)), "Ctrl+↓ Ctrl+↑");
bind("Ctrl+↑", "", (row) => goTo(beside(row, "previousElementSibling")));
