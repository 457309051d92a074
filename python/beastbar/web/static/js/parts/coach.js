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
  }

  #clear() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#isCurrent = () => true;
    fill(this.element);
  }

  /**
   * @param {string} topic
   * @param {() => boolean} isCurrent
   */
  #ask(topic, isCurrent) {
    this.#clear();
    this.#isCurrent = isCurrent;
    const show = (/** @type {Progress} */ progress) => fill(this.element, progressBar(progress));
    show({ task: "Thinking", share: null });
    return work(`/tables/${this.live.id}/${topic}`, {}, show, this.#asking.signal).catch((error) => {
      if (error.name !== "AbortError") this.#clear();
      throw error;
    });
  }

  async hint() {
    const { moment, names } = this.live.state;
    /** @type {Counsel} */
    const counsel = await this.#ask("hint", () => this.live.state.moment === moment);
    fill(this.element, counselView(counsel, names, "Play", this.play));
    this.element.scrollIntoView({ block: "nearest" });
    speak(`The best move is ${moveName(counsel.moves[0])}: ${counsel.moves[0].verdict}.`);
  }

  /**
   * Judge the move that was just made. Its reasons show a hand, so a screen that is being passed on has none.
   * @param {number | null} seat
   */
  async judge(seat) {
    const { story, names } = this.live.state;
    /** @type {Judged} */
    const judged = await this.#ask(
      "tutor",
      () => this.live.state.story === story && [seat, null].includes(this.live.state.seat),
    );
    const { position, counsel } = judged;
    if (!position || !counsel)
      return fill(this.element, h("p", { class: "sound" }, `The tutor finds no mistake in ${judged.words}.`));
    const words = `The tutor: ${judged.words} was a mistake that lost ${percent(judged.lost)} of a win.`;
    fill(
      this.element,
      h(
        "div",
        { class: "flag" },
        h("b", {}, words),
        button("Take it back", () => this.live.act("undo")),
      ),
      this.live.state.seat === seat &&
        h("details", {}, h("summary", {}, "Show why"), reasons({ ...judged, position, counsel }, names)),
    );
    this.element.scrollIntoView({ block: "nearest" });
    speak(words);
  }
}
