// Passes a confirmed text on to its repeats. It is a request of its own, so that the save stays quick.
import { gettext } from "../../../text.js";
import { api, hear, on, say } from "../../editor.js";

on("reply", async ({ unit, edit }, status) => {
  if (status !== 200 || edit.state === "editing") return;
  const { results = [] } = await api("POST", `units/${unit}/repeats/`).catch(() => ({}));
  for (const repeat of results) hear(repeat);
  if (results.length) say(gettext("Repeats filled in: %(count)s", { count: results.length }));
});
