// The picture of Beast Arena: the players round the pot, an animal's card, and the fight.

import { capital, h, percent, svg } from "../dom.js";
import { monogram } from "./cards.js";

/** Those of our drawings that also fit an animal of the sample deck. @type {Record<string, string>} */
const DRAWINGS = {
  lion: "lion",
  hippopotamus: "hippo",
  "saltwater crocodile": "crocodile",
  anaconda: "snake",
  "red kangaroo": "kangaroo",
  chimpanzee: "monkey",
};

/**
 * @param {string} animal
 * @param {Record<string, number>} figures
 * @param {Child} foot
 */
export function beast(animal, figures, foot) {
  const hue = [...animal].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 360, 0);
  const portrait = Object.hasOwn(DRAWINGS, animal)
    ? h("img", { class: "portrait", src: `/static/animals/${DRAWINGS[animal]}.svg`, alt: "" })
    : monogram(animal.split(" ").at(-1) ?? animal, hue);
  const rows = Object.entries(figures).map(([name, value]) => [
    h("dt", {}, capital(name)),
    name === "weight"
      ? h("dd", {}, `${value.toLocaleString("en")} kg`)
      : h("dd", { class: "figure", "--tenths": value }, value),
  ]);
  return h(
    "div",
    { class: "beast" },
    portrait,
    h("b", {}, capital(animal)),
    h("dl", {}, rows),
    h("div", { class: "foot" }, foot),
  );
}

/** @param {ArenaStep} step */
function die({ roll, needs }) {
  const face = svg(
    "svg",
    { viewBox: "0 0 64 64", "aria-hidden": true },
    svg("path", { class: "body", d: "M32 2l18 6l11 15v18L50 56l-18 6l-18-6L3 41V23L14 8z" }),
    svg("path", {
      class: "facet",
      d: "M32 9l24 23l-24 23L8 32zM32 2v7M32 55v7M14 8l6 12.5M50 8l-6 12.5M14 56l6-12.5M50 56l-6-12.5",
    }),
    svg("text", { x: 32, y: 39 }, roll),
  );
  return h("div", { class: "die" }, face, needs !== null && h("span", {}, `Needs ${needs} or less`));
}

/**
 * @param {ArenaBoard} board
 * @param {number | null} toMove
 * @param {ArenaStep[]} told The steps so far.
 */
export function ring(board, toMove, told) {
  const ofThisHand = told.filter((step) => step.board.hand === board.hand);
  const rolled = ofThisHand.findLast((step) => step.roll !== null);
  const winner = ofThisHand.findLast((step) => step.kind === "win")?.seat;
  const last = told.at(-1)?.text ?? "";
  const places = board.places.map((place, seat) =>
    h(
      "li",
      { class: place.state, "aria-current": seat === toMove },
      h("b", {}, capital(place.name)),
      h("span", { class: "chips" }, place.purse, h("span", { class: "unseen" }, " chips")),
      h("span", { class: "faint" }, place.state || (place.is_dealer ? "dealer" : "\u00a0")),
    ),
  );
  const fighters = board.fighters.map(({ seat, animal, figures, chance }) =>
    beast(animal, figures, [
      h("b", {}, capital(board.places[seat].name)),
      seat === winner ? h("span", { class: "winner" }, "Wins") : `${percent(chance)} to win`,
    ]),
  );
  const figure = (/** @type {string} */ name, /** @type {number} */ value) =>
    h("div", { class: name === "Pot" ? "pot" : "" }, h("dt", {}, name), h("dd", {}, value));
  return [
    h("ul", { class: "players", "aria-label": "The players" }, places),
    h(
      "div",
      { class: "sand" },
      h(
        "dl",
        { class: "stakes" },
        figure("Hand", board.hand),
        figure("Pot", board.pot),
        figure("Stake", board.stake),
      ),
      fighters.length > 0 && [h("p", {}, board.scene), h("div", { class: "fighters" }, fighters)],
      rolled && die(rolled),
    ),
    h("div", { class: "caption" }, h("p", {}, last && `${capital(last)}${last.endsWith(".") ? "" : "."}`)),
  ];
}
