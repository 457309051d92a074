// Laying out a position to analyse, or pasting its code.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { setTitle } from "../header.js";
import { cardButton, keyOf, paintOf, smallCards } from "../parts/cards.js";
import { analysisAddress } from "../parts/codes.js";
import { form, labelled, segments } from "../parts/fields.js";
import { RulesForm } from "../parts/rules-form.js";
import { Seating } from "../parts/seating.js";

/** @type {[string, string][]} */
const ZONES = [
  ["hand", "Hand"],
  ["queue", "Queue"],
  ["bar", "Bar"],
  ["drain", "Drain"],
  ["aside", "Aside"],
];

/** @param {Position} position */
function open({ code, scene }) {
  location.hash = analysisAddress(code, paintOf(scene).names);
}

function pasteForm() {
  const code = h("input", {
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "bb1…",
  });
  const send = async () => open((await call("position", { code: code.value })).position);
  return form("Open it", { send }, labelled("Paste a position's code or link", code));
}

/** @param {Home} home */
function layOutForm(home) {
  const [seating, table] = [new Seating(), h("div", { class: "stack" })];
  const rules = new RulesForm(home, draw);
  /** @type {Map<string, string>} Where each card lies, in the order of the taps. */
  const laid = new Map();
  let zone = "hand";
  // Cards in the hand or set aside go by their animal alone, so they stay yours when your colour changes.
  const nameOf = (/** @type {Face} */ face, /** @type {string} */ where) =>
    isOwnZone(where) ? face.animal : `${seating.colours[face.owner]} ${face.animal}`;
  const namesOf = (/** @type {Face} */ face) =>
    ["queue", ...(face.owner === seating.seat ? ["hand"] : [])].map((where) => nameOf(face, where));
  const faces = (/** @type {number} */ owner) => rules.animals.map(({ face }) => ({ ...face, owner }));
  const isOwnZone = (/** @type {string} */ name) => name === "hand" || name === "aside";
  const zones = () => ZONES.filter(([name]) => name !== "aside" || rules.numbers.set_aside > 0);

  /** @param {string} name */
  function cardsIn(name) {
    const all = seating.colours.flatMap((_, owner) =>
      isOwnZone(name) && owner !== seating.seat ? [] : faces(owner),
    );
    const there = [...laid].filter(([, where]) => where === name && zones().some(([each]) => each === name));
    return there.flatMap(([key]) => all.filter((face) => nameOf(face, name) === key));
  }

  /** @param {Face} face */
  function tappable(face) {
    const where = namesOf(face)
      .map((name) => laid.get(name))
      .find(Boolean);
    const tap = () => {
      for (const name of namesOf(face)) laid.delete(name);
      if (where !== zone) laid.set(nameOf(face, zone), zone);
      draw();
    };
    return cardButton(
      face,
      { names: seating.colours },
      tap,
      { "aria-pressed": where === zone, "data-key": keyOf(face) },
      where && h("span", {}, where),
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
      h("dd", {}, smallCards(cardsIn(name), { names: seating.colours }, "empty")),
    ]);
    fill(
      table,
      h("h2", {}, "Or lay out the cards, with you to move"),
      seating.view(home.colours, draw),
      segments("Tap the cards that are in the", zones(), zone, chooseZone),
      zone === "queue" && h("p", { class: "faint" }, "Begin at the door."),
      owners.map((owner) => h("div", { class: "chooser" }, faces(owner).map(tappable))),
      h("dl", { class: "zones" }, summary),
    );
  }

  function layOut() {
    const { colours, seat } = seating;
    const own = (/** @type {string} */ zone) => cardsIn(zone).map(({ animal }) => animal);
    const owned = (/** @type {string} */ zone) => cardsIn(zone).map(({ animal, owner }) => [animal, owner]);
    return call("lay_out", {
      colours,
      seat,
      hand: own("hand"),
      aside: own("aside"),
      queue: owned("queue"),
      bar: owned("bar"),
      drain: owned("drain"),
      ...rules.fields,
    });
  }

  draw();
  return form("Analyse", { send: () => layOut().then(open), check: layOut }, table, rules.element);
}

/** @type {Child} It is kept, so that coming back finds the cards where they lay. */
let laidOut;

/** @type {Page} */
export function setUp(home) {
  setTitle("Analyse a position");
  laidOut ??= layOutForm(home);
  return [pasteForm(), laidOut];
}
