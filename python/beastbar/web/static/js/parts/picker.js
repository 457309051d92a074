// Choosing a move: the first tap on a card shows what it would do, and the second plays it.

import { button, capital, fill, h, ignoreSecondTap } from "../dom.js";
import { speak } from "../notices.js";
import { card, cardButton, smallCards } from "./cards.js";

/**
 * @typedef {object} Offer
 * @property {unknown} moment A card stays chosen for as long as this is the same.
 * @property {Held[]} cards
 * @property {string[]} names
 * @property {boolean} isOpen Whether they can be played now.
 * @property {Face[]} [draws] If there are any, one must be named after the move.
 * @property {(face: Face) => string} [tag]
 */

export class Picker {
  element = h("div", { class: "picker", keydown: (event) => this.#escape(event) });
  /** @type {Offer} */
  #offer = { moment: null, cards: [], names: [], isOpen: false };
  /** @type {Held | undefined} */
  #chosen;
  #isWaiting = false;
  /** The move whose draw is being asked for. */
  #move = "";

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {(move: string, draws?: string) => unknown} play
   * @param {boolean} isQuick Whether one tap is enough, as for a move that was made at a real table.
   */
  constructor(stage, play, isQuick = false) {
    this.stage = stage;
    this.play = play;
    this.isQuick = isQuick;
  }

  /** @param {Offer} offer */
  show(offer) {
    if (offer.moment !== this.#offer.moment || !offer.isOpen) this.#forget();
    this.#offer = offer;
    this.#draw();
  }

  /** @param {string} move */
  choose(move) {
    if (!this.#offer.isOpen) return;
    this.#forget();
    ignoreSecondTap();
    if (this.#offer.draws?.length) this.#move = move;
    else this.play(move);
    this.#draw();
    if (this.#move) this.element.querySelector("button")?.focus();
  }

  #forget() {
    this.#chosen = undefined;
    this.#isWaiting = false;
    this.#move = "";
  }

  #takeBack() {
    this.#forget();
    this.#draw();
  }

  /** @param {Event} event */
  #escape(event) {
    if (event instanceof KeyboardEvent && event.key === "Escape") this.#takeBack();
  }

  /** @param {Held} held */
  #tap(held) {
    const isAgain = this.isQuick || held.face.animal === this.#chosen?.face.animal;
    if (!this.#offer.isOpen) return;
    if (isAgain && held.options.length === 1) return this.choose(held.options[0].move);
    this.#chosen = held;
    this.#isWaiting = isAgain;
    this.#draw();
    if (isAgain) ignoreSecondTap();
    else speak(this.element.querySelector(".preview")?.textContent ?? "");
  }

  #draw() {
    const [{ cards, names, isOpen, tag }, chosen] = [this.#offer, this.#chosen];
    this.stage.mark(chosen?.options.length === 1 ? chosen.options[0] : undefined);
    if (this.#move) return fill(this.element, this.#draws());
    if (chosen && this.#isWaiting) return fill(this.element, this.#choices(chosen));
    const hand = cards.map((held) => {
      const props = { "aria-pressed": held.face.animal === chosen?.face.animal, "aria-disabled": !isOpen };
      return cardButton(held.face, names, () => this.#tap(held), props, tag?.(held.face));
    });
    fill(
      this.element,
      h("div", { class: cards.length > 5 ? "hand many" : "hand" }, hand),
      chosen && this.#preview(chosen),
    );
  }

  /** @param {Held} held */
  #preview({ face, action, options }) {
    const [{ names }, [only, ...others]] = [this.#offer, options];
    const after = h(
      "p",
      { class: "row" },
      h("span", { class: "faint" }, "The queue then: "),
      smallCards(only.queue, names, "empty"),
    );
    return h(
      "div",
      { class: "preview" },
      h("p", {}, h("b", {}, `${capital(face.animal)}: `), `${action}. `),
      others.length === 0 && [h("p", {}, `${capital(only.effect)}. `), after],
      h(
        "p",
        { class: "prompt" },
        others.length ? " Tap it again to choose what it does." : " Tap it again to play it.",
      ),
    );
  }

  /** @param {Held} held */
  #choices({ face, options }) {
    const { names } = this.#offer;
    const choices = options.map((option) => {
      const show = () => this.stage.mark(option);
      const click = () => this.choose(option.move);
      const props = {
        type: "button",
        class: "choice",
        "data-key": option.move,
        click,
        focus: show,
        pointerenter: show,
      };
      return h(
        "button",
        props,
        h("b", {}, capital(option.choice || face.animal)),
        h("span", { class: "faint" }, `${capital(option.effect)}.`),
      );
    });
    return h(
      "div",
      { class: "waiting" },
      h(
        "div",
        { class: "choices" },
        h("p", { class: "prompt" }, `What should the ${face.animal} do?`),
        choices,
      ),
      h(
        "div",
        { class: "waiter" },
        card(face, names),
        button("Take back", () => this.#takeBack()),
      ),
    );
  }

  #draws() {
    const [{ names, draws = [] }, move] = [this.#offer, this.#move];
    const cards = draws.map((face) => cardButton(face, names, () => this.play(move, face.animal)));
    return [
      h("p", { class: "prompt" }, `You play the ${move.split(":")[0]}. Which card do you draw?`),
      h("div", { class: "hand many" }, cards),
      button("Take back", () => this.#takeBack()),
    ];
  }
}
