// Analysing a position: trying moves, and stepping through them.

import { call } from "../api.js";
import { button, link } from "../dom.js";
import { setTitle } from "../header.js";
import { Board } from "../parts/board.js";
import { paintOf } from "../parts/cards.js";

/** @type {Page} */
export async function analyse(home, parts, signal) {
  const { position } = await call("position", { code: parts.join("/") }, signal);
  const board = new Board(position.code, paintOf(position.scene).names, { tools, drawn: keep }, signal);
  /** @type {{moves: Played[], at: number}} The tab's history keeps the moves, so that a reload finds them. */
  let kept = history.state ?? { moves: [], at: 0 };

  function keep() {
    if (kept.moves === board.moves && kept.at === board.at) return;
    kept = { moves: board.moves, at: board.at };
    history.replaceState(kept, "");
  }

  /** @returns {[Child[], Child[]]} */
  function tools() {
    const { advisor, at } = board;
    const deeper = () => {
      advisor.effort = advisor.effort === 1 ? home.most_effort : 1;
      return board.goTo(at);
    };
    const longer = button("Think longer", deeper, { role: "switch", "aria-checked": advisor.effort > 1 });
    return [[], [link("New position", "#/set-up"), longer]];
  }

  setTitle("Analysis");
  await board.goTo(kept.at, kept.moves);
  return board.element;
}
