// Beginning to follow a game at a real table.

import { tableCalls } from "../api.js";
import { fill, h } from "../dom.js";
import { setTitle } from "../header.js";
import { cardChooser, form } from "../parts/fields.js";
import { RulesForm } from "../parts/rules-form.js";
import { Seating } from "../parts/seating.js";

/** @type {Page} */
export function newFollowed(home) {
  setTitle("Follow a real game");
  const [seating, cards] = [new Seating(), h("div", { class: "stack" })];
  const rules = new RulesForm(home, draw);
  /** @type {{hand: string[], aside: string[]}} */
  const chosen = { hand: [], aside: [] };
  const inPlay = (/** @type {string[]} */ names) =>
    names.filter((name) => rules.animals.some(({ face }) => face.animal === name));

  function draw() {
    const colour = seating.colours[seating.seat] ?? "red";
    const chooser = (/** @type {string} */ label, /** @type {"hand" | "aside"} */ zone) =>
      h(
        "div",
        { class: "field", role: "group", "aria-label": label },
        h("span", {}, label),
        cardChooser(rules.animals, colour, chosen[zone], draw, zone),
      );
    fill(
      cards,
      seating.view(home.colours, draw),
      chooser("Tap the cards in your hand", "hand"),
      rules.numbers.set_aside > 0 && chooser("Tap those that you set aside", "aside"),
    );
  }

  /** @returns {NewTable} */
  function fields() {
    const { colours, seat } = seating;
    const aside = rules.numbers.set_aside ? inPlay(chosen.aside) : [];
    return { kind: "follow", colours, seat, hand: inPlay(chosen.hand), aside, ...rules.fields };
  }

  draw();
  return form("Start following", tableCalls(fields), cards, rules.element);
}
