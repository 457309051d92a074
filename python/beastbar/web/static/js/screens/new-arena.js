// Setting up a session of Beast Arena.

import { openTable } from "../api.js";
import { button, fill, h } from "../dom.js";
import { setTitle } from "../notices.js";
import { form, labelled, Manners, menu, nameField, numberField } from "../parts/fields.js";

/** @type {Page} */
export function newArena(home) {
  setTitle("Beast Arena");
  const [seats, company] = [["person", "strong"], h("div", { class: "stack" })];
  const [ante, purse, hands] = [numberField(1, 1, 1e6), numberField(20, 1, 1e6), numberField(20, 1, 1000)];
  const people = () => seats.filter((who) => who === "person").length;
  /** @type {string[]} */
  const names = [];
  const manners = new Manners();

  /** @param {() => unknown} change */
  function redraw(change) {
    change();
    const choices = ["person", ...home.styles].map(
      (who) => /** @type {[string, string]} */ ([who, who === "person" ? "A person" : who]),
    );
    const menus = seats.map((who, seat) =>
      labelled(
        `Seat ${seat + 1}`,
        menu(choices, who, (other) => redraw(() => seats.splice(seat, 1, other)), `seat ${seat + 1}`),
      ),
    );
    fill(
      company,
      h("div", { class: "grid-fields" }, menus),
      h(
        "div",
        { class: "row" },
        button("Add a seat", () => redraw(() => seats.push("strong")), {
          disabled: seats.length >= home.most_arena_seats,
        }),
        button("Take one away", () => redraw(() => seats.pop()), { disabled: seats.length <= 2 }),
      ),
      seats.map((who, seat) => who === "person" && nameField(names, seat, home.longest_name)),
      people() > 1 && manners.view(false, () => redraw(() => {})),
    );
  }

  function start() {
    const rules = { ante: ante.valueAsNumber, purse: purse.valueAsNumber, max_hands: hands.valueAsNumber };
    const given = seats.map((who, seat) => (who === "person" && names[seat]) || "");
    return openTable({ kind: "arena", seats, rules, names: given, ...manners.fields(people()) });
  }

  redraw(() => {});
  return form(
    "Start the session",
    start,
    h(
      "p",
      {},
      "Each player gets one animal, and may swap it once. Then you bet on it: stick to match the stake, raise, stack to give up, or call the fight. The winner of the fight takes the pot.",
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
