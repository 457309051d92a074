// The moves of a game, with buttons and arrow keys to go through them.

import { button, capital, h, offer } from "../dom.js";
import { token } from "./cards.js";

export class MoveList {
  #list = h("div", { class: "move-list" });
  #back = h("div");
  #forward = h("div");
  #scrolledTo = "";
  element = h("nav", { class: "moves", "aria-label": "The moves" }, this.#back, this.#list, this.#forward);

  /**
   * @param {(index: number) => unknown} goTo
   * @param {(by: number) => unknown} step
   * @param {AbortSignal} signal
   */
  constructor(goTo, step, signal) {
    this.goTo = goTo;
    this.step = step;
    const press = (/** @type {KeyboardEvent} */ event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!by || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      step(by);
    };
    addEventListener("keydown", press, { signal });
  }

  /**
   * The marked move is the one that comes next on the board.
   * @param {Played[]} moves
   * @param {number} at
   * @param {Paint} paint
   * @param {(index: number) => string} markOf A mistake gets a sign.
   * @param {boolean} isInLine Whether the buttons step through a line that is being played out.
   */
  show(moves, at, paint, markOf, isInLine) {
    const entries = [...moves, null].map((played, index) => {
      const label = played
        ? [
            `${index + 1}. `,
            token(played.face, paint),
            h("span", { class: "when-roomy" }, capital(played.text)),
            h("b", {}, markOf(index)),
          ]
        : moves.length
          ? "Last"
          : "No moves yet";
      const name = played ? `${index + 1}. ${capital(played.text)}${markOf(index) && ", a mistake"}` : null;
      const props = {
        "data-key": index,
        "aria-current": index === at,
        "aria-label": name,
        tabindex: index === at ? 0 : -1,
      };
      return button(label, () => this.goTo(index), props);
    });
    offer(this.#list, entries);
    offer(
      this.#back,
      button("‹", () => this.step(-1), { "aria-label": "Back", disabled: !isInLine && at === 0 }),
    );
    const isLast = !isInLine && at === moves.length;
    offer(
      this.#forward,
      button("›", () => this.step(1), { "aria-label": "Forward", disabled: isLast }),
    );
    if (this.#scrolledTo === `${at} ${moves.length}` || !this.element.isConnected) return;
    this.#scrolledTo = `${at} ${moves.length}`;
    this.#list.children[at].scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
