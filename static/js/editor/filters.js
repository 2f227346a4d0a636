// Shows only some rows. A filter is applied when it is chosen, so that a row does not vanish as it is mended.
import { element } from "../dom.js";
import { gettext } from "../text.js";
import { arrange, resize } from "./blocks.js";
import { editor, items, list, on, rowAt, say } from "./editor.js";
import { bind } from "./keys.js";
import { goTo, UNCONFIRMED } from "./moving.js";

/** @typedef {(all: HTMLElement[]) => HTMLElement[] | Promise<HTMLElement[]>} Pick The rows to show, in order. */

/** @type {HTMLSelectElement} */
const menu = element("#filter");
/** @type {Pick[]} */
const picks = [];
let inLectureOrder = items();

/**
 * @param {string} label
 * @param {Pick} pick
 */
export function addFilter(label, pick) {
  menu.add(new Option(label));
  picks.push(pick);
}

/** The rows' elements in the lecture's order, whatever is shown. */
export const allItems = () => inLectureOrder;

async function apply() {
  const chosen = menu.selectedIndex;
  try {
    const shown = await picks[chosen]([...inLectureOrder]);
    if (chosen === menu.selectedIndex) show(shown);
  } catch (error) {
    menu.selectedIndex = 0;
    show(inLectureOrder);
    say(/** @type {Error} */ (error).message);
  }
}

/** @param {HTMLElement[]} shown */
function show(shown) {
  const wanted = new Set(shown);
  for (const item of inLectureOrder) item.hidden = !wanted.has(item);
  const now = items().filter((item) => !item.hidden);
  if (now.some((item, place) => item !== shown[place])) arrange(shown);
  else resize();
  list.classList.toggle("filtered", menu.selectedIndex > 0);
  element("#nothing").hidden = shown.length > 0;
  element("#shown").textContent = menu.selectedIndex ? gettext("%(count)s shown", { count: shown.length }) : "";
  const row = menu.selectedIndex === 0 ? editor.current : rowAt(shown[0]);
  row?.item.scrollIntoView({ block: "center" });
  // The arrow keys are still choosing.
  if (isBrowsing) pending = row;
  else goTo(row);
}

let isBrowsing = false;
/** @type {import("./row.js").Row | undefined} */
let pending;
menu.onchange = apply;
menu.onpointerdown = () => (isBrowsing = false);
menu.onkeydown = (event) => {
  isBrowsing = true;
  if (!["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  isBrowsing = false;
  goTo(pending ?? editor.current);
};
on("enter", () => (pending = undefined));
on("rows", (ordered) => (inLectureOrder = ordered));

addFilter(gettext("All segments"), (all) => all);
addFilter(gettext("Unconfirmed"), (all) => all.filter((item) => item.matches(UNCONFIRMED)));
bind("Alt+F", gettext("Chooses a filter: then ↓ and Enter"), () => menu.focus());
