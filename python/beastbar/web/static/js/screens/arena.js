// Playing Beast Arena.

import { download, work } from "../api.js";
import { button, capital, fill, h, link, offer, percent, sentence, signed } from "../dom.js";
import { setTitle, setTools } from "../header.js";
import { dialog, speak } from "../notices.js";
import { boutOf, ownCard } from "../parts/beasts.js";
import { Bets } from "../parts/bets.js";
import { logOf, rematchButton, showLinks, waitingFor } from "../parts/company.js";
import { felt, ranking } from "../parts/felt.js";
import { figures } from "../parts/fields.js";
import { Frame } from "../parts/frame.js";
import { speedButton } from "../settings.js";

/** @typedef {import("../live.js").Live<ArenaState>} ArenaTable */

/** @param {ArenaState} state */
function showRules({ rules, chart, most_hands }) {
  const paragraphs = [
    "Each player pays the ante and gets one hidden animal, which they may swap once. Then you bet in turn.",
    "Stack gives up the hand. Stick pays the stake to stay in. Raise pays more, and that becomes the stake. Fight pays twice the stake, and all who are in show their animals.",
    "The caller's animal meets the next, and the winner meets the one after. The chart says what the animal on the left needs on a die of 30 sides. The last one standing takes the pot.",
    `The session ends when one player has all the chips, or after hand ${most_hands}, when the richest wins. It has ${chart}, ${rules}.`,
  ];
  dialog(
    "How to play",
    paragraphs.map((words) => h("p", {}, words)),
  );
}

/** @param {ArenaHint} hint */
function hintView({ odds, moves }) {
  const rows = moves.map(({ words, chips, frequency }) => [
    capital(words),
    signed(chips, 1),
    percent(frequency),
  ]);
  return [
    h("h2", {}, "The moves, best first"),
    h("p", {}, odds),
    figures(["Move", "Chips", "Strong plays it"], rows),
    h("p", { class: "faint" }, "Chips count from the start of the hand, if the others play as Strong does."),
  ];
}

/**
 * A hand's result stays until its viewer has gone on, through a reload too.
 * @param {ArenaTable} live
 */
function stopAtResults(live) {
  const key = `seen ${live.id}`;
  const resultAt = (/** @type {number} */ shown) => {
    const [step, next] = [live.steps[shown - 1], live.steps[shown]];
    const isEnd = next ? next.kind === "deal" : live.state.is_over;
    return isEnd && ["win", "out"].includes(step?.kind) ? JSON.stringify(step.board) : null;
  };
  live.stopsAt = (shown) => ![null, sessionStorage.getItem(key)].includes(resultAt(shown));
  const last = live.steps.findLastIndex((_, index) => resultAt(index + 1)) + 1;
  const hasMovedOn = live.steps
    .slice(last)
    .some(({ kind, seat }) => kind === "move" && live.state.speaks_for.includes(seat));
  if (live.shown > 0 && live.stopsAt(last) && !hasMovedOn) live.shown = last;
  return () => {
    sessionStorage.setItem(key, resultAt(live.shown) ?? "");
    live.resume();
  };
}

/**
 * @param {ArenaTable} live
 * @param {Home} home
 */
