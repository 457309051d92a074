// Asks the coach about the position on a board, and keeps its answers.

import { work } from "../api.js";

export class Advisor {
  effort = 1;
  /** @type {Progress | undefined} */
  progress;
  /** @type {Map<string, AdviceScene>} */
  #known = new Map();
  #asked = "";
  #asking = new AbortController();

  /**
   * @param {string[]} colours
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(colours, changed, signal) {
    this.colours = colours;
    this.changed = changed;
    signal.addEventListener("abort", () => this.#asking.abort());
  }

  /** @param {string} code */
  known(code) {
    return this.#known.get(`${code} ${this.effort}`);
  }

  /**
   * Drops any other question. After a failure it asks again only when told to.
   * @param {string} code
   */
  async ask(code) {
    const key = `${code} ${this.effort}`;
    if (key === this.#asked || this.#known.has(key)) return;
    this.#asked = key;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const show = (/** @type {Progress} */ progress) => {
      this.progress = progress;
      this.changed();
    };
    this.progress = { task: "Thinking", share: null };
    try {
      this.#known.set(
        key,
        await work("counsel", { code, colours: this.colours, effort: this.effort }, show, signal),
      );
    } finally {
      if (!signal.aborted) {
        this.progress = undefined;
        this.changed();
        this.#asked = "";
      }
    }
  }
}
