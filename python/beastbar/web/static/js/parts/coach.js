// The hint and the tutor at a table of Beasty Bar.

import { work } from "../api.js";
import { button, fill, h, percent } from "../dom.js";
import { progressBar, speak } from "../notices.js";
import { chances, counselView, lineOf, moveName } from "./counsel.js";

/**
 * A mistake's line beside that of the better move.
 * @param {Mistake} mistake
 * @param {string[]} names
 */
export function reasons({ counsel, move }, names) {
  const [best, played] = [counsel.moves[0], counsel.moves.find((rated) => rated.move === move)];
  const side = (/** @type {string} */ title, /** @type {Rated} */ rated) =>
    h(
      "div",
      {},
      h("h3", {}, title),
      h("div", { class: "chances" }, chances(rated, names)),
      lineOf(rated, names),
    );
  return h("div", { class: "reasons" }, played && side("Played", played), side("Better", best));
}

export class Coach {
  element = h("aside", { class: "panel", "aria-label": "The coach" });
  #asking = new AbortController();
  /** Whether what it shows may stay on screen. */
  #isCurrent = () => true;
  /** @type {HTMLElement | undefined} */
  #takeBack;

  /**
   * @param {import("../live.js").Live<BarState>} live
   * @param {(move: string) => void} play
   */
  constructor(live, play) {
    this.live = live;
    this.play = play;
    live.signal.addEventListener("abort", () => this.#clear());
  }

  update() {
    if (!this.#isCurrent()) this.#clear();
    if (this.#takeBack)
      this.#takeBack.hidden = this.#takeBack.dataset.number !== `${this.live.state.undoable}`;
  }

  #clear() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#isCurrent = () => true;
    fill(this.element);
  }

  /**
   * @template {"hint" | "tutor"} N
   * @param {N} name
   * @param {Calls[N]["asked"]} asked
   * @param {() => boolean} isCurrent
   */
  #ask(name, asked, isCurrent) {
    this.#clear();
    this.#isCurrent = isCurrent;
    const show = (/** @type {Progress} */ progress) => fill(this.element, progressBar(progress));
    show({ task: "Thinking", share: null });
    return work(name, asked, show, this.#asking.signal).catch((error) => {
      if (error.name !== "AbortError") this.#clear();
      throw error;
    });
  }

  async hint() {
    const { moment, here, state } = this.live;
    const counsel = await this.#ask("hint", here, () => this.live.moment === moment);
    fill(this.element, counselView(counsel, state.names, "Play", this.play));
    this.element.scrollIntoView({ block: "nearest" });
    speak(`The best move is ${moveName(counsel.moves[0])}: ${counsel.moves[0].verdict}.`);
  }

  /**
   * Judge a move that was just made. The verdict stays until the seat's next move.
   * @param {number} number
   */
  async judge(number) {
    const { live } = this;
    const { line, state } = live;
    const isCurrent = () => live.line === line && live.state.moves < number + state.names.length;
    const judged = await this.#ask("tutor", { ...live.here, number }, isCurrent);
    const { position, counsel } = judged;
    if (!position || !counsel)
      return fill(this.element, h("p", { class: "sound" }, `The tutor finds no mistake in ${judged.words}.`));
    const words = `The tutor: ${judged.words} was a mistake that lost ${percent(judged.lost)} of a win.`;
    this.#takeBack = button("Take it back", () => live.act("undo", { number }), { "data-number": number });
    fill(
      this.element,
      h("div", { class: "flag" }, h("b", {}, words), this.#takeBack),
      h("details", {}, h("summary", {}, "Show why"), reasons({ ...judged, position, counsel }, state.names)),
    );
    this.update();
    this.element.scrollIntoView({ block: "nearest" });
    speak(words);
  }
}
