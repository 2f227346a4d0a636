// Shows who else has this lecture open, and on which row.
import { element } from "../../dom.js";
import { tell } from "../../live.js";
import { gettext } from "../../text.js";
import { on, rowOf } from "../editor.js";
import { goTo } from "../moving.js";

/** @typedef {{ user: number, name: string, unit: number }} Person One for each of their open pages. */

const MOST_IN_BAR = 4;
const COLOURS = 5;
const bar = element("#people");
/** @type {Person[]} */
let people = [];
/** @type {Map<number, HTMLElement>} By unit. */
const flags = new Map();

/**
 * @param {"button" | "span"} tag
 * @param {Person} person
 * @param {string} text
 */
function label(tag, { user }, text) {
  return Object.assign(document.createElement(tag), { className: `person colour-${user % COLOURS}`, textContent: text });
}

/** @param {Person} person */
function avatar(person) {
  const button = label("button", person, [...person.name][0].toUpperCase());
  button.title = button.ariaLabel = gettext("%(name)s is here. Go to their segment", { name: person.name });
  button.onclick = () => goTo(rowOf(people.findLast(({ user }) => user === person.user)?.unit ?? 0));
  return button;
}

function showBar() {
  const everyone = [...new Map(people.map((person) => [person.user, person])).values()];
  // A move must not take the focus from a button.
  const key = everyone.map(({ user }) => user).join();
  if (key === bar.dataset.users) return;
  bar.dataset.users = key;
  bar.replaceChildren(...everyone.slice(0, MOST_IN_BAR).map(avatar));
  const rest = everyone.slice(MOST_IN_BAR).map(({ name }) => name);
  if (rest.length) bar.append(Object.assign(document.createElement("span"), { textContent: `+${rest.length}`, title: rest.join(", ") }));
}

/** @param {Person[]} now */
function show(now) {
  people = now;
  showBar();
  for (const flag of flags.values()) flag.remove();
  flags.clear();
  for (const person of people) {
    const flag = flags.get(person.unit) ?? Object.assign(document.createElement("div"), { className: "here" });
    flags.set(person.unit, flag);
    flag.append(label("span", person, person.name));
    rowOf(person.unit)?.item.append(flag);
  }
}

on("enter", (row) => tell(row.id));
on("message", (message) => message.people && show(message.people));
on("rows", () => show(people));
document.addEventListener("live:closed", () => show([]));
