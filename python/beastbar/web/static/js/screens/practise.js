// Endings to practise. Each that is won at the first try leads to a harder one.

import { call } from "../api.js";
import { button, capital, fill, h, offer, sentence } from "../dom.js";
import { setTitle, setTools } from "../header.js";
import { sleep } from "../live.js";
import { speak } from "../notices.js";
import { paintOf, smallCards, token } from "../parts/cards.js";
import { Frame } from "../parts/frame.js";
import { Picker } from "../parts/picker.js";
import { earlier } from "../parts/scenes.js";
import { Stage } from "../parts/stage.js";
import { pace, speedButton } from "../settings.js";

/** @type {Page} */
export async function practise(_home, _parts, signal) {
  const [stage, picker] = [new Stage(), new Picker(play, draw, signal)];
  const [cards, known] = [h("section", { class: "stack" }), h("div", { class: "known" })];
  const frame = new Frame(cards, stage.drain);
  /** @type {Attempt} */
  let attempt = newAttempt();
  let state = await call("practise", attempt, signal);
  let [shown, hasFailed, showsAnswer] = [state.steps.length, false, false];

  function newAttempt() {
    return {
      level: Number(localStorage.getItem("level")) || 1,
      seed: Math.floor(Math.random() * 2 ** 32),
      moves: [],
    };
  }

  /** @param {Attempt} next */
  async function goTo(next) {
    const found = await call("practise", next, signal);
    hasFailed = (hasFailed && next.seed === attempt.seed) || found.missed.length > 0;
    [attempt, state, showsAnswer] = [next, found, false];
    if (!next.moves.length) shown = state.steps.length;
    if (state.ending && !hasFailed)
      localStorage.setItem("level", String(Math.min(next.level + 1, state.levels)));
    while (shown < found.steps.length && state === found && !signal.aborted) {
      speak(found.steps[shown++].text);
      draw();
      if (shown < found.steps.length) await sleep(pace());
    }
    draw();
  }

  /** @param {string} move */
  function play(move) {
    return goTo({ ...attempt, moves: [...attempt.moves, move] });
  }

  /** @returns {Prompt} */
  function prompt() {
    const news = sentence(state.steps[shown - 1].text);
    const next = button("Next ending", () => goTo(newAttempt()), { class: "primary" });
    if (shown < state.steps.length) return { caption: ["The animals are moving…", news] };
    if (state.missed.length) {
      const reveal = () => {
        showsAnswer = true;
        draw();
      };
      const words = showsAnswer
        ? `The ${state.missed.join(" or the ")} would have won.`
        : `${news} Now there is no sure win.`;
      const again = button("Try again", () => goTo({ ...attempt, moves: [] }));
      return {
        caption: ["That lets the win go", words],
        actions: [again, showsAnswer ? next : button("Show the answer", reveal)],
      };
    }
    if (state.ending)
      return { caption: [h("span", { class: "result" }, "Solved!"), capital(state.ending)], actions: next };
    const task = attempt.moves.length
      ? news
      : "Only one move wins against the best defence. In a tie, the weaker guests win.";
    return {
      caption: picker.caption ?? [attempt.moves.length ? "Good. Go on" : "Find the winning move", task],
      actions: picker.actions("Play"),
    };
  }

  function draw() {
    if (signal.aborted) return;
    const { scene, steps, seat, unplayed, last_draws, missed, ending } = state;
    const [paint, isBehind] = [paintOf(scene), shown < steps.length];
    const isOpen = !isBehind && !missed.length && !ending;
    picker.show({ moment: attempt, cards: scene.hand, paint, isOpen });
    const { preview } = picker;
    const titles = scene.seats.map(({ name }, each) => (each === seat ? "you" : name));
    const step = attempt.moves.length && !preview ? steps[shown - 1] : undefined;
    stage.show(earlier(scene, steps, shown), titles, { step, preview });
    const tokens = (/** @type {string} */ words, /** @type {Face[]} */ faces) =>
      faces.length > 0 && [h("span", {}, words), faces.map((face) => token(face, paint))];
    if (!isBehind) fill(known, tokens("Blue holds", unplayed), tokens("You draw", last_draws));
    fill(
      cards,
      h("h2", {}, "Blue holds"),
      smallCards(unplayed, paint, "Nothing."),
      h("h2", {}, "In the bar"),
      smallCards(scene.bar, paint, "Nobody yet."),
    );
    const { caption, actions } = prompt();
    frame.say(caption, !isBehind);
    offer(frame.actions, actions);
    setTitle(`Level ${attempt.level} of ${state.levels}`);
    const restart = () => {
      localStorage.removeItem("level");
      return goTo(newAttempt());
    };
    setTools(
      [frame.sideButton("Cards")],
      [
        button("Another ending", () => goTo(newAttempt())),
        button("Back to level 1", restart),
        speedButton(draw),
      ],
    );
  }

  draw();
  return h(
    "div",
    { class: "table practice" },
    stage.element,
    known,
    frame.caption,
    frame.actions,
    picker.hand,
    frame.side,
  );
}
