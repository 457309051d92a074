// The bar of moves in Beast Arena. Each move keeps its place, whether it can be made or not.

import { button, capital, h } from "../dom.js";
import { toast } from "../notices.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  keep: "play this card",
  swap: "draw another",
  stack: "give up",
  stick: "stay in",
  raise: "up the stake",
  fight: "show cards",
};
const QUICK_AMOUNTS = 3;

export class Bets {
  #field = h("input", {
    type: "number",
    inputmode: "numeric",
    "aria-label": "The chips to raise to",
    "data-key": "amount",
  });
  #moment = "";

  /**
   * @param {import("../live.js").Live<ArenaState>} live
   */
  constructor(live) {
    this.live = live;
    this.#field.addEventListener("input", () => live.draw());
  }

  /** @returns {Child} The amounts for a raise. Choosing one makes no move. */
  get amounts() {
    const { moment, state } = this.live;
    const { raises } = state.scene;
    if (!raises.length) return null;
    if (moment !== this.#moment)
      Object.assign(this.#field, { value: raises[0], min: raises[0], max: raises.at(-1) });
    this.#moment = moment;
    const purse = state.board.places[state.mover ?? 0].purse;
    const quick = [...raises.slice(0, -1).slice(0, QUICK_AMOUNTS), ...raises.slice(-1)].map((amount) => {
      const choose = () => {
        this.#field.valueAsNumber = amount;
        this.live.draw();
      };
      const props = { "aria-pressed": amount === this.#field.valueAsNumber };
      return button(amount === purse ? "All in" : String(amount), choose, props);
    });
    return [quick, this.#field];
  }

  /**
   * @param {string} kind
   * @param {number | null | undefined} price
   * @param {(() => unknown) | undefined} play
   */
  #move(kind, price, play) {
    const name = h("b", {}, capital(kind), Boolean(price) && ` ${price}`);
    return button([name, h("span", {}, MEANINGS[kind])], play ?? (() => {}), {
      class: kind === "stack" ? "bet" : "bet primary",
      "data-key": kind,
      disabled: !play,
    });
  }

  /** @returns {Child} */
  get moves() {
    const { options, raises } = this.live.state.scene;
    const play = (/** @type {string} */ move) => () => this.live.act("play", { move });
    if (options.some(({ move }) => move === "roll"))
      return options.map(({ move, label }) =>
        button(capital(label), play(move), { class: "verdict", "data-key": move }),
      );
    if (options.some(({ move }) => move === "swap"))
      return options.map(({ move }) => this.#move(move, null, play(move)));
    const [isValid, amount] = [
      this.#field.validity.valid && this.#field.value !== "",
      this.#field.valueAsNumber,
    ];
    const refuse = () => toast(`Raise to a whole number from ${raises[0]} to ${raises.at(-1)}.`);
    return ["stack", "stick", "raise", "fight"].map((kind) => {
      if (kind === "raise" && raises.length)
        return this.#move(kind, isValid ? amount : null, isValid ? play(`raise:${amount}`) : refuse);
      const option = options.find(({ move }) => move === kind);
      return this.#move(kind, option?.price, option && play(kind));
    });
  }
}
