// The hint and the tutor at a table of Beasty Bar.

import { work } from "../api.js";
import { button, fill, h, percent } from "../dom.js";
import { progressBar, speak } from "../notices.js";
import { paintOf } from "./cards.js";
import { counselView, moveName } from "./counsel.js";

export class Coach {
  element = h("section", { class: "stack coach" });
  /** @type {AdviceScene | undefined} The hint for this turn. */
  hinted;
  /** @type {Judged | undefined} The tutor's verdict on the last move. */
  #judged;
  /** @type {Progress | undefined} */
  #progress;
  #asking = new AbortController();
  /** Whether what it shows may stay on screen. */
  #isCurrent = () => true;

  /**
   * @param {import("../live.js").Live<BarState>} live
   * @param {import("./picker.js").Picker} picker
   * @param {import("./frame.js").Frame} frame
   */
  constructor(live, picker, frame) {
    this.live = live;
    this.picker = picker;
    this.frame = frame;
    live.signal.addEventListener("abort", () => this.#clear());
  }

  update() {
    if (!this.#isCurrent()) this.#clear();
  }

  #clear() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#isCurrent = () => true;
    this.hinted = this.#judged = this.#progress = undefined;
    fill(this.element);
  }

  /**
   * @template {"hint" | "tutor"} N
   * @param {N} name
   * @param {Calls[N]["asked"]} asked
   * @param {() => boolean} isCurrent
   */
  async #ask(name, asked, isCurrent) {
    this.#clear();
    this.#isCurrent = isCurrent;
    const { signal } = this.#asking;
    const show = (/** @type {Progress | undefined} */ progress) => {
      if (signal.aborted) return;
      this.#progress = progress;
      this.live.draw();
    };
    show({ task: name === "hint" ? "Thinking" : "The tutor is thinking", share: null });
    return work(name, asked, show, signal).finally(() => show(undefined));
  }

  async hint() {
    const { moment, here, state } = this.live;
    this.hinted = await this.#ask("hint", here, () => this.live.moment === moment);
    const [best] = this.hinted.moves;
    const show = (/** @type {Rated} */ { move }) => {
      this.frame.openSide(false);
      this.picker.weigh(move);
    };
    fill(this.element, counselView(this.hinted, paintOf(state.scene), show));
    speak(`The best move is the ${moveName(best)}: ${best.verdict}.`);
    this.picker.weigh(best.move);
  }

  /**
   * Judge a move that was just made. The verdict stays until the seat's next move.
   * @param {number} number
   */
  async judge(number) {
    const { live } = this;
    const { line, state } = live;
    const isCurrent = () => live.line === line && live.state.moves < number + state.names.length;
    this.#judged = await this.#ask("tutor", { ...live.here, number }, isCurrent);
    fill(this.element, this.#judged.counsel && counselView(this.#judged.counsel, paintOf(state.scene)));
    speak(this.verdict);
    live.draw();
  }

  /** @returns {Caption | undefined} The hint in words, while its move is shown. */
  get caption() {
    const best = this.hinted?.moves[0];
    if (!best || best.move !== this.picker.option?.move) return undefined;
    return ["Hint: tap it to play it", `The ${moveName(best)} is best: ${best.verdict}.`];
  }

  /** What the tutor says, if anything. */
  get verdict() {
    if (!this.#judged) return "";
    const { words, lost, counsel } = this.#judged;
    if (!counsel) return `The tutor finds no mistake in your ${words}.`;
    return `Your ${words} was a mistake that lost ${percent(lost)} of a win. The ${moveName(counsel.moves[0])} was better.`;
  }

  /** @returns {Child} */
  get actions() {
    if (this.#progress) return progressBar(this.#progress);
    if (!this.#judged?.counsel) return null;
    const { number } = this.#judged;
    const mayUndo = number === this.live.state.undoable;
    return [
      this.frame.sideButton("Show why"),
      mayUndo && button("Take it back", () => this.live.act("undo", { number })),
    ];
  }
}
