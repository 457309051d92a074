// How to win, for each size of table.

import { fill, h } from "../dom.js";
import { setTitle } from "../header.js";
import { playersField } from "../parts/seating.js";
import { tipsFor } from "../parts/tips.js";

/** @type {Page} */
export async function howToWin() {
  const screen = h("section", { class: "panel narrow" });

  /** @param {number} players */
  async function show(players) {
    fill(
      screen,
      h("h2", {}, "Rules of thumb"),
      playersField("Players", players, show),
      await tipsFor(players),
    );
  }

  setTitle("How to win");
  await show(2);
  return screen;
}
