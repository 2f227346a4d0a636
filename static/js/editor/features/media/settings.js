// How this person likes the player, kept in the browser for all their lectures.
import { page } from "../../editor.js";

export const SPEEDS = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2];
const key = `player:${page.user}`;

export const settings = { speed: 1, loop: false, onArrival: false, pauseToType: true, subtitles: true };

try {
  Object.assign(settings, JSON.parse(localStorage.getItem(key) ?? "{}"));
} catch {
  // The defaults stand.
}
if (!SPEEDS.includes(settings.speed)) settings.speed = 1;

/** @param {Partial<typeof settings>} changes */
export function remember(changes) {
  Object.assign(settings, changes);
  try {
    localStorage.setItem(key, JSON.stringify(settings));
  } catch {
    // They last until the page is closed.
  }
}
