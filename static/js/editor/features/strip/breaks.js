// A translation as words with breaks between them. Each change gives new words, or nothing if it cannot be made.

/** @typedef {import("../checks/reports.js").Word} Word */

export const LINE = "\n";
export const CUE = "\n\n";

/** @param {Word} word A line break that nobody has set stays automatic, and so follows the breaks between cues. */
const isKept = ([, , ends, isTyped]) => ends === CUE || (ends === LINE && isTyped);

/** @param {Word[]} words The places of those that a break follows. */
export const breaksIn = (words) => words.flatMap(([, , ends], at) => (ends ? [at] : []));

/**
 * @param {Word[]} words
 * @param {number} at
 * @param {string} kind Empty takes the break away.
 * @returns {Word[] | undefined}
 */
export function withBreak(words, at, kind) {
  if (at < 0 || at >= words.length - 1) return undefined;
  return words.map((word, place) => (place === at ? [word[0], word[1], kind, true] : word));
}

/**
 * @param {Word[]} words
 * @param {number} from
 * @param {number} to
 */
export function moved(words, from, to) {
  const both = words[to] && isKept(words[to]) ? undefined : withBreak(words, to, words[from][2]);
  return both && withBreak(both, from, "");
}

/**
 * @param {Word[]} words
 * @returns {Word[]}
 */
export const unbroken = (words) => words.map(([text, space]) => [text, space, "", false]);

// In Thai or Burmese a space is punctuation, so it stays before a break.
const UNSPACED = /[\u0e00-\u109f\u1780-\u17ff\u3000-\u9fff]/;

/** @param {Word[]} words */
export function written(words) {
  const keepsSpaces = words.some(([text]) => UNSPACED.test(text));
  return words.map((word) => word[0] + (isKept(word) ? (keepsSpaces ? word[1] : "") + word[2] : word[1])).join("");
}
