// Drives YouTube's embedded player with messages, so that none of YouTube's script runs in this site.
import { gettext } from "../../../text.js";

const [ENDED, PLAYING, PAUSED] = [0, 1, 2];
const NOT_EMBEDDABLE = [101, 150];
const GREETING_MS = 250;
const PATIENCE_MS = 30000;
// For this long, the frame may still report what was so before a command.
const LAG_MS = 1500;

/** @typedef {{ playerState?: number, currentTime?: number, duration?: number }} Info In seconds. */

export class YouTubePlayer {
  element = document.createElement("iframe");
  #closing = new AbortController();
  #isReady = false;
  #shouldPlay = false;
  #toggledAt = 0;
  #state = -1;
  #speed = 1;
  #duration = 0;
  /** The frame reports a few times a second. In between, time is reckoned from its last report. */
  #known = { time: 0, at: 0, isSought: true };
  #origin;
  #news;
  #greeting;

  /**
   * @param {string} address
   * @param {import("./player.js").News} news
   */
  constructor(address, news) {
    this.#origin = new URL(address).origin;
    this.#news = news;
    Object.assign(this.element, {
      title: "YouTube",
      tabIndex: -1,
      allow: "autoplay; encrypted-media",
      sandbox: "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox",
      // The site sends other hosts no referrer, and YouTube will not play without one.
      referrerPolicy: "strict-origin",
      src: `${address}?enablejsapi=1&controls=0&disablekb=1&playsinline=1&rel=0&origin=${encodeURIComponent(location.origin)}`,
    });
    addEventListener("message", (event) => this.#hear(event), { signal: this.#closing.signal });
    // Only a click gives the frame the focus, and what follows one is never the echo of a command.
    const noteClick = () => document.activeElement === this.element && (this.#toggledAt = -Infinity);
    addEventListener("blur", noteClick, { signal: this.#closing.signal });
    const deadline = performance.now() + PATIENCE_MS;
    this.#greeting = setInterval(() => {
      if (performance.now() < deadline && navigator.onLine) this.#send({ event: "listening" }, "*");
      else news.failed(gettext("YouTube has not answered. Check your connection and press Play."));
    }, GREETING_MS);
  }

  play() {
    this.#toggle(true);
  }

  pause() {
    this.#toggle(false);
  }

  /** @param {number} time */
  seek(time) {
    this.#known = { time, at: performance.now(), isSought: true };
    this.#command("seekTo", time / 1000, true);
    // A video that has not started, or has ended, plays when it is sought.
    if (!this.#shouldPlay) this.pause();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#command("setPlaybackRate", (this.#speed = speed));
  }

  time() {
    const { time, at, isSought } = this.#known;
    const isRunning = this.#state === PLAYING && this.#shouldPlay && !isSought;
    return time + (isRunning ? Math.min(performance.now() - at, 1000) * this.#speed : 0);
  }

  duration() {
    return this.#duration;
  }

  close() {
    clearInterval(this.#greeting);
    this.#closing.abort();
    this.element.remove();
  }

  /** @param {boolean} shouldPlay */
  #toggle(shouldPlay) {
    [this.#shouldPlay, this.#toggledAt] = [shouldPlay, performance.now()];
    this.#command(shouldPlay ? "playVideo" : "pauseVideo");
  }

  /** @param {MessageEvent} message */
  #hear({ origin, source, data }) {
    if (origin !== this.#origin || source !== this.element.contentWindow) return;
    const { event, info } = parse(data);
    if (event === "onReady") this.#start();
    else if (event === "onError") this.#news.failed(reasonFor(info));
    else if (["initialDelivery", "infoDelivery"].includes(event) && info) this.#learn(info);
  }

  /** Carries out what was asked while the frame was loading. */
  #start() {
    clearInterval(this.#greeting);
    this.#isReady = true;
    this.#command("addEventListener", "onError");
    this.setSpeed(this.#speed);
    this.seek(this.#known.time);
    this.#toggle(this.#shouldPlay);
    this.#news.ready(true);
  }

  /** @param {Info} info */
  #learn({ playerState = this.#state, currentTime, duration }) {
    const now = performance.now();
    if (typeof duration === "number") this.#duration = duration * 1000;
    if (!this.#isReady) return;
    if (typeof currentTime === "number") {
      const { time, at, isSought } = this.#known;
      const isStale = isSought && Math.abs(currentTime * 1000 - time) > 500 && (now - at < LAG_MS || playerState !== PLAYING);
      if (!isStale) this.#known = { time: currentTime * 1000, at: now, isSought: false };
    }
    if (playerState === this.#state) return;
    if (!this.#known.isSought) this.#known = { time: this.time(), at: now, isSought: false };
    this.#state = playerState;
    const wasClicked = now - this.#toggledAt > LAG_MS;
    if (playerState === ENDED) this.#news.ended();
    else if (wasClicked && playerState === (this.#shouldPlay ? PAUSED : PLAYING)) {
      this.#news.toggled((this.#shouldPlay = !this.#shouldPlay));
    }
  }

  /**
   * @param {string} func
   * @param {unknown[]} args
   */
  #command(func, ...args) {
    if (this.#isReady) this.#send({ event: "command", func, args }, this.#origin);
  }

  /**
   * @param {object} message
   * @param {string} origin A greeting may find the frame still blank, and holds nothing private.
   */
  #send(message, origin) {
    this.element.contentWindow?.postMessage(JSON.stringify({ ...message, id: 1, channel: "widget" }), origin);
  }
}

/** @param {string} data */
function parse(data) {
  try {
    return JSON.parse(data) ?? {};
  } catch {
    return {};
  }
}

/** @param {number} code */
function reasonFor(code) {
  return NOT_EMBEDDABLE.includes(code)
    ? gettext("This video's owner does not let other sites play it. Ask a manager to upload the file.")
    : gettext("YouTube cannot play this video (error %(code)s). It may be private or removed: tell a manager.", { code });
}
