// A text with a bar in it, which the arrow keys or a click move from word to word.

export class Divider {
  text = "";
  /** In code points. */
  at = 0;
  /** @type {number[]} */
  #places = [];
  /** @type {(at: number) => unknown} */
  #onMove = () => {};

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.holder = holder;
    holder.onkeydown = (event) => this.#press(event);
    holder.onclick = ({ target }) => {
      const place = /** @type {HTMLElement} */ (target).dataset.at;
      if (place) this.#move(Number(place));
    };
  }

  /**
   * @param {string} text
   * @param {number[]} places
   * @param {(at: number) => unknown} onMove Called when the person moves the bar.
   */
  offer(text, places, onMove) {
    [this.text, this.#onMove] = [text, onMove];
    this.#places = [...new Set(places)].sort((a, b) => a - b);
    const [letters, edges] = [[...text], [...new Set([0, ...this.#places])]];
    const words = edges.map((start, index) => {
      const word = document.createElement("span");
      word.textContent = letters.slice(start, edges[index + 1]).join("");
      if (this.#places.includes(start)) word.dataset.at = String(start);
      return word;
    });
    this.holder.replaceChildren(...words);
    this.holder.ariaValueMax = String(letters.length);
  }

  /** @param {number} at */
  choose(at) {
    this.at = at;
    this.holder.querySelector(".cut")?.classList.remove("cut");
    this.holder.querySelector(`[data-at="${at}"]`)?.classList.add("cut");
    const letters = [...this.text];
    this.holder.ariaValueNow = String(at);
    this.holder.ariaValueText = `${letters.slice(Math.max(0, at - 30), at).join("")} | ${letters.slice(at, at + 30).join("")}`;
  }

  /** @param {number} at */
  #move(at) {
    this.choose(at);
    this.#onMove(at);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const forward = this.holder.dir === "rtl" ? -1 : 1;
    const step = { ArrowRight: forward, ArrowLeft: -forward, Home: -Infinity, End: Infinity }[event.key];
    if (!step) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(this.#places.indexOf(this.at) + step, this.#places.length - 1));
    this.#move(this.#places[index]);
  }
}
