// Who sits at a table: the colours at a real one, and the people and opponents at one of ours.

import { capital, h } from "../dom.js";
import { cocktail } from "./cocktails.js";
import { labelled, menu, segments, toggle } from "./fields.js";

/** The colours at a real table in their order of play, and which of them is the user's. */
export class Seating {
  /** @type {string[]} */
  colours = ["red", "yellow"];
  #own = "red";
  /** The first tap begins a new order. */
  #isUntouched = true;

  get seat() {
    return Math.max(this.colours.indexOf(this.#own), 0);
  }

  /**
   * @param {string[]} all
   * @param {() => void} changed
   */
  view(all, changed) {
    const cocktails = all.map((colour) => {
      const place = this.colours.indexOf(colour);
      const click = () => {
        if (this.#isUntouched) this.colours = [];
        this.#isUntouched = false;
        toggle(this.colours, colour);
        changed();
      };
      const note = ["first", "second", "third", "fourth"][place] ?? "not playing";
      return cocktail(colour, place < 0 ? "free" : "mine", click, colour, note);
    });
    const choose = (/** @type {string} */ colour) => {
      this.#own = colour;
      changed();
    };
    return [
      h(
        "div",
        { class: "field" },
        h("span", {}, "Tap the colours in their order of play"),
        h("div", { class: "cocktails" }, cocktails),
      ),
      segments(
        "Which are you?",
        this.colours.map((colour) => [colour, capital(colour)]),
        this.colours[this.seat],
        choose,
      ),
    ];
  }
}

/**
 * One seat's choice between a person, who may give a name, and the levels.
 * @param {{who: string, name: string}} seat It is kept up to date.
 * @param {number} number
 * @param {Level[]} levels
 * @param {number} longestName
 * @param {() => void} changed
 */
export function seatFields(seat, number, levels, longestName, changed) {
  /** @type {[string, string][]} */
  const choices = [
    ["person", "A person"],
    ...levels.map(({ seat, name }) => /** @type {[string, string]} */ ([seat, name])),
  ];
  const choose = (/** @type {string} */ who) => {
    seat.who = who;
    changed();
  };
  const name = h("input", { value: seat.name, maxlength: longestName, "data-key": `name ${number}` });
  name.addEventListener("input", () => Object.assign(seat, { name: name.value }));
  return h(
    "div",
    { class: "seat-fields" },
    labelled(`Seat ${number + 1}`, menu(choices, seat.who, choose, `seat ${number}`)),
    seat.who === "person"
      ? labelled(`Name of player ${number + 1}`, name)
      : h("p", { class: "faint" }, levels.find((level) => level.seat === seat.who)?.words),
  );
}

/**
 * @param {string} label
 * @param {number} players
 * @param {(players: number) => unknown} changed
 */
export function playersField(label, players, changed) {
  const counts = ["Two", "Three", "Four"].map(
    (words, index) => /** @type {[number, string]} */ ([index + 2, words]),
  );
  return segments(label, counts, players, changed);
}
