// Asks the server for a split or a join, and shows what comes of it.
import { gettext } from "../../../text.js";
import { api, hear, outbox, showNewest } from "../../editor.js";
import { rearrange } from "../../following.js";

/** @typedef {import("../../row.js").Row} Row */

/**
 * Only text that the server has can be cut.
 * @param {Row[]} rows
 */
export async function whenSaved(...rows) {
  for (const row of rows) await outbox.saved(row.id);
  if (rows.some((row) => row.hasConflict || row.isRefused)) {
    throw new Error(gettext("There is unsaved text here that needs your attention first."));
  }
}

/**
 * @param {Row} row
 * @param {"split" | "join"} action
 * @param {object} body
 */
export async function recut(row, action, body) {
  try {
    const { units, layout } = await api("POST", `units/${row.id}/${action}/`, { version: row.seen.version, ...body });
    units.forEach(hear);
    showNewest(row);
    await rearrange(layout);
  } finally {
    showNewest(row);
  }
}
