// The player's buttons and keys.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor } from "../../editor.js";
import { bind } from "../../keys.js";
import { playback, playOn, playSentence, seek, stop } from "./playback.js";
import { editSaid, showScreen, write } from "./screen.js";
import { remember, settings, SPEEDS } from "./settings.js";

/** @typedef {import("../../row.js").Row} Row */

const card = element("#media");
const button = element("#media-play");
const loop = element("#media-loop");
const clock = element("#media-clock");
const problem = element("#media-problem");
/** @type {HTMLSelectElement} */
const speed = element("#media-speed");
/** @type {HTMLInputElement} */
const slider = element("#media-place");

/** @param {Row} row */
const toggle = (row) => (playback.state === "stopped" ? playSentence(row) : stop());

/** @type {Row | undefined} */
let playedOnFrom;

/** @param {Row} row */
function togglePlayOn(row) {
  if (row === playedOnFrom && playback.state !== "stopped" && !playback.sentence) editSaid();
  else playOn((playedOnFrom = row));
}

/** @param {Row} row */
function toggleLoop(row) {
  remember({ loop: !settings.loop });
  if (settings.loop && playback.state !== "stopped" && !playback.sentence) playSentence(row);
  showSettings();
}

/** @param {number | undefined} chosen Nothing past the slowest and the fastest. */
function setSpeed(chosen) {
  if (!chosen) return;
  remember({ speed: chosen });
  playback.player?.setSpeed(chosen);
  showSettings();
}

/** @param {number} steps */
const changeSpeed = (steps) => setSpeed(SPEEDS[SPEEDS.indexOf(settings.speed) + steps]);

function showSettings() {
  speed.value = String(settings.speed);
  loop.ariaPressed = String(settings.loop);
  card.classList.toggle("subtitled", settings.subtitles);
}

/** @param {number} time */
function written(time) {
  return new Date(time).toISOString().slice(11, 19).replace(/^(00:)?0?/, "");
}

playback.onChange = () => {
  const { player, state, form } = playback;
  if (card.dataset.state !== state || card.dataset.form !== form) Object.assign(card.dataset, { state, form });
  const [time, duration] = [player?.time() ?? 0, player?.duration() ?? 0];
  write(clock, duration ? `${written(time)} / ${written(duration)}` : "");
  write(problem, playback.problem);
  const [value, max] = [time, duration].map((ms) => String(Math.floor(ms / 1000)));
  if (slider.value !== value || slider.max !== max) Object.assign(slider, { max, value, ariaValueText: written(time) });
  showScreen();
};

/**
 * A click leaves the caret in the segment.
 * @param {HTMLElement} control
 * @param {(row: Row) => void} action
 */
function wire(control, action) {
  control.onmousedown = (event) => event.preventDefault();
  control.onclick = () => editor.current && action(editor.current);
}

wire(button, toggle);
wire(loop, toggleLoop);
wire(element("#media-on"), playOn);
wire(element("#media-enlarge"), () => element(".stage", card).requestFullscreen?.().catch(console.warn));
wire(element("#media-options"), () => {
  element("#media-options").ariaExpanded = String(!element("#media-settings").toggleAttribute("hidden"));
});
speed.append(...SPEEDS.map((each) => new Option(`${each}×`, String(each))));
speed.onchange = () => setSpeed(Number(speed.value));
slider.oninput = () => seek(slider.valueAsNumber * 1000);
for (const name of /** @type {const} */ (["onArrival", "pauseToType", "subtitles"])) {
  /** @type {HTMLInputElement} */
  const box = element(`[name=${name}]`, card);
  box.checked = settings[name];
  box.onchange = () => {
    remember({ [name]: box.checked });
    showSettings();
  };
}
showSettings();

// The editor's keys do not work in a slider, a checkbox or YouTube's frame, so a click there hands them back.
const backToText = () => editor.current?.box.focus({ preventScroll: true });
card.onpointerup = ({ pointerType, target }) => {
  if (pointerType === "mouse" && /** @type {Element} */ (target).matches("input, label")) setTimeout(backToText);
};
addEventListener("blur", () => {
  setTimeout(() => document.activeElement?.matches("#media iframe") && matchMedia("(hover)").matches && backToText());
});

bind("Alt+P", gettext("Plays the sentence, or pauses"), (row, event) => event.repeat || toggle(row));
bind("Alt+Shift+P", gettext("Plays on; again, stops at the sentence being said"), (row, event) => event.repeat || togglePlayOn(row));
bind("Alt+L", gettext("Loops the sentence, or stops looping"), (row, event) => event.repeat || toggleLoop(row));
bind("Alt+Comma", gettext("Plays slower, or faster"), () => changeSpeed(-1), "Alt+, Alt+.");
bind("Alt+Period", "", () => changeSpeed(1));

// Tab would have to pass every segment to reach the player, so the help sheet has a way there.
/** @type {HTMLDialogElement} */
const help = element("#help");
const way = Object.assign(document.createElement("button"), { type: "button", className: "plain" });
way.textContent = gettext("Go to the player's controls");
way.onclick = () => {
  help.addEventListener("close", () => button.focus(), { once: true });
  help.close();
};
element("dl", help).after(way);
