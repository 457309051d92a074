// The rules of thumb, each with its worth and an example.

import { call } from "../api.js";
import { h } from "../dom.js";
import { dialog } from "../notices.js";
import { COLOURS, card, smallCards } from "./cards.js";

const PAINT = { names: COLOURS };

/** @param {Tip} tip */
function exampleOf({ queue, hand, played, words }) {
  const held = hand.map((face) =>
    h("span", { class: face.animal === played.animal ? "weighed" : "" }, card(face, PAINT)),
  );
  const rows = [
    [h("dt", {}, "Queue"), h("dd", {}, smallCards(queue, PAINT, "empty"))],
    [h("dt", {}, "Hand"), h("dd", { class: "small-cards" }, held)],
  ];
  return [h("dl", { class: "zones" }, rows), h("p", { class: "faint" }, words)];
}

/** @param {number} players */
export async function tipsFor(players) {
  const tips = (await call("tips", { players })).map((tip, index) =>
    h(
      "li",
      { class: "stack" },
      h("h3", {}, `${index + 1}. ${tip.sentence}`),
      h(
        "p",
        { class: "faint" },
        `Without it, the list wins ${(100 * tip.worth).toFixed(1)} fewer games in 100 against Skilled.`,
      ),
      exampleOf(tip),
    ),
  );
  const words =
    "Go down the list. Each rule only chooses among the moves that the rules above it find equally good. In the examples you are red, and the door is on the left.";
  return [h("p", {}, words), h("ol", { class: "tips" }, tips)];
}

/** @param {number} players */
export async function showTips(players) {
  dialog("How to win", await tipsFor(players));
}
