// Asks the server about the text in the box. One reply has both its warnings and its cues.
import { api, editor, on } from "../../editor.js";

/**
 * @typedef {import("../../row.js").Row} Row
 * @typedef {import("../../marks.js").Stretch} Stretch
 * @typedef {[text: string, space: string, ends: string, isTyped: boolean]} Word
 *
 * @typedef {object} Warning
 * @property {string} check
 * @property {string} key
 * @property {string} message
 * @property {Stretch[]} in_source
 * @property {Stretch[]} in_target
 * @property {boolean} is_dismissed
 *
 * @typedef {{ lengths: number[], speed: number, faults: string[] }} Measures
 * @typedef {{ start_ms: number, end_ms: number, text: string, before: string, after: string } & Measures} Cue
 * @typedef {{ warnings: Warning[], cues: Cue[], words: Word[], limits: Record<string, number> }} Reply
 * @typedef {{ row: Row, text: string, source: string } & Reply} Report
 */

const AFTER_MOVING_MS = 40;
const AFTER_TYPING_MS = 250;
const RETRY_MS = 5000;
/** @type {((report: Report) => void)[]} */
const listeners = [];
/** @type {(() => void)[]} */
const silenceListeners = [];
/** @type {Report | undefined} */
let latest;
let timer = 0;
let asked = 0;

/** @param {(report: Report) => void} listener Given only reports on what is in the current row's box. */
export function onReport(listener) {
  listeners.push(listener);
}

/** @param {() => void} listener Called when the text has changed and the server cannot be asked about it. */
export function onSilence(listener) {
  silenceListeners.push(listener);
}

/** @param {Report} report */
const isTrue = ({ row, text, source }) => text === row.box.value && source === row.latest.source;

/** The report on what is in the current row's box, if it has come. */
export const freshReport = () => (latest && latest.row === editor.current && isTrue(latest) ? latest : undefined);

/**
 * @param {Row} row
 * @returns {Promise<Report | undefined>} Nothing if the server is away, or the text has changed meanwhile.
 */
export async function reportOn(row) {
  const about = { row, text: row.box.value, source: row.latest.source };
  const reply = await api("POST", `units/${row.id}/checks/`, { text: about.text }).catch(() => undefined);
  const report = reply && { ...reply, ...about };
  return report && isTrue(report) ? report : undefined;
}

export function askAgain(delay = 0) {
  const turn = ++asked;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const report = editor.current && (await reportOn(editor.current));
    if (turn !== asked) return;
    if (!report) {
      if (!freshReport()) for (const listener of silenceListeners) listener();
      return askAgain(RETRY_MS);
    }
    latest = report;
    for (const listener of listeners) listener(report);
  }, delay);
}

on("enter", () => {
  latest = undefined;
  askAgain(AFTER_MOVING_MS);
});
on("input", (row) => row === editor.current && askAgain(AFTER_TYPING_MS));
on("update", (row) => row === editor.current && !freshReport() && askAgain(AFTER_TYPING_MS));
on("rows", () => askAgain());
addEventListener("online", () => askAgain());
// The glossary may have changed in a dialog, or in another tab.
addEventListener("focus", () => askAgain(AFTER_TYPING_MS));
document.addEventListener("close", () => askAgain(AFTER_TYPING_MS), { capture: true });
