// The rules of Beasty Bar that can be varied. The server judges whether they go together.

import { capital, fill, h } from "../dom.js";
import { cardChooser, labelled, numberField, segments } from "./fields.js";

/** @type {Record<string, {scoring: string, aside: number, words: string}>} */
const GAMES = {
  basic: { scoring: "count", aside: 0, words: "Everyone plays all twelve animals, and the most guests win." },
  advanced: {
    scoring: "points",
    aside: 4,
    words: "Everyone sets four animals aside in secret, and guests score points.",
  },
};

export class RulesForm {
  numbers = { hand_size: 4, set_aside: 0, queue_size: 5, admit: 2 };
  #scoring = "count";
  #hasOwn = false;
  /** @type {string[]} */
  #species = [];
  /** @type {Record<string, number>} */
  #points = {};
  #basic = h("div", { class: "stack" });
  #house = h("div", { class: "stack" });
  #games = h("div", { class: "field" });
  element = [this.#games, this.#basic, h("details", {}, h("summary", {}, "House rules"), this.#house)];

  /**
   * @param {Home} home
   * @param {() => void} changed
   */
  constructor(home, changed = () => {}) {
    this.home = home;
    this.changed = changed;
    this.#useOwn(home.own_animals !== null);
  }

  get #all() {
    return (this.#hasOwn && this.home.own_animals) || this.home.animals;
  }

  /** Those in play, weakest first. */
  get animals() {
    return this.#all.filter(({ face }) => this.#species.includes(face.animal)).reverse();
  }

  /** Its part of a form for the server. */
  get fields() {
    const scoring = this.#scoring === "custom" ? this.#points : this.#scoring;
    return { rules: { scoring, species: this.#species, ...this.numbers }, own_animals: this.#hasOwn };
  }

  /** @param {boolean} hasOwn */
  #useOwn(hasOwn) {
    this.#hasOwn = hasOwn;
    this.#species = this.#all.map(({ face }) => face.animal);
    this.#points = Object.fromEntries(this.#all.map(({ face, points }) => [face.animal, points]));
    this.#draw();
  }

  /**
   * @param {string} label
   * @param {keyof RulesForm["numbers"]} name
   * @param {number} min
   * @param {number} max
   */
  #number(label, name, min, max) {
    const set = (/** @type {number} */ value) => {
      this.numbers[name] = value;
      this.#drawGames();
      this.changed();
    };
    return labelled(label, numberField(this.numbers[name], min, max, set));
  }

  #drawGames() {
    const isChosen = (/** @type {string} */ name) =>
      GAMES[name].scoring === this.#scoring && GAMES[name].aside === this.numbers.set_aside;
    const chosen = Object.keys(GAMES).find(isChosen) ?? "";
    const choose = (/** @type {string} */ name) => {
      [this.#scoring, this.numbers.set_aside] = [GAMES[name].scoring, GAMES[name].aside];
      this.#draw();
      this.changed();
    };
    fill(
      this.#games,
      segments(
        "The game",
        Object.keys(GAMES).map((name) => [name, capital(name)]),
        chosen,
        choose,
      ),
      h("p", { class: "faint" }, GAMES[chosen]?.words ?? "Your house rules are below."),
    );
  }

  #draw() {
    this.#drawGames();
    /** @type {[string, string][]} */
    const scorings = [
      ["count", "Count the guests"],
      ["points", "Printed points"],
      ["custom", "My own points"],
    ];
    const points = this.#all.map(({ face: { animal } }) => {
      const set = (/** @type {number} */ value) => {
        this.#points[animal] = value;
      };
      return labelled(capital(animal), numberField(this.#points[animal], 0, 100, set));
    });
    const chooseDeck = (/** @type {string} */ deck) => {
      this.#useOwn(deck === "own");
      this.changed();
    };
    const chooseScoring = (/** @type {string} */ scoring) => {
      this.#scoring = scoring;
      this.#draw();
    };
    const redraw = () => {
      this.#draw();
      this.changed();
    };
    fill(
      this.#basic,
      this.home.own_animals &&
        segments(
          "Animals",
          [
            ["usual", "The usual twelve"],
            ["own", "With my own"],
          ],
          this.#hasOwn ? "own" : "usual",
          chooseDeck,
        ),
    );
    fill(
      this.#house,
      segments("Scoring", scorings, this.#scoring, chooseScoring),
      this.#scoring === "custom" && h("div", { class: "grid-fields" }, points),
      h(
        "div",
        { class: "grid-fields" },
        this.#number("Cards in a hand", "hand_size", 1, 12),
        this.#number("Cards set aside", "set_aside", 0, 11),
        this.#number("Door opens at", "queue_size", 3, 5),
        this.#number("It admits", "admit", 1, 4),
      ),
      h(
        "div",
        { class: "field" },
        h("span", {}, "The animals in play"),
        cardChooser([...this.#all].reverse(), "blue", this.#species, redraw),
      ),
    );
  }
}
