// Laying out a position to analyse, or pasting its code.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { setTitle } from "../notices.js";
import { cardButton, keyOf, smallCards } from "../parts/cards.js";
import { form, labelled, Seating, segments } from "../parts/fields.js";
import { RulesForm } from "../parts/rules-form.js";
import { analysisAddress } from "./analyse.js";

/** @type {[string, string][]} */
const ZONES = [
  ["hand", "Hand"],
  ["queue", "Queue"],
  ["bar", "Bar"],
  ["drain", "Drain"],
  ["aside", "Aside"],
];

function pasteForm() {
  const code = h("input", {
    required: true,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "bb1…",
  });
  const open = async () => {
    const { position } = await call("position", { code: code.value });
    location.hash = analysisAddress(position);
  };
  return form("Open the code", open, labelled("Paste a position's code", code));
}

/** @param {Home} home */
function layOutForm(home) {
  const [seating, table] = [new Seating(), h("div", { class: "stack" })];
  const rules = new RulesForm(home, draw);
  /** @type {Map<string, string>} Where each card lies, by its colour and animal, in the order of the taps. */
  const laid = new Map();
  let zone = "hand";
  const nameOf = (/** @type {Face} */ face) => `${seating.colours[face.owner]} ${face.animal}`;
  const faces = (/** @type {number} */ owner) => rules.animals.map(({ face }) => ({ ...face, owner }));
  const isOwnZone = (/** @type {string} */ name) => name === "hand" || name === "aside";
  const zones = () => ZONES.filter(([name]) => name !== "aside" || rules.numbers.set_aside > 0);

  /** @param {string} name */
  function cardsIn(name) {
    const all = seating.colours.flatMap((_, owner) =>
      isOwnZone(name) && owner !== seating.seat ? [] : faces(owner),
    );
    const there = [...laid].filter(([, where]) => where === name && zones().some(([each]) => each === name));
    return there.flatMap(([key]) => all.filter((face) => nameOf(face) === key));
  }

  /** @param {Face} face */
  function tappable(face) {
    const where = laid.get(nameOf(face));
    const tap = () => {
      laid.delete(nameOf(face));
      if (where !== zone) laid.set(nameOf(face), zone);
      draw();
    };
    return cardButton(
      face,
      seating.colours,
      tap,
      { "aria-pressed": where === zone, "data-key": keyOf(face) },
      where ?? "\u00a0",
    );
  }

  function draw() {
    const chooseZone = (/** @type {string} */ name) => {
      zone = name;
      draw();
    };
    const owners = seating.colours
      .map((_, owner) => owner)
      .filter((owner) => !isOwnZone(zone) || owner === seating.seat);
    const summary = zones().map(([name, words]) => [
      h("dt", {}, words),
      h("dd", {}, smallCards(cardsIn(name), seating.colours, "empty")),
    ]);
    fill(
      table,
      h("h2", {}, "Or lay out the cards, with you to move"),
      seating.view(home.colours, draw),
      segments("Tap the cards that are in the", zones(), zone, chooseZone),
      zone === "queue" && h("p", { class: "faint" }, "Begin at the entrance."),
      owners.map((owner) => h("div", { class: "hand many chooser" }, faces(owner).map(tappable))),
      h("dl", { class: "zones" }, summary),
    );
  }

  async function analyse() {
    const { colours, seat } = seating;
    const own = (/** @type {string} */ zone) => cardsIn(zone).map(({ animal }) => animal);
    const owned = (/** @type {string} */ zone) => cardsIn(zone).map(({ animal, owner }) => [animal, owner]);
    const position = await call("lay_out", {
      colours,
      seat,
      hand: own("hand"),
      aside: own("aside"),
      queue: owned("queue"),
      bar: owned("bar"),
      drain: owned("drain"),
      ...rules.fields,
    });
    location.hash = analysisAddress(position);
  }

  draw();
  return form("Analyse", analyse, table, rules.element);
}

/** @type {Child} It is kept, so that coming back finds the cards where they lay. */
let laidOut;

/** @type {Page} */
export function setUp(home) {
  setTitle("Analyse a position");
  laidOut ??= layOutForm(home);
  return [pasteForm(), laidOut];
}
