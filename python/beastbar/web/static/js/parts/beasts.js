// The animals of Beast Arena as cards, and a bout between two of them.

import { capital, h, percent, svg } from "../dom.js";
import { portrait } from "./cards.js";

/**
 * @param {string} animal
 * @param {Home} home
 */
export function pictureOf(animal, home) {
  const name = animal.toLowerCase();
  return portrait(
    animal,
    home.drawn_beasts.includes(name) && `/static/beasts/${name.replaceAll(" ", "-")}.svg`,
  );
}

/**
 * @param {ArenaCard} card
 * @param {Home} home
 */
export function ownCard({ animal, figures, favoured, others, discard }, home) {
  const rows = Object.entries(figures).map(([name, value]) =>
    h(
      "div",
      { class: name === "weight" ? "" : "figure", "--tenths": value },
      h("dt", {}, capital(name)),
      h("dd", {}, name === "weight" ? `${value.toLocaleString("en")} kg` : value),
    ),
  );
  const gaveUp = discard && ` You gave up the ${discard}.`;
  return h(
    "div",
    { class: "beast own" },
    pictureOf(animal, home),
    h("b", {}, capital(animal)),
    rows.length > 0 && h("dl", {}, rows),
    h("p", {}, `Favoured against ${favoured} of ${others}.`, gaveUp),
  );
}

/** @param {number | string} roll */
function die(roll) {
  const face = svg(
    "svg",
    { viewBox: "0 0 64 64", "aria-hidden": true },
    svg("path", { class: "body", d: "M32 2l18 6l11 15v18L50 56l-18 6l-18-6L3 41V23L14 8z" }),
    svg("path", { class: "facet", d: "M32 5l27 27l-27 27L5 32z" }),
  );
  return h("span", { class: "die" }, face, h("b", {}, roll));
}

/**
 * The latest bout of a fight, or the first before any is fought. The animal on the left rolls.
 * @param {ArenaBoard} board
 * @param {Home} home
 */
export function boutOf({ fighters, bouts, places, winner }, home) {
  const [bout, isAgreed] = [bouts.at(-1), winner !== null && !bouts.length];
  const side = (/** @type {number} */ seat) => {
    const { animal, chance } = fighters.find((fighter) => fighter.seat === seat) ?? fighters[0];
    const isBeaten = bout ? bout.loser === seat : isAgreed && seat !== winner;
    const fate = isBeaten ? "Beaten" : bout || isAgreed ? "Winner" : `${percent(chance)} for the pot`;
    return h(
      "div",
      { class: `beast ${isBeaten ? "beaten" : ""}` },
      pictureOf(animal, home),
      h("b", {}, capital(animal)),
      h("p", {}, h("span", {}, capital(places[seat].name)), h("b", {}, fate)),
    );
  };
  const rolled = bout && [
    `Bout ${bouts.length} of ${fighters.length - 1}`,
    die(bout.roll),
    `◀ needs ${bout.needs} or less`,
  ];
  const middle = rolled ?? (isAgreed ? ["All agree"] : ["The first bout", die("?"), "◀ rolls"]);
  const [first, second] = fighters.map(({ seat }) => seat);
  return [
    side(bout?.left ?? first),
    h(
      "div",
      { class: "roll" },
      middle.map((part) => h("span", {}, part)),
    ),
    side(bout?.rival ?? (winner !== null && winner !== first ? winner : second)),
  ];
}
