// What every page does: CSRF for htmx, menus that close, files too large to send, and its live feed if it has one.
import { csrfToken } from "./dom.js";
import { listen } from "./live.js";

document.addEventListener("htmx:config:request", (event) => {
  /** @type {CustomEvent} */ (event).detail.ctx.request.headers["X-CSRFToken"] = csrfToken();
});

document.addEventListener("htmx:before:response", (event) => {
  // The login ran out, or the right to do this did. Loading the page says which.
  const { raw } = /** @type {CustomEvent} */ (event).detail.ctx.response;
  if (raw.redirected || raw.status === 403) {
    event.preventDefault();
    location.reload();
  }
});

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(/** @type {Node} */ (event.target))) menu.removeAttribute("open");
  }
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.maxBytes) return;
  const most = Number(target.dataset.maxBytes);
  const large = [...(target.files ?? [])].find((file) => file.size > most);
  target.setCustomValidity(large ? `${large.name} is over the limit of ${most / 1e6} MB.` : "");
  target.reportValidity();
});

const path = document.body.dataset.live;
if (path) listen(() => path);
