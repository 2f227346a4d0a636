// Lists the lectures for which this browser holds unsent text of this user. See editor/outbox.js.

/** @param {HTMLElement} holder */
export function listUnsent(holder) {
  const show = async () => {
    try {
      const lectures = stored(holder.dataset.user ?? "");
      const query = new URLSearchParams(lectures.map((each) => ["lecture", each]));
      const reply = lectures.length ? await fetch(`${holder.dataset.url}?${query}`, { redirect: "error" }) : null;
      holder.innerHTML = reply?.ok ? (await reply.text()).trim() : "";
    } catch {
      // Without storage there is nothing to list, and without the server nothing can be sent.
    }
  };
  addEventListener("pageshow", show);
  document.addEventListener("visibilitychange", () => document.hidden || show());
}

/**
 * Each as `TRANSLATION:CREATED`.
 * @param {string} user
 */
function stored(user) {
  const own = Object.keys(localStorage).filter((key) => key.startsWith(`unsent:${user}:`));
  return [...new Set(own.map((key) => key.split(":").slice(2, 4).join(":")))];
}
