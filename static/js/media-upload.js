// Sends a lecture's video in pieces, so that a fault is told at once and a broken upload carries on.
import { csrfToken, element } from "./dom.js";
import { gettext } from "./text.js";

const RETRIES = 5;
const RETRY_MS = 2000;

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{ received: number, done: boolean }>}
 */
async function ask(url, options) {
  for (let attempt = 0; attempt <= RETRIES; attempt++) {
    const headers = { "X-CSRFToken": csrfToken() };
    const response = await fetch(url, { ...options, headers, redirect: "manual" }).catch(() => undefined);
    options.signal?.throwIfAborted();
    if (response?.ok) return response.json();
    if (response?.status === 400) throw new Error((await response.json()).detail);
    if (response?.status === 413) throw new Error(gettext("A proxy refused a piece. Ask an admin to allow requests of 3 MB."));
    if (response && response.status < 500) throw new Error(gettext("The upload was refused. Load this page again, and send the same file to carry on."));
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  throw new Error(gettext("The server is not answering. Send the same file again to carry on from where it stopped."));
}

/**
 * @param {File} file
 * @param {string} url
 * @param {number} pieceBytes
 * @param {AbortSignal} signal
 */
async function send(file, url, pieceBytes, signal) {
  let { received, done } = await ask(url, { signal });
  while (!done) {
    showProgress(received, file.size);
    // If all has arrived, the last byte is sent again to finish.
    const offset = Math.max(Math.min(received, file.size - 1), 0);
    const query = new URLSearchParams({ name: file.name, size: `${file.size}`, offset: `${offset}` });
    const body = file.slice(offset, offset + pieceBytes);
    ({ received, done } = await ask(`${url}?${query}`, { method: "PUT", body, signal }));
  }
}

/**
 * @param {number} sent
 * @param {number} size
 */
function showProgress(sent, size) {
  Object.assign(element("#media-progress progress"), { max: size || 1, value: sent });
  const amounts = { sent: Math.round(sent / 1e6), size: Math.ceil(size / 1e6) };
  element("#media-progress span").textContent = gettext("%(sent)s of %(size)s MB", amounts);
}

/** @param {Event} event */
const warn = (event) => event.preventDefault();

/** @param {boolean} isSending */
function showSending(isSending) {
  element("#media-progress").hidden = !isSending;
  for (const control of document.querySelectorAll("#media :is(input, button):not(#media-progress *)")) {
    control.toggleAttribute("disabled", isSending);
  }
  if (isSending) addEventListener("beforeunload", warn);
  else removeEventListener("beforeunload", warn);
  element(isSending ? "#media-progress button" : "#media-upload input").focus();
}

/**
 * The same for the same file, so that sending it again carries on.
 * @param {File} file
 */
function tokenOf({ name, size, lastModified }) {
  const hash = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0);
  return `${size}-${lastModified}-${hash}`;
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const file = form.id === "media-upload" && form.querySelector("input")?.files?.[0];
  if (!file) return;
  event.preventDefault();
  const url = form.action.replace("TOKEN", tokenOf(file));
  const cancel = new AbortController();
  element("#media-progress button").onclick = () => cancel.abort();
  element("#media-problem").textContent = "";
  showSending(true);
  try {
    await send(file, url, Number(form.dataset.piece), cancel.signal);
    showSending(false);
    location.reload();
  } catch (error) {
    showSending(false);
    if (cancel.signal.aborted) ask(url, { method: "DELETE" }).catch(console.warn);
    else element("#media-problem").textContent = /** @type {Error} */ (error).message;
  }
});
