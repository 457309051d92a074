// Choosing a move: the first tap shows on the queue what it would do, and the second plays it.

import { button, capital, h, offer, sentence } from "../dom.js";
import { speak } from "../notices.js";
import { cardButton, keyOf, token } from "./cards.js";

const MOST_IN_ONE_ROW = 6;

/**
 * @typedef {object} Offer
 * @property {unknown} moment A card stays chosen for as long as this is the same.
 * @property {Held[]} cards
 * @property {Paint} paint
 * @property {boolean} isOpen Whether they can be played now.
 * @property {boolean} [isQuick] Whether one tap is enough, as for a move that was made at a real table.
 * @property {Face[]} [draws] If there are any, one must be named after the move.
 * @property {(face: Face) => Child} [tag]
 */

/**
 * @param {HTMLElement} hand
 * @param {HTMLElement[]} cards
 */
export function layOut(hand, cards) {
  hand.classList.toggle("many", cards.length > MOST_IN_ONE_ROW);
  hand.style.setProperty("--cards", String(cards.length));
  hand.style.setProperty("--half", String(Math.ceil(cards.length / 2)));
  offer(hand, cards);
}

export class Picker {
  hand = h("div", { class: "hand", role: "group", "aria-label": "The cards to choose from" });
  /** @type {Offer} */
  #offer = { moment: null, cards: [], paint: { names: [] }, isOpen: false };
  /** @type {Held | undefined} */
  #held;
  /** @type {Option | undefined} */
  option;
  /** @type {"weighing" | "drawing" | "sent"} */
  #phase = "weighing";

  /**
   * @param {(move: string, draws?: string) => Promise<unknown>} play
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(play, changed, signal) {
    this.play = play;
    this.changed = changed;
    const takeBack = (/** @type {KeyboardEvent} */ event) => {
      const isCovered = document.querySelector("dialog[open], :popover-open");
      if (event.key === "Escape" && !isCovered) this.weigh(undefined);
    };
    addEventListener("keydown", takeBack, { signal });
  }

  /** @param {Offer} next */
  show(next) {
    if (next.moment !== this.#offer.moment || !next.isOpen) this.#hold(undefined);
    this.#offer = next;
    const { cards, paint, isOpen, draws = [], tag } = next;
    const drawn = draws.map((face) =>
      cardButton(face, paint, () => this.#send(face.animal), { "data-key": `draw ${face.animal}` }),
    );
    const held = cards.map((each) => {
      const props = { "aria-pressed": this.#isHeld(each), disabled: !isOpen || this.#phase === "sent" };
      return cardButton(each.face, paint, () => this.#tap(each), props, tag?.(each.face));
    });
    layOut(this.hand, this.#phase === "drawing" ? drawn : held);
  }

  /** @param {string | undefined} move Shows it on the queue, or takes back what is shown. */
  weigh(move) {
    const isIt = (/** @type {Option} */ option) => option.move === move;
    const held = this.#offer.cards.find(({ options }) => options.some(isIt));
    this.#hold(held, held?.options.find(isIt));
    this.changed();
  }

  /**
   * @param {Held | undefined} held
   * @param {Option} [option]
   */
  #hold(held, option) {
    this.#held = held;
    this.option = option;
    this.#phase = "weighing";
    if (held) speak(`${capital(held.face.animal)}: ${held.action}. ${sentence(option?.effect ?? "")}`);
  }

  /** @param {Held} held */
  #isHeld(held) {
    return keyOf(held.face) === (this.#held && keyOf(this.#held.face));
  }

  /** @param {Held} held */
  #tap(held) {
    if (this.#isHeld(held) && this.option) return this.#commit();
    this.#hold(held, held.options.length === 1 ? held.options[0] : undefined);
    return this.option && this.#offer.isQuick ? this.#commit() : this.changed();
  }

  /** @param {Option} option */
  #choose(option) {
    const isSure = this.#offer.isQuick || option.move === this.option?.move;
    this.#hold(this.#held, option);
    return isSure ? this.#commit() : this.changed();
  }

  #commit() {
    if (!this.#offer.draws?.length) return this.#send();
    this.#phase = "drawing";
    return this.changed();
  }

  /** @param {string} [draws] */
  async #send(draws) {
    const { moment } = this.#offer;
    this.#phase = "sent";
    this.changed();
    let isDone = false;
    try {
      isDone = (await this.play(this.option?.move ?? "", draws)) !== false;
    } finally {
      if (!isDone && moment === this.#offer.moment) this.weigh(undefined);
    }
  }

  /**
   * A mouse or the keyboard shows a choice on the way, so one press plays it.
   * @param {Option} option
   * @param {Child} label
   * @param {Props} props
   */
  #choiceButton(option, label, props) {
    const show = () => option.move !== this.option?.move && this.weigh(option.move);
    return button(label, () => this.#choose(option), {
      "aria-pressed": option.move === this.option?.move,
      pointermove: (event) => event instanceof PointerEvent && event.pointerType === "mouse" && show(),
      focus: ({ target }) => target instanceof Element && target.matches(":focus-visible") && show(),
      ...props,
    });
  }

  /** The options of the card that is held, if there is a choice to make among them. */
  get #choices() {
    const options = this.#held?.options ?? [];
    return this.#phase === "weighing" && options.length > 1 ? options : [];
  }

  get isWeighingOne() {
    return this.#phase === "weighing" && !this.#choices.length;
  }

  /** @returns {import("./stage.js").Preview | undefined} */
  get preview() {
    const places = new Set(this.#choices.map(({ target }) => target));
    const targets = [...places].flatMap((place) => {
      const there = this.#choices.filter(({ target }) => target === place);
      const option = there.find(({ move }) => move === this.option?.move) ?? there[0];
      const props = {
        class: `target at-${place}`,
        "data-key": `place ${place}`,
        tabindex: -1,
        "aria-hidden": true,
      };
      return place === null ? [] : [this.#choiceButton(option, null, props)];
    });
    const option = this.#phase === "sent" ? undefined : this.option;
    return this.#held && { face: this.#held.face, option, targets };
  }

  /** @returns {Caption | undefined} */
  get caption() {
    if (!this.#held) return undefined;
    const { face, action } = this.#held;
    const effect = this.option && h("span", { class: "when-roomy" }, ` ${sentence(this.option.effect)}`);
    const text = [h("b", {}, `${capital(face.animal)}: `), `${action}.`, effect];
    if (this.#phase === "drawing") return ["Which card do you draw?", `You play the ${face.animal}.`];
    if (!this.option) return ["Tap an animal, or choose below", text];
    const choice = this.#choices.length > 0 && h("b", {}, `${capital(this.option.choice)}. `);
    return ["Tap it again to play it", [choice, text]];
  }

  /**
   * @param {string} verb
   * @returns {Child} The buttons for the card that is held, if one is.
   */
  actions(verb) {
    if (!this.#held || this.#phase === "sent") return null;
    if (this.#phase === "drawing") return button("Take it back", () => this.weigh(undefined));
    if (!this.#choices.length)
      return button(`${verb} the ${this.#held.face.animal}`, () => this.#commit(), {
        class: "primary",
        "data-key": "play",
      });
    return this.#choices.map((option) => {
      const label = [
        option.shows && token(option.shows, this.#offer.paint),
        h("span", {}, capital(option.short)),
      ];
      const props = { class: "choice", "data-key": option.move, "aria-label": capital(option.choice) };
      return this.#choiceButton(option, label, props);
    });
  }
}
