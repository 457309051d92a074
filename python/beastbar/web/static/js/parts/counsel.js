// What the coach says: each move's chances and line, and the likely cards.

import { button, capital, h, percent, sentence } from "../dom.js";
import { card, keyOf, seatName } from "./cards.js";

/** @param {Rated} rated */
export function moveName(rated) {
  return rated.choice ? `${rated.face.animal} (${rated.choice})` : rated.face.animal;
}

/**
 * For a card, the share of its best move, or the chance that another seat holds it.
 * @param {AdviceScene | undefined} counsel
 * @param {Face} face
 */
export function tagOf(counsel, face) {
  const isIt = (/** @type {{face: Face}} */ each) => keyOf(each.face) === keyOf(face);
  const [rated, likely] = [counsel?.moves.find(isIt), counsel?.likely.flat().find(isIt)];
  if (rated) return h("span", { class: rated === counsel?.moves[0] ? "best" : "" }, percent(rated.share));
  return likely && h("span", {}, percent(likely.chance));
}

/**
 * @param {Rated} rated
 * @param {Paint} paint
 */
function chances(rated, paint) {
  const meter = h("span", { class: "meter", "aria-hidden": true, "--win": rated.win, "--draw": rated.draw });
  const name = h("b", {}, capital(moveName(rated)));
  return [card(rated.face, paint), h("span", { class: "rating" }, name, meter, capital(rated.verdict))];
}

/** @param {Rated} rated */
function lineOf(rated) {
  const then = rated.line.slice(1).map(({ words }) => words);
  return then.length > 0 && h("p", { class: "faint" }, sentence(`likely to follow: ${then.join("; ")}`));
}

/**
 * @param {AdviceScene} counsel
 * @param {Paint} paint
 * @param {(rated: Rated) => void} [show] Shows a move on the board.
 */
export function counselView(counsel, paint, show) {
  const moves = counsel.moves.map((rated) => {
    const row = show
      ? button(chances(rated, paint), () => show(rated), { class: "chances", "data-key": rated.move })
      : h("div", { class: "chances" }, chances(rated, paint));
    return h("li", {}, row, lineOf(rated));
  });
  const likely = counsel.likely.map((row) => [
    h("h2", {}, seatName(paint.names, row[0].face.owner), " may hold"),
    h(
      "ul",
      { class: "likely" },
      row.map(({ face, chance }) => h("li", {}, card(face, paint), percent(chance))),
    ),
  ]);
  return [
    moves.length > 0 && [h("h2", {}, "The moves, best first"), h("ol", { class: "rated" }, moves)],
    likely,
    counsel.notes.map((note) => h("p", { class: "faint" }, note)),
  ];
}
