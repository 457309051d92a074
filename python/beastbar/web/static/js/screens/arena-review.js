// The review of a session of Beast Arena: luck apart from skill, and the costly decisions.

import { capital, h, link, sentence, signed } from "../dom.js";
import { pictureOf } from "../parts/beasts.js";
import { figures } from "../parts/fields.js";

/**
 * @param {ArenaReport} report
 * @param {Home} home
 * @param {string} id
 */
export function sessionReview({ accounts, mistakes }, home, id) {
  const rows = accounts.map(({ name, won, luck, lost }) => [
    capital(name),
    signed(won),
    signed(luck, 1),
    lost.toFixed(1),
  ]);
  const listed = mistakes.map(({ hand, seat, animal, before, move, best, lost }) =>
    h(
      "li",
      {},
      pictureOf(animal, home),
      h(
        "div",
        {},
        h("b", {}, `${capital(accounts[seat].name)} in hand ${hand}, with the ${animal}`),
        h("p", { class: "faint" }, before.map(sentence).join(" ")),
        h("p", {}, `The move was “${move}”, but “${best}” wins ${lost.toFixed(1)} chips more.`),
      ),
    ),
  );
  const words =
    "All figures are chips. Luck is what the cards and the die gave a seat. Given away is what its moves lost, if the others had played as Strong does.";
  return h(
    "section",
    { class: "panel narrow" },
    h("h2", {}, "Skill and luck"),
    figures(["Seat", "Won", "Luck", "Given away"], rows),
    h("p", { class: "faint" }, words),
    link("To the table", `#/table/${id}`),
    h("h2", {}, "The costly decisions"),
    listed.length ? h("ol", { class: "animal-list" }, listed) : h("p", {}, "No move was a clear mistake."),
  );
}