export function arenaTable(live, home) {
  const [table, cards] = [
    h("section", { class: "felt", "aria-label": "The table" }),
    h("div", { class: "beasts" }),
  ];
  const [advice, log] = [h("section", { class: "stack" }), h("section", { class: "stack" })];
  const amounts = h("div", { class: "amounts actions", role: "group", "aria-label": "Amounts" });
  const [frame, bets, goOn] = [new Frame(advice, log), new Bets(live), stopAtResults(live)];
  /** @type {{moment: string, words: string} | undefined} */
  let hinted;
  let asking = new AbortController();
  let drawnCards = "";

  async function hint() {
    asking.abort();
    asking = new AbortController();
    const [{ moment, here }, signal] = [live, AbortSignal.any([live.signal, asking.signal])];
    const say = (/** @type {string} */ words) => {
      if (signal.aborted) return;
      hinted = { moment, words };
      draw();
    };
    say("Thinking…");
    const found = await work("arena_hint", here, ({ task }) => say(`${task}…`), signal).finally(() =>
      say(""),
    );
    if (moment !== live.moment) return;
    fill(advice, hintView(found));
    speak(`Hint: ${found.words} ${found.odds}`);
    say(`Hint: ${found.words}`);
  }

  /**
   * @param {ArenaStep[]} told
   * @returns {Prompt & {above?: Child}}
   */
  function prompt(told) {
    const { is_over, ending, scene, may_finish, ranking: seats, own_seat } = live.state;
    const news = sentence(told.at(-1)?.text ?? "");
    const finish = may_finish && button("Skip to the end", () => live.act("finish"));
    if (live.isStopped) {
      const results = told
        .slice(told.findLastIndex(({ kind }) => kind === "win"))
        .map(({ text }) => sentence(text));
      const label = live.shown < live.steps.length ? "Next hand" : "See the ranking";
      return {
        caption: ["The hand is over", results.join(" ")],
        above: [button(label, goOn, { class: "primary" }), finish],
      };
    }
    if (live.isBehind) return { caption: ["The hand goes on…", news], above: finish };
    if (is_over)
      return {
        caption: [
          h("span", { class: "result" }, seats[0] === own_seat ? "Well played!" : "The session is over"),
          ending,
        ],
        actions: [link("Review", `#/review/${live.id}`), rematchButton(live, "Play again")],
      };
    const waiting = waitingFor(live, news);
    if (waiting) return { caption: waiting.caption, above: [waiting.actions, finish] };
    const isVerdict = scene.options.some(({ move }) => move === "roll");
    const question = isVerdict
      ? "Who wins?"
      : scene.options[0]?.move === "keep"
        ? "Keep or swap?"
        : "Your bet";
    const words = isVerdict
      ? sentence(scene.question)
      : `${news} ${own_seat === null ? sentence(scene.question) : ""}`;
    return { caption: [question, hinted?.words || words], above: bets.amounts, actions: bets.moves };
  }

  /**
   * @param {ArenaBoard} board
   * @param {boolean} isRanked
   */
  function showCards(board, isRanked) {
    // The table has dealt the next hand by the time that the last is told.
    const own = board.hand === live.state.board.hand ? live.state.scene.card : null;
    const now = JSON.stringify([isRanked, own, board.fighters, board.bouts, board.winner]);
    if (now === drawnCards) return;
    drawnCards = now;
    if (own && !board.fighters.length && !isRanked) speak(`You hold the ${own.animal}.`);
    fill(cards, !isRanked && (board.fighters.length ? boutOf(board, home) : own && ownCard(own, home)));
  }

  function draw() {
    const { state, isBehind } = live;
    const told = live.steps.slice(0, live.shown);
    const [board, isRanked] = [
      isBehind ? (told.at(-1) ?? live.steps[0]).board : state.board,
      state.is_over && !isBehind,
    ];
    if (hinted?.moment !== live.moment) {
      if (hinted) asking.abort();
      hinted = undefined;
      fill(advice);
    }
    fill(table, isRanked ? ranking(state) : felt(board, state, isBehind ? null : state.waits_for, home));
    table.classList.toggle("ranked", isRanked);
    showCards(board, isRanked);
    const { caption, above, actions } = prompt(told);
    frame.say(caption, !isBehind);
    frame.offerAside(
      isBehind
        ? !live.isStopped && button("Skip", () => live.skip())
        : advice.hasChildNodes() && frame.sideButton("Why?"),
    );
    offer(amounts, above);
    offer(frame.actions, actions);
    fill(log, logOf(told));
    setTools(
      [state.allows_hints && button("Hint", hint, { disabled: isBehind || state.mover === null })],
      [
        button("Rules", () => showRules(state)),
        frame.sideButton("Details"),
        speedButton(draw),
        state.shows_links && button("The links", () => showLinks(live)),
        state.is_over && button("Download", () => download(live.id)),
      ],
    );
  }

  setTitle("Beast Arena");
  live.lingersOn = ({ kind }) => !["roll", "ante"].includes(kind);
  live.start(draw);
  return h("div", { class: "table arena" }, table, cards, frame.caption, amounts, frame.actions, frame.side);
}
