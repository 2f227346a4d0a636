// Edits that the server has not acknowledged. They are stored at each keystroke and sent in order.
import { csrfToken } from "../dom.js";
import { gettext } from "../text.js";

/**
 * @typedef {object} Edit The body of a save.
 * @property {number} version
 * @property {string} text
 * @property {string} state
 * @property {number} editing_ms
 * @property {string} [shown_draft]
 * @property {number | null} [shown_model]
 *
 * @typedef {object} Entry
 * @property {number} unit
 * @property {string} tab Only one tab's own saves build on each other.
 * @property {string} id Makes a retry harmless.
 * @property {boolean} sent The server may have it, so it can no longer change.
 * @property {Edit} edit
 *
 * @typedef {"" | "unreachable" | "signed-out" | "gone"} Obstacle
 */

const PAUSE_MS = 600;
const LONGEST_WAIT_MS = 4000;
const RETRY_MS = 1500;
const TIMEOUT_MS = 20000;

// randomUUID is missing on plain HTTP, which a campus network may well use.
const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  /** @type {Entry[]} */ entries = [];
  /** @type {Obstacle} */ obstacle = "";
  /** False if the browser refused to store the entries. */ isStored = true;
  /** @type {Map<number, Entry>} Stale saves. Kept until the person chooses, so that a reload asks again. */
  #parked = new Map();
  #tab = randomId();
  #sending = false;
  #timer = 0;
  #waitingSince = 0;

  /**
   * @param {{ store: string, url: string, user: string }} place
   * @param {(entry: Entry, status: number, reply: any) => void} onReply
   * @param {() => void} onChange
   */
  constructor(place, onReply, onChange) {
    this.place = place;
    this.onReply = onReply;
    this.onChange = onChange;
  }

  /** Takes over what earlier tabs left unsent. */
  recover() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${this.place.store}:`));
      for (const key of keys) this.entries.push(...JSON.parse(localStorage.getItem(key) ?? "[]"));
      for (const entry of this.entries) entry.sent = true;
      this.#store();
      if (this.isStored) keys.forEach((key) => localStorage.removeItem(key));
    } catch {
      this.isStored = false;
    }
    return this.entries;
  }

  /** @param {number} unit */
  holds(unit) {
    return this.entries.some((entry) => entry.unit === unit);
  }

  /** @param {number} unit */
  unpark(unit) {
    this.#parked.delete(unit);
    this.#store();
  }

  /**
   * Resolves once the server has all edits of `unit`, or of every unit. Rejects if it cannot be reached.
   * @param {number} [unit]
   */
  async saved(unit) {
    while (unit ? this.holds(unit) : this.entries.length) {
      await this.send();
      if (this.obstacle) throw new Error(gettext("Your text is not saved yet. Try again when the server is back."));
      if (this.#sending) await new Promise((resume) => setTimeout(resume, 20));
    }
  }

  /**
   * @param {number} unit
   * @param {Edit} edit
   */
  add(unit, edit) {
    const last = this.entries.findLast((entry) => entry.unit === unit);
    if (last && !last.sent && last.edit.state === "editing") {
      last.edit = { ...last.edit, ...edit, editing_ms: last.edit.editing_ms + edit.editing_ms };
      last.id = randomId();
    } else {
      this.entries.push({ unit, tab: last?.tab ?? this.#tab, id: randomId(), sent: false, edit });
    }
    this.#store();
    this.#waitingSince ||= Date.now();
    const isDue = edit.state !== "editing" || Date.now() - this.#waitingSince > LONGEST_WAIT_MS;
    this.#sendIn(isDue ? 0 : PAUSE_MS);
  }

  async send() {
    if (this.#sending || !this.entries.length) return;
    this.#sending = true;
    this.#waitingSince = 0;
    this.obstacle = await this.#deliver(this.entries[0]);
    this.#sending = false;
    this.#store();
    const next = this.entries[0];
    const isStillTyping = this.entries.length === 1 && !next.sent && next.edit.state === "editing";
    this.#sendIn(this.obstacle ? RETRY_MS : isStillTyping ? PAUSE_MS : 0);
  }

  /**
   * A call to the API, as the person whom the page was made for.
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   */
  request(method, path, body) {
    return fetch(this.place.url + path, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken(), "X-Editor-User": this.place.user },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      keepalive: document.hidden,
    });
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<Obstacle>}
   */
  async #deliver(entry) {
    entry.sent = true;
    let status, reply;
    try {
      const response = await this.request("PATCH", `units/${entry.unit}/`, { ...entry.edit, request_id: entry.id });
      [status, reply] = [response.status, await response.json()];
    } catch {
      return "unreachable";
    }
    if (status === 401 || status === 403) return "signed-out";
    if (status === 404) return "gone";
    if (![200, 400, 409].includes(status)) return "unreachable";
    this.entries.shift();
    if (status === 409) this.#parked.set(entry.unit, entry);
    if (status === 200) this.#parked.delete(entry.unit);
    for (const later of status === 200 ? this.entries : []) {
      if (later.unit === entry.unit && later.tab === entry.tab) later.edit.version = reply.saved_version;
    }
    this.onReply(entry, status, reply);
    return "";
  }

  /** @param {number} delay */
  #sendIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), delay);
  }

  #store() {
    const key = `${this.place.store}:${this.#tab}`;
    try {
      const kept = [...this.#parked.values(), ...this.entries];
      if (kept.length) localStorage.setItem(key, JSON.stringify(kept));
      else localStorage.removeItem(key);
      this.isStored = true;
    } catch {
      this.isStored = false;
    }
    this.onChange();
  }
}
