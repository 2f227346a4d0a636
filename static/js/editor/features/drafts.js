// A draft never changes under someone's eyes. A newer one is offered instead.
import { element } from "../../dom.js";
import { gettext } from "../../text.js";
import { editor, on } from "../editor.js";
import { bind } from "../keys.js";

const offer = element("#offer");

function showOffer() {
  const row = editor.current;
  offer.hidden = !row?.hasNewerDraft;
  element(".quoted", offer).textContent = row?.hasNewerDraft ? row.latest.draft : "";
}

on("enter", showOffer);
on("input", showOffer);
on("update", (row) => row === editor.current && showOffer());
element("button", offer).onclick = () => editor.current?.takeDraft();
bind("Ctrl+D", gettext("Puts in the newest draft"), (row) => row.takeDraft());
