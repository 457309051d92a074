// Setting up a game of Beasty Bar.

import { openTable } from "../api.js";
import { fill, h } from "../dom.js";
import { setTitle } from "../notices.js";
import { cocktail } from "../parts/cocktails.js";
import { form, labelled, Manners, menu, nameField, segments } from "../parts/fields.js";
import { RulesForm } from "../parts/rules-form.js";

/** @type {Record<string, string>} */
const WHO = {
  person: "A person",
  master: "master: the strongest",
  expert: "expert: nearly as strong",
  strong: "strong: good, and quick",
  learned: "learned: a fair match",
  greedy: "greedy: for beginners",
  random: "random: any card",
  prefer: "prefer: its favourites first",
};

/** @type {Page} */
export function newGame(home) {
  setTitle("A new game");
  const all = ["person", "strong", "strong", "strong"].map((who) => ({
    who,
    colour: "",
    order: "parrot+chameleon",
  }));
  let players = 2;
  /** @type {string[]} */
  const names = [];
  const manners = new Manners();
  const [rules, company] = [new RulesForm(home), h("div", { class: "stack" })];
  const people = () => all.slice(0, players).filter(({ who }) => who === "person");

  /**
   * @param {(typeof all)[number]} seat
   * @param {number} number
   */
  function seatFields(seat, number) {
    const chooseWho = (/** @type {string} */ who) => {
      Object.assign(seat, { who, colour: "" });
      draw();
    };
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
    const order = h("input", {
      value: seat.order,
      required: true,
    });
    order.addEventListener("input", () => Object.assign(seat, { order: order.value }));
    const choices = ["person", ...home.policies].map(
      (who) => /** @type {[string, string]} */ ([who, WHO[who] ?? who]),
    );
    return h(
      "div",
      { class: "seat-fields" },
      labelled(
        `Seat ${number + 1}${number ? "" : ", who starts"}`,
        menu(choices, seat.who, chooseWho, `seat ${number}`),
      ),
      seat.who === "prefer" && labelled("Its favourites, joined by +", order),
      seat.who === "person" && nameField(names, number, home.longest_name),
      seat.who === "person" &&
        h(
          "div",
          { class: "field", role: "group", "aria-label": `The colour of seat ${number + 1}` },
          h("span", {}, "Pick a cocktail for your colour"),
          h("div", { class: "cocktails" }, cocktails),
        ),
    );
  }

  function draw() {
    const choosePlayers = (/** @type {number} */ count) => {
      players = count;
      for (const seat of all.slice(count)) seat.colour = "";
      draw();
    };
    fill(
      company,
      segments(
        "Players",
        [
          [2, "Two"],
          [3, "Three"],
          [4, "Four"],
        ],
        players,
        choosePlayers,
      ),
      all.slice(0, players).map(seatFields),
      people().length > 1 && manners.view(true, draw),
    );
  }

  function start() {
    const seats = all.slice(0, players);
    const spare = home.colours.filter((colour) => !seats.some((seat) => seat.colour === colour));
    return openTable({
      kind: "bar",
      seats: seats.map(({ who, order }) => (who === "prefer" ? `prefer:order=${order}` : who)),
      colours: seats.map(({ colour }) => colour || (spare.shift() ?? "")),
      names: seats.map(({ who }, seat) => (who === "person" && names[seat]) || ""),
      ...manners.fields(people().length),
      ...rules.fields,
    });
  }

  draw();
  return form("Start the game", start, company, rules.element);
}
