// A position that one seat knows, with advice, in which the user makes every seat's moves.

import { work } from "../api.js";
import { fill, h, percent } from "../dom.js";
import { progressBar } from "../notices.js";
import { namesIn, seatName, smallCards } from "./cards.js";
import { counselView } from "./counsel.js";
import { Picker } from "./picker.js";
import { Stage } from "./stage.js";

export class Observer {
  stage = new Stage();
  tools = h("div", { class: "row tools" });
  effort = 1;
  #heading = h("h2");
  #ownHand = h("p", { class: "row" });
  #advice = h("aside", { class: "panel", "aria-label": "Advice" });
  #asked = "";
  #asking = new AbortController();
  /** @type {AdviceScene | undefined} */
  #counsel;
  #offer = () => {};

  /**
   * @param {(move: string, draws?: string) => unknown} play
   * @param {boolean} isReal Whether the moves are those of a real table, and so need no second tap.
   * @param {AbortSignal} signal
   */
  constructor(play, isReal, signal) {
    this.picker = new Picker(this.stage, play, isReal);
    this.verb = isReal ? "Play" : "Try";
    const turn = h("section", { class: "panel" }, this.#heading, this.picker.element, this.#ownHand);
    this.element = h(
      "div",
      { class: "columns" },
      h("div", {}, this.stage.element, turn, this.tools),
      this.#advice,
    );
    signal.addEventListener("abort", () => this.#asking.abort());
  }

  /**
   * @param {Position} position
   * @param {Step[]} steps
   * @param {number} shown
   * @param {string} lead Words before those that say whose move it is.
   */
  show(position, steps, shown, lead = "") {
    const { scene, seat, code, playable, draws } = position;
    const names = namesIn(scene);
    const isOwn = scene.to_move === seat;
    this.stage.show(scene, steps, shown);
    if (scene.to_move === null) fill(this.#heading, scene.ending);
    else
      fill(this.#heading, lead, seatName(names, scene.to_move), isOwn ? ", your move" : " plays which card?");
    const hand = scene.hand.map(({ face }) => face);
    fill(
      this.#ownHand,
      !isOwn && hand.length > 0 && [h("span", { class: "faint" }, "Your hand"), smallCards(hand, names)],
    );
    this.#offer = () =>
      this.picker.show({
        moment: code,
        cards: playable,
        names,
        isOpen: true,
        draws,
        tag: (face) => this.#tag(face),
      });
    if (this.#asked !== `${code} ${this.effort}`) this.#ask(position, names);
    this.#offer();
  }

  /**
   * The chance that another seat holds it, or the share of its best move.
   * @param {Face} face
   */
  #tag(face) {
    const isIt = (/** @type {{face: Face}} */ each) =>
      each.face.owner === face.owner && each.face.animal === face.animal;
    const [rated, likely] = [this.#counsel?.moves.find(isIt), this.#counsel?.likely.flat().find(isIt)];
    if (rated) return rated === this.#counsel?.moves[0] ? "best" : "\u00a0";
    return likely ? percent(likely.chance) : "\u00a0";
  }

  /**
   * @param {Position} position
   * @param {string[]} names
   */
  async #ask({ code, scene }, names) {
    this.#asked = `${code} ${this.effort}`;
    this.#counsel = undefined;
    this.#asking.abort();
    this.#asking = new AbortController();
    if (scene.to_move === null) return fill(this.#advice);
    const show = (/** @type {Progress} */ progress) => fill(this.#advice, progressBar(progress));
    show({ task: "Thinking", share: null });
    const counsel = await work(
      "counsel",
      { code, colours: names, effort: this.effort },
      show,
      this.#asking.signal,
    ).catch((error) => {
      if (error.name !== "AbortError") {
        this.#asked = ""; // so that it asks again when the server is back
        fill(this.#advice, h("p", {}, "There is no advice, since the server did not give any."));
      }
      throw error;
    });
    this.#counsel = counsel;
    fill(
      this.#advice,
      counselView(counsel, names, this.verb, (move) => this.picker.choose(move)),
    );
    this.#offer();
  }
}
