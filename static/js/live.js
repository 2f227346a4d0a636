// Keeps a socket open, and swaps in the parts of the page that the server sends.
import { element } from "./dom.js";

const LONGEST_PAUSE_MS = 4000;

/** @type {WebSocket | undefined} A page has one. */
let open;
let position = "";

/**
 * Says where the person is, now and after each reconnection.
 * @param {number} unit
 */
export function tell(unit) {
  position = JSON.stringify({ at: unit });
  if (open?.readyState === WebSocket.OPEN) open.send(position);
}

/**
 * @param {() => string} path Asked again for each connection, so that it can say where to resume.
 * @param {(message: any) => void} [onMessage]
 * @param {number} [failures]
 */
export function listen(path, onMessage, failures = 0) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path());
  socket.onopen = () => {
    failures = 0;
    open = socket;
    if (position) socket.send(position);
    element("#disconnected").hidden = true;
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    for (const [id, text] of Object.entries(message.parts ?? {})) {
      const target = element(`#${id}`);
      htmx.swap({ text: `<div>${text}</div>`, target, sourceElement: target, swap: "innerMorph strip:true" });
    }
    onMessage?.(message);
  };
  socket.onclose = () => {
    document.dispatchEvent(new Event("live:closed"));
    element("#disconnected").hidden = failures < 3;
    setTimeout(listen, Math.min(250 * 2 ** failures, LONGEST_PAUSE_MS), path, onMessage, failures + 1);
  };
}
