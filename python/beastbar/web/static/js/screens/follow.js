// Following a game at a real table.

import { download } from "../api.js";
import { button, fill, h, link, sentence } from "../dom.js";
import { setTitle } from "../header.js";
import { dialog } from "../notices.js";
import { Board } from "../parts/board.js";
import { analysisAddress } from "../parts/codes.js";
import { cardChooser, form } from "../parts/fields.js";

/** @typedef {import("../live.js").Live<FollowedState>} FollowedTable */

/** @param {FollowedTable} live */
function correctFirstHand(live) {
  const { names, seat, animals, first_hand, aside } = live.state;
  const chosen = { cards: [...first_hand], aside: [...aside] };
  const cards = h("div", { class: "stack" });
  const chooser = (/** @type {"cards" | "aside"} */ zone) =>
    cardChooser([...animals].reverse(), names[seat], chosen[zone], draw, zone);
  function draw() {
    fill(cards, chooser("cards"), aside.length > 0 && [h("h3", {}, "Set aside"), chooser("aside")]);
  }
  draw();
  const send = () => live.act("correct hand", chosen).then(() => box.close());
  const box = dialog("Your first hand", form("Correct it", { send }, cards));
}

/** @param {FollowedTable} live */
export function followedTable(live) {
  const board = new Board(live.state.first, live.state.names, { play, now, tools }, live.signal);
  const isEarlier = () => board.at < board.moves.length;
  let drawnFor = "";

  /**
   * @param {string} move
   * @param {string} [draws]
   */
  function play(move, draws) {
    return live.act(isEarlier() ? "correct" : "play", { move, draws, number: board.at + 1 });
  }

  function now() {
    const isOver = board.position?.scene.to_move === null;
    if (!isEarlier())
      return { isQuick: true, actions: isOver ? link("Review the game", `#/review/${live.id}`) : undefined };
    const { at, moves } = board;
    return {
      caption: /** @type {Caption} */ ([
        `Correct move ${at + 1}?`,
        `${sentence(moves[at].text)} If that is wrong, tap the right card.`,
      ]),
      actions: button("Leave it as it was", () => board.goTo(moves.length)),
    };
  }

  /** @returns {[Child[], Child[]]} */
  function tools() {
    return [
      [button("Undo", () => live.act("undo"), { disabled: !live.steps.length })],
      [
        button("Redo", () => live.act("redo"), { disabled: !live.state.may_redo }),
        button("Correct my first hand", () => correctFirstHand(live)),
        link("Review", `#/review/${live.id}`),
        link("Analyse", analysisAddress(board.code, board.names)),
        button("Download", () => download(live.id)),
      ],
    ];
  }

  setTitle("Following");
  live.start(() => {
    if (drawnFor === live.moment) return;
    drawnFor = live.moment;
    board.first = live.state.first;
    board.goTo(live.steps.length, [...live.steps]);
  });
  return board.element;
}
