// The card table of Beast Arena: the seats round the pot, and the ranking at the end.

import { capital, counted, h } from "../dom.js";
import { pictureOf } from "./beasts.js";

/** For each number of seats, where they sit: clockwise, from the viewer's own at the bottom. */
const ROUND = [
  "s n",
  "s nw ne",
  "s w n e",
  "s w nw ne e",
  "s sw nw n ne se",
  "s sw w nw ne e se",
  "s sw w nw n ne e se",
];

/** @param {number} count */
function chips(count) {
  return h("span", { class: "chips" }, count, h("span", { class: "unseen" }, " chips"));
}

/**
 * @param {ArenaBoard} board
 * @param {ArenaState} state
 * @param {number | null} toMove
 * @param {Home} home
 */
export function felt(board, { titles, own_seat, most_hands, chart }, toMove, home) {
  const count = board.places.length;
  const seats = board.places.map(({ purse, state, is_dealer, shows, last_move }, seat) => {
    const spot = ROUND[count - 2].split(" ")[(seat - (own_seat ?? 0) + count) % count];
    const hasWon = seat === board.winner;
    const words = hasWon ? "won the pot" : state || last_move;
    return h(
      "li",
      { class: `place ${state} ${hasWon ? "won" : ""}`, "--spot": spot, "aria-current": seat === toMove },
      shows
        ? h("span", { class: "shown", role: "img", "aria-label": shows }, pictureOf(shows, home))
        : h("span", { class: "face-down" }),
      h("b", {}, capital(titles[seat])),
      chips(purse),
      h("span", { class: "last-move" }, capital(words)),
      is_dealer &&
        h("span", { class: "dealer", title: "The dealer", role: "img", "aria-label": "The dealer" }, "D"),
    );
  });
  const middle = h(
    "li",
    { class: "middle" },
    board.winner === null && h("span", { class: "pot" }, "Pot ", chips(board.pot)),
    board.winner === null && h("span", {}, `Stake ${board.stake}`),
  );
  return [
    h("p", { class: "session" }, `Hand ${Math.max(board.hand, 1)} of ${most_hands}, with ${chart}`),
    h("ul", { "aria-label": "The seats and the pot" }, seats, middle),
  ];
}

/** @param {ArenaState} state */
export function ranking({ ranking: seats, titles, board }) {
  const rows = seats.map((seat, rank) => {
    const { purse } = board.places[seat];
    const place = purse ? 1 + board.places.filter((other) => other.purse > purse).length : rank + 1;
    const name = h("b", {}, `${place}. ${capital(titles[seat])}`);
    return h(
      "li",
      { class: place === 1 ? "won" : "" },
      name,
      purse ? counted(purse, "chip") : "Out of chips",
    );
  });
  return h("ol", { class: "ranking", "aria-label": "The ranking" }, rows);
}
