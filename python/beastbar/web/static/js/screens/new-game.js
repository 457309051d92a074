// Setting up a game of Beasty Bar.

import { tableCalls } from "../api.js";
import { fill, h } from "../dom.js";
import { setTitle } from "../header.js";
import { cocktail } from "../parts/cocktails.js";
import { form, Manners } from "../parts/fields.js";
import { RulesForm } from "../parts/rules-form.js";
import { playersField, seatFields } from "../parts/seating.js";

/** @type {Page} */
export function newGame(home) {
  setTitle("A new game");
  const usual = home.bar_levels[1].seat;
  const all = ["person", usual, usual, usual].map((who) => ({ who, name: "", colour: "" }));
  let players = 2;
  const manners = new Manners();
  const [rules, company] = [new RulesForm(home), h("div", { class: "stack" })];
  const people = () => all.slice(0, players).filter(({ who }) => who === "person");

  /**
   * @param {(typeof all)[number]} seat
   * @param {number} number
   */
  function colours(seat, number) {
    const cocktails = home.colours.map((colour) => {
      const holder = people().find((other) => other.colour === colour);
      const pick = () => {
        seat.colour = holder ? "" : colour;
        draw();
      };
      return cocktail(
        colour,
        holder ? (holder === seat ? "mine" : "taken") : "free",
        pick,
        `${number} ${colour}`,
      );
    });
    return h(
      "div",
      { class: "cocktails", role: "group", "aria-label": `The colour of seat ${number + 1}` },
      cocktails,
    );
  }

  function draw() {
    const choosePlayers = (/** @type {number} */ count) => {
      players = count;
      draw();
    };
    for (const seat of all) if (!people().includes(seat)) seat.colour = "";
    fill(
      company,
      playersField("Players, of whom seat 1 starts", players, choosePlayers),
      all
        .slice(0, players)
        .map((seat, number) => [
          seatFields(seat, number, home.bar_levels, home.longest_name, draw),
          seat.who === "person" && colours(seat, number),
        ]),
      people().length > 1 && manners.view(true, draw),
    );
  }

  /** @returns {NewTable} */
  function fields() {
    const seats = all.slice(0, players);
    const spare = home.colours.filter((colour) => !seats.some((seat) => seat.colour === colour));
    return {
      kind: "bar",
      seats: seats.map(({ who }) => who),
      colours: seats.map(({ colour }) => colour || (spare.shift() ?? "")),
      names: seats.map(({ who, name }) => (who === "person" ? name : "")),
      ...manners.fields(people().length),
      ...rules.fields,
    };
  }

  draw();
  return form("Start the game", tableCalls(fields), company, rules.element);
}
