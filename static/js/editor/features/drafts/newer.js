// A draft never changes under someone's eyes. A newer one is offered instead.
import { element } from "../../../dom.js";
import { gettext } from "../../../text.js";
import { editor, on } from "../../editor.js";
import { bind } from "../../keys.js";

const offer = element("#offer");
/** @type {WeakMap<import("../../row.js").Row, string>} A draft that was passed over for another is no news. */
export const passedOver = new WeakMap();

function showOffer() {
  const row = editor.current;
  const newer = row?.hasNewerDraft && passedOver.get(row) !== row.latest.draft ? row.latest.draft : "";
  offer.hidden = !newer;
  element(".quoted", offer).textContent = newer;
}

on("enter", showOffer);
on("input", showOffer);
on("update", (row) => row === editor.current && showOffer());
element("button", offer).onclick = () => editor.current?.takeDraft();
bind("Ctrl+D", gettext("Puts in the newest draft"), (row) => row.takeDraft());
