// Following a game at a real table.

import { call, download } from "../api.js";
import { button, capital, fill, h } from "../dom.js";
import { dialog, setTitle } from "../notices.js";
import { namesIn } from "../parts/cards.js";
import { cardChooser, form } from "../parts/fields.js";
import { Observer } from "../parts/observer.js";
import { speedButton } from "../settings.js";
import { analysisAddress } from "./analyse.js";

/** @typedef {import("../live.js").Live<FollowedState>} FollowedTable */

/** @param {FollowedTable} live */
function correctFirstHand(live) {
  const { position, animals, first_hand, aside } = live.state;
  const chosen = { cards: [...first_hand], aside: [...aside] };
  const [colour, cards] = [namesIn(position.scene)[position.seat], h("div", { class: "stack" })];
  const chooser = (/** @type {"cards" | "aside"} */ zone) =>
    cardChooser([...animals].reverse(), colour, chosen[zone], draw, zone);
  function draw() {
    fill(cards, chooser("cards"), aside.length > 0 && [h("h3", {}, "Set aside"), chooser("aside")]);
  }
  draw();
  const send = () => live.act("correct hand", chosen).then(() => box.close());
  const box = dialog("Your first hand", form("Correct it", send, cards));
}

/** @param {FollowedTable} live */
export function followedTable(live) {
  const observer = new Observer(play, true, live.signal);
  /** @type {{number: number, position: Position, moment: string} | null} The move that is being corrected. */
  let earlier = null;

  /**
   * @param {string} move
   * @param {string} [draws]
   */
  function play(move, draws) {
    return live.act(earlier ? "correct" : "play", { move, draws, number: earlier?.number });
  }

  /** @param {typeof earlier} move */
  function goTo(move) {
    earlier = move;
    draw();
    scrollTo(0, 0);
  }

  function listMoves() {
    const { moment, state } = live;
    const choose = (/** @type {string} */ words, /** @type {() => unknown} */ correct) =>
      button(words, () => {
        box.close();
        return correct();
      });
    const moves = state.moves.map((words, index) =>
      choose(`${index + 1}. ${capital(words)}`, async () => {
        const number = index + 1;
        goTo({ number, moment, position: await call("earlier", { ...live.here, number }) });
      }),
    );
    const hand = choose(`Your first hand: ${state.first_hand.join(", ")}`, () => correctFirstHand(live));
    const box = dialog("What was wrong?", h("div", { class: "stack" }, moves.reverse(), hand));
  }

  function draw() {
    const { position, moves, may_redo } = live.state;
    const isOver = position.scene.to_move === null;
    if (earlier?.moment !== live.moment) earlier = null;
    if (earlier) {
      observer.show(earlier.position, [], 0, `Move ${earlier.number} again: `);
      return fill(
        observer.tools,
        button("Leave it as it was", () => goTo(null)),
      );
    }
    observer.show(position, live.steps, live.shown);
    fill(
      observer.tools,
      button("Undo", () => live.act("undo"), { disabled: !moves.length }),
      may_redo && button("Redo", () => live.act("redo")),
      button("Correct…", listMoves),
      h(
        "a",
        { class: isOver ? "button primary" : "button", href: `#/review/${live.id}`, "data-key": "review" },
        "Review",
      ),
      !isOver &&
        h("a", { class: "button", href: analysisAddress(position), "data-key": "analyse" }, "Analyse"),
      button("Download", () => download(live.id)),
      speedButton(draw),
    );
  }

  setTitle("Following a game");
  live.start(draw);
  return observer.element;
}
