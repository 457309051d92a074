// What the coach says: each move's chances and line, and the likely cards.

import { button, capital, h, percent } from "../dom.js";
import { card, seatName, smallCards } from "./cards.js";

/**
 * @param {Rated} rated
 * @param {string[]} names
 */
export function lineOf(rated, names) {
  const turns = rated.line.map(({ words, queue }) =>
    h("li", {}, h("p", {}, capital(words)), smallCards(queue, names, "The queue is empty.")),
  );
  return h("ol", { class: "line-of-play" }, turns);
}

/** @param {Rated} rated */
export function moveName(rated) {
  return capital(rated.choice ? `${rated.face.animal}, ${rated.choice}` : rated.face.animal);
}

/**
 * @param {Rated} rated
 * @param {string[]} names
 */
export function chances(rated, names) {
  const meter = h("span", { class: "meter", "aria-hidden": true, "--win": rated.win, "--draw": rated.draw });
  return [
    card(rated.face, names),
    h("span", { class: "rating" }, h("b", {}, moveName(rated)), meter, h("span", {}, capital(rated.verdict))),
  ];
}

/**
 * @param {AdviceScene} counsel
 * @param {string[]} names
 * @param {string} verb For the button beside each move.
 * @param {(move: string) => void} play
 */
export function counselView(counsel, names, verb, play) {
  const moves = counsel.moves.map((rated, rank) =>
    h(
      "li",
      {},
      h(
        "details",
        { open: rank === 0 && counsel.moves.length < 3 },
        h("summary", {}, chances(rated, names)),
        lineOf(rated, names),
      ),
      button(verb, () => play(rated.move), {
        "data-key": rated.move,
        "aria-label": `${verb} ${moveName(rated)}`,
      }),
    ),
  );
  const likely = counsel.likely.map((row) => [
    h("h3", {}, seatName(names, row[0].face.owner), " may hold"),
    h(
      "ul",
      { class: "likely" },
      row.map(({ face, chance }) => h("li", {}, card(face, names), percent(chance))),
    ),
  ]);
  return [
    moves.length > 0 && [
      h("h2", {}, "The moves, best first"),
      h("p", { class: "faint" }, "Open a move to see what is likely to follow it."),
      h("ol", { class: "rated" }, moves),
    ],
    likely,
    counsel.notes.map((note) => h("p", { class: "faint" }, note)),
  ];
}
