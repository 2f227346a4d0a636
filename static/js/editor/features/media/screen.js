// Shows what is being said: its subtitle, and its row.
import { element } from "../../../dom.js";
import { editor, on, rowAt } from "../../editor.js";
import { goTo } from "../../moving.js";
import { playback, stop } from "./playback.js";
import { settings } from "./settings.js";
import { fetchCues, subtitleAt, subtitleAtCaret } from "./subtitles.js";
import { sentenceAt } from "./timeline.js";

// The list does not scroll away from someone who has just typed or moved.
const AT_WORK_MS = 4000;
// A subtitle outstays its sentence by this much.
const LINGER_MS = 300;

const subtitle = element("#media .subtitle span");
const jump = element("#media-jump");
/** @type {HTMLElement | undefined} */
let said;
let workedAt = -Infinity;
/** Whether they have typed or moved since it last played. */
let isAtWork = false;

export function showScreen() {
  const { player, sentence, state } = playback;
  if (player && settings.subtitles) fetchCues();
  if (state === "playing") isAtWork = false;
  const time = player?.time() ?? 0;
  const now = player && (sentence ?? sentenceAt(time));
  markSaid(sentence ? undefined : now?.item);
  const heard = now && (sentence || time < now.end + LINGER_MS) ? rowAt(now.item) : undefined;
  const text = isAtWork && editor.current ? subtitleAtCaret(editor.current) : heard ? subtitleAt(heard, time) : "";
  write(subtitle, text.trim().replace(/\n+/g, "\n"));
  jump.toggleAttribute("hidden", !said || said === editor.current?.item);
}

/**
 * Ten times a second, so only what has changed.
 * @param {HTMLElement} holder
 * @param {string} text
 */
export function write(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/** @param {HTMLElement | undefined} item */
function markSaid(item) {
  if (item === said) return;
  const previous = said;
  said = item;
  previous?.classList.remove("said");
  item?.classList.add("said");
  if (item && previous && playback.state === "playing" && performance.now() - workedAt > AT_WORK_MS) follow(previous, item);
}

/**
 * Unless the person has scrolled elsewhere.
 * @param {HTMLElement} previous
 * @param {HTMLElement} item
 */
function follow(previous, item) {
  const { top, bottom } = previous.getBoundingClientRect();
  if (previous.hidden || (bottom > 0 && top < innerHeight)) item.scrollIntoView({ block: "nearest" });
}

function noteWork() {
  workedAt = performance.now();
  isAtWork = true;
  if (playback.player) showScreen();
}
on("input", noteWork);
on("enter", noteWork);
on("update", () => playback.player && showScreen());
document.addEventListener("strip", () => playback.player && queueMicrotask(showScreen));

export function editSaid() {
  stop();
  goTo(rowAt(said));
}
jump.onclick = editSaid;
