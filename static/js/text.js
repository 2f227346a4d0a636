// Text for people, in their language. `makemessages -d djangojs` finds the calls to `gettext`.

/** @type {Record<string, string>} The page carries the catalogue, so that it needs no request. */
const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}");

/**
 * @param {string} text
 * @param {Record<string, string | number>} [values] For each `%(name)s` in the text.
 */
export function gettext(text, values = {}) {
  return (catalogue[text] || text).replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}
