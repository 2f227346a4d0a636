// What every page does: CSRF for htmx, menus that close, files too large to send, and its live feed if it has one.
import { csrfToken } from "./dom.js";
import { listen } from "./live.js";
import { gettext } from "./text.js";
import { listUnsent } from "./unsent.js";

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

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target instanceof Element && target.closest("details.menu[open]");
  if (!menu) return;
  menu.removeAttribute("open");
  menu.querySelector("summary")?.focus();
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.maxBytes) return;
  const most = Number(target.dataset.maxBytes);
  const large = [...(target.files ?? [])].find((file) => file.size > most);
  const refusal = large && gettext("%(name)s is over the limit of %(size)s MB.", { name: large.name, size: most / 1e6 });
  target.setCustomValidity(refusal ?? "");
  target.reportValidity();
});

const unsent = document.getElementById("unsent");
if (unsent) listUnsent(unsent);

const path = document.body.dataset.live;
if (path) listen(() => path);
