// Analysing a position: trying moves, and stepping through them.

import { call } from "../api.js";
import { button, link } from "../dom.js";
import { setTitle } from "../header.js";
import { Board } from "../parts/board.js";
import { paintOf } from "../parts/cards.js";

/** @type {Page} */
export async function analyse(home, parts, signal) {
  const { position } = await call("position", { code: parts.join("/") }, signal);
  const board = new Board(position.code, paintOf(position.scene).names, { tools }, signal);
  /** @type {{moves: Played[], at: number}} The tab's history keeps the moves, so that a reload finds them. */
  let kept = history.state ?? { moves: [], at: 0 };

  /** @returns {[Child[], Child[]]} */
  function tools() {
    const { advisor, moves, at } = board;
    const deeper = () => {
      advisor.effort = advisor.effort === 1 ? home.most_effort : 1;
      return board.goTo(at);
    };
    if (kept.moves !== moves || kept.at !== at) {
      kept = { moves, at };
      history.replaceState(kept, "");
    }
    const longer = button("Think longer", deeper, { role: "switch", "aria-checked": advisor.effort > 1 });
    return [[], [link("New position", "#/set-up"), longer]];
  }

  setTitle("Analysis");
  await board.goTo(kept.at, kept.moves);
  return board.element;
}
