// Connects the rows, the keyboard, the outbox and the live feed.
import { element } from "../dom.js";
import { listen } from "../live.js";
import { showConflict } from "./conflict.js";
import { Outbox } from "./outbox.js";
import { Row } from "./row.js";
import { offerFix } from "./source.js";
import { showStatus } from "./status.js";

const UNCONFIRMED = '.unit:not([data-state="translated"])';
const list = element(".units");
const tools = element("#tools");
/** @type {HTMLDialogElement} */
const history = element("#history");
const { store = "", url = "", user = "", live = "" } = list.dataset;
let since = Number(list.dataset.since);
const outbox = new Outbox({ store, url, user }, onReply, refresh);
/** @type {Map<Element, Row>} Made on first use, as a lecture may have thousands. */
const rows = new Map();
/** @type {Row | undefined} */
let current;

/** @param {EventTarget | null} inside */
function rowAt(inside) {
  const item = inside instanceof Element ? inside.closest(".unit") : null;
  if (!(item instanceof HTMLElement)) return undefined;
  if (!rows.has(item)) rows.set(item, new Row(item));
  return rows.get(item);
}

/** @param {number} id */
const rowOf = (id) => rowAt(document.getElementById(`unit-${id}`));
const troubledRow = () => rowAt(list.querySelector(".conflict, .refused"));

function refresh() {
  showStatus(outbox, troubledRow());
  element(".offer", tools).hidden = !current?.hasNewerDraft;
  element(".quoted", tools).textContent = current?.hasNewerDraft ? current.latest.draft : "";
}

/** @param {Row} row */
function settle(row) {
  if (!outbox.holds(row.id)) row.catchUp();
}

/** @type {Outbox["onReply"]} */
function onReply({ unit, edit }, status, reply) {
  const row = rowOf(unit);
  if (!row) return;
  if (status === 400) {
    row.isRefused = !outbox.holds(unit);
    row.remark(Object.values(reply).flat().join(" "));
    return;
  }
  row.hear(reply);
  if (status === 200) {
    row.rebase(reply.saved_version);
    row.item.querySelector(".conflict")?.remove();
    settle(row);
  } else {
    showConflict(row, reply, {
      keepMine: () => outbox.add(row.id, row.edit(edit.state)),
      useTheirs: () => {
        row.catchUp();
        refresh();
      },
    });
  }
}

/**
 * @param {Row} row
 * @param {boolean} skipConfirmed
 */
function confirm(row, skipConfirmed) {
  if (!row.box.value.trim()) {
    row.remark("Type a translation before you confirm.");
    return;
  }
  if (row.item.dataset.state !== "translated") outbox.add(row.id, row.edit("translated"));
  const next = skipConfirmed
    ? (list.querySelector(`#${row.item.id} ~ ${UNCONFIRMED}`) ?? list.querySelector(UNCONFIRMED))
    : row.item.nextElementSibling;
  (rowAt(next) ?? row).box.focus();
}

list.addEventListener("input", (event) => {
  const row = rowAt(event.target);
  if (row) outbox.add(row.id, row.edit("editing"));
});

list.addEventListener("focusin", (event) => enter(event.target));

/** @param {EventTarget | null} box */
function enter(box) {
  const row = rowAt(box);
  if (!row || row === current || box !== row.box) return;
  const previous = current;
  current = row;
  row.clock();
  row.fit();
  element(".target", row.item).append(tools);
  tools.hidden = false;
  row.item.scrollIntoView({ block: "nearest" });
  if (previous) settle(previous);
  outbox.send();
  refresh();
}

list.addEventListener("keydown", (event) => {
  const row = rowAt(event.target);
  // An input method's own Enter picks a candidate.
  if (!row || event.isComposing || event.keyCode === 229 || event.altKey) return;
  if (!event.ctrlKey && !event.metaKey) return;
  if (event.key === "Enter") {
    if (!event.repeat) confirm(row, event.shiftKey);
  } else if (event.code === "KeyD" && !event.shiftKey) {
    row.takeDraft();
  } else {
    return;
  }
  event.preventDefault();
});

list.addEventListener("click", async (event) => {
  const row = rowAt(event.target);
  const action = /** @type {Element} */ (event.target).closest("button")?.name;
  if (row && action === "confirm") confirm(row, false);
  if (row && action === "draft") row.takeDraft();
  if (row && action === "fix") {
    offerFix(row, outbox, (unit) => {
      row.hear(unit);
      settle(row);
    });
  }
  if (row && action === "history") {
    await htmx.ajax("GET", `/units/${row.id}/history/`, { target: history });
    history.showModal();
  }
});

history.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (button) history.close();
  if (button?.name === "restore") current?.type(button.value);
});

document.addEventListener("visibilitychange", () => outbox.send());
addEventListener("online", () => outbox.send());
addEventListener("beforeunload", (event) => {
  outbox.send();
  const isAtRisk = outbox.entries.length > 0 && (outbox.obstacle || !outbox.isStored);
  if (isAtRisk || troubledRow()) event.preventDefault();
});

// On a slow network, a person can start typing before this module has arrived.
const typedEarly = new Set([...list.querySelectorAll("textarea")].filter((box) => box.value !== box.defaultValue));
for (const { unit, edit } of outbox.recover()) {
  const row = rowOf(unit);
  if (!row) continue;
  row.seen = { ...row.seen, version: edit.version, state: edit.state };
  if (!typedEarly.has(row.box)) row.show(edit.text, edit.state);
}
for (const box of typedEarly) box.dispatchEvent(new Event("input", { bubbles: true }));
outbox.send();

listen(
  () => `${live}${since}/`,
  (message) => {
    since = message.since ?? since;
    if (message.transcript) element("#revised").hidden = String(message.transcript) === list.dataset.transcript;
    for (const unit of message.units ?? []) {
      const row = rowOf(unit.id);
      row?.hear(unit);
      if (row) settle(row);
    }
    refresh();
  },
);

const linked = document.getElementById(location.hash.slice(1));
const first = rowAt(document.activeElement) ?? rowAt(linked) ?? rowAt(list.querySelector(UNCONFIRMED));
first?.box.focus();
enter(document.activeElement);
