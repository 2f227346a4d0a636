// What playback needs of a player, and the player for a file.
import { gettext } from "../../../text.js";

/**
 * @typedef {object} Player Times are in milliseconds. Making one starts loading.
 * @property {HTMLElement} element
 * @property {() => void} play
 * @property {() => void} pause
 * @property {(time: number) => void} seek
 * @property {(speed: number) => void} setSpeed
 * @property {() => number} time Where it is, or where it is going while it seeks.
 * @property {() => number} duration 0 until it is known.
 * @property {() => void} close
 *
 * @typedef {object} News
 * @property {(hasPicture: boolean) => void} ready
 * @property {(isPlaying: boolean) => void} toggled By something other than `play` and `pause`, such as a headset.
 * @property {() => void} ended
 * @property {(reason: string) => void} failed
 */

/**
 * @param {string} address
 * @param {News} news
 * @returns {Player}
 */
export function filePlayer(address, news) {
  const video = Object.assign(document.createElement("video"), { playsInline: true, src: address });
  let shouldPlay = false;
  video.onloadedmetadata = () => news.ready(video.videoWidth > 0);
  video.onended = news.ended;
  video.onerror = () => news.failed(reasonFor(address));
  video.onplay = video.onpause = () => {
    if (!video.ended && shouldPlay === video.paused) news.toggled((shouldPlay = !video.paused));
  };
  return {
    element: video,
    play() {
      shouldPlay = true;
      // Any other refusal is a pause that came first, or an error that `onerror` reports.
      video.play().catch((error) => error.name === "NotAllowedError" && news.toggled((shouldPlay = false)));
    },
    pause() {
      shouldPlay = false;
      video.pause();
    },
    seek: (time) => (video.currentTime = time / 1000),
    setSpeed: (speed) => (video.defaultPlaybackRate = video.playbackRate = speed),
    time: () => video.currentTime * 1000,
    duration: () => (Number.isFinite(video.duration) ? video.duration * 1000 : 0),
    close() {
      video.onerror = video.onplay = video.onpause = null;
      video.remove();
    },
  };
}

/** @param {string} address */
function reasonFor(address) {
  return address.startsWith("/")
    ? gettext("It did not play. Check your connection and press Play. If that fails, load the page again, or try another browser.")
    : gettext("It did not play. Check your connection and press Play. The link must lead straight to a video or audio file.");
}
