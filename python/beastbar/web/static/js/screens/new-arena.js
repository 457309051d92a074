// Setting up a session of Beast Arena.

import { tableCalls } from "../api.js";
import { button, fill, h } from "../dom.js";
import { setTitle } from "../header.js";
import { form, labelled, Manners, numberField } from "../parts/fields.js";
import { seatFields } from "../parts/seating.js";

/** @type {Page} */
export function newArena(home) {
  setTitle("Beast Arena");
  const opponent = () => ({ who: home.arena_levels[0].seat, name: "" });
  const [seats, company] = [[{ who: "person", name: "" }, opponent()], h("div", { class: "stack" })];
  const [ante, purse, hands] = [numberField(1, 1, 1e6), numberField(20, 1, 1e6), numberField(20, 1, 1000)];
  const people = () => seats.filter(({ who }) => who === "person").length;
  const manners = new Manners();

  function draw() {
    const add = () => seats.push(opponent()) && draw();
    const remove = () => seats.pop() && draw();
    fill(
      company,
      h(
        "div",
        { class: "segments" },
        button("Add a seat", add, { disabled: seats.length >= home.most_arena_seats }),
        button("Take one away", remove, { disabled: seats.length <= 2 }),
      ),
      seats.map((seat, number) => seatFields(seat, number, home.arena_levels, home.longest_name, draw)),
      people() > 1 && manners.view(false, draw),
    );
  }

  /** @returns {NewTable} */
  function fields() {
    return {
      kind: "arena",
      seats: seats.map(({ who }) => who),
      names: seats.map(({ who, name }) => (who === "person" ? name : "")),
      rules: { ante: ante.valueAsNumber, purse: purse.valueAsNumber, max_hands: hands.valueAsNumber },
      ...manners.fields(people()),
    };
  }

  draw();
  return form(
    "Start the session",
    tableCalls(fields),
    h(
      "p",
      {},
      "Each player gets one hidden animal, and bets that it would win a fight. The winner takes the pot.",
    ),
    company,
    h(
      "div",
      { class: "grid-fields" },
      labelled("Ante", ante),
      labelled("Chips to start with", purse),
      labelled("Hands at most", hands),
    ),
  );
}
