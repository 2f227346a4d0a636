// What is played and when it stops, whichever the player.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { on } from "../../editor.js";
import { filePlayer } from "./player.js";
import { settings } from "./settings.js";
import { sentenceOf } from "./timeline.js";
import { YouTubePlayer } from "./youtube.js";

/** @typedef {import("../../row.js").Row} Row */

const TICK_MS = 100;
const LOOP_GAP_MS = 400;
const TYPING_GAP_MS = 1200;
const REWIND_MS = 1000;
// Rows that the person only passes through are not played.
const ARRIVAL_MS = 150;

const { kind, address = "" } = element("#media").dataset;
/** The one thing that is to happen next: a look at the clock, or the end of a wait. */
let next = 0;

export const playback = {
  /** @type {import("./player.js").Player | undefined} None until the person presses play. */
  player: undefined,
  /** @type {"stopped" | "playing" | "waiting"} It waits while they type, and between two plays. */
  state: "stopped",
  /** @type {import("./timeline.js").Sentence | undefined} None while playing on. */
  sentence: undefined,
  /** @type {"" | "loading" | "audio" | "video"} */
  form: "",
  problem: "",
  onChange() {},
};

/** @type {import("./player.js").News} */
const news = {
  ready(hasPicture) {
    playback.form = hasPicture ? "video" : "audio";
    playback.onChange();
  },
  toggled(isPlaying) {
    if (isPlaying) playOn();
    else stop();
  },
  ended: () => playback.state === "playing" && finish(),
  failed(problem) {
    playback.player?.close();
    Object.assign(playback, { player: undefined, form: "", problem });
    stop();
  },
};

function load() {
  const player = kind === "youtube" ? new YouTubePlayer(address, news) : filePlayer(address, news);
  player.setSpeed(settings.speed);
  element("#media .picture").append(player.element);
  playback.form = "loading";
  return player;
}

/** @param {number} [from] Otherwise from where it is. */
function play(from) {
  const player = (playback.player ??= load());
  Object.assign(playback, { state: "playing", problem: "" });
  if (from !== undefined) player.seek(from);
  player.play();
  tick();
}

/** A timer and not an animation frame, so that a sentence also ends in a tab that is out of sight. */
function tick() {
  const { player, sentence } = playback;
  if (!player) return;
  const left = sentence ? (sentence.end - player.time()) / settings.speed : Infinity;
  if (left <= 0) return finish();
  later(tick, Math.min(left, TICK_MS));
  playback.onChange();
}

function finish() {
  const { player, sentence } = playback;
  if (sentence && sentence.start >= (player?.duration() || Infinity)) {
    playback.problem = gettext("The recording ends before this sentence starts. Ask a manager whether it is the right one.");
  }
  if (sentence && settings.loop && !playback.problem) wait(LOOP_GAP_MS, () => play(sentence.start));
  else stop();
}

/**
 * @param {() => void} action
 * @param {number} delay
 */
function later(action, delay) {
  clearTimeout(next);
  next = setTimeout(action, delay);
}

/**
 * @param {number} delay
 * @param {() => void} resume
 */
function wait(delay, resume) {
  playback.state = "waiting";
  playback.player?.pause();
  later(resume, delay);
  playback.onChange();
}

export function stop() {
  clearTimeout(next);
  playback.state = "stopped";
  playback.player?.pause();
  playback.onChange();
}

/**
 * A row without times plays on from where the player is.
 * @param {Row} row
 */
export function playSentence(row) {
  playback.sentence = sentenceOf(row.item);
  play(playback.sentence?.start);
}

/** @param {Row} [row] */
export function playOn(row) {
  playback.sentence = undefined;
  play(row && sentenceOf(row.item)?.start);
}

/** @param {number} time */
export function seek(time) {
  playback.sentence = undefined;
  playback.player?.seek(time);
  playback.onChange();
}

/** Goes back a little, as the word that was cut off has been forgotten. */
function resumeAfterTyping() {
  const { player, sentence } = playback;
  const time = player?.time() ?? 0;
  const start = sentence?.start ?? 0;
  play(sentence && time >= sentence.end ? start : Math.max(time - REWIND_MS, start));
}

on("input", () => {
  if (settings.pauseToType && playback.state !== "stopped") wait(TYPING_GAP_MS, resumeAfterTyping);
});

on("enter", (row) => {
  const { player, state, sentence } = playback;
  const arrived = sentenceOf(row.item);
  if (!player || !arrived || (state !== "stopped" && !sentence)) return;
  if (settings.onArrival || (settings.loop && state !== "stopped")) {
    playback.sentence = arrived;
    wait(ARRIVAL_MS, () => playSentence(row));
  } else if (state === "waiting") {
    stop();
  }
});
