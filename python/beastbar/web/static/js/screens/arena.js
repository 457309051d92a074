// Playing Beast Arena.

import { download, work } from "../api.js";
import { button, capital, fill, h } from "../dom.js";
import { progressBar, setTitle, speak } from "../notices.js";
import { linksPanel, logOf, rematchButton, waitingFor } from "../parts/company.js";
import { labelled, numberField } from "../parts/fields.js";
import { beast, ring } from "../parts/ring.js";
import { speedButton } from "../settings.js";

/** @typedef {import("../live.js").Live<ArenaState>} ArenaTable */

/** @param {ArenaTable} live */
function bets(live) {
  const { question, options, raises } = live.state.scene;
  const play = (/** @type {string} */ move) => live.act("play", { move });
  const amount = numberField(raises[0], raises[0], raises[raises.length - 1]);
  const raise = (/** @type {string} */ kind) =>
    amount.reportValidity() && play(`${kind}:${amount.valueAsNumber}`);
  return [
    h("h2", {}, capital(question)),
    h(
      "div",
      { class: "row" },
      options.map(({ move, label }) =>
        button(capital(label), () => play(move), { class: "primary", "data-key": move }),
      ),
    ),
    raises.length > 0 &&
      h(
        "div",
        { class: "row raising" },
        labelled("To so many chips", amount),
        button("Raise", () => raise("raise")),
        button("Bluff", () => raise("bluff")),
      ),
  ];
}

/** @param {ArenaTable} live */
export function arenaTable(live) {
  const [picture, turn] = [
    h("section", { class: "stage ring", "aria-label": "The table" }),
    h("section", { class: "panel betting" }),
  ];
  const [tools, log, odds] = [
    h("div", { class: "row tools" }),
    h("aside", { class: "panel" }),
    h("div", { role: "status" }),
  ];
  /** What the controls were drawn for. They are left alone otherwise, since an amount may be half typed. */
  let drawnFor = "";

  async function showOdds() {
    const { moment } = live;
    const words = await work("odds", live.here, (progress) => fill(odds, progressBar(progress)), live.signal);
    fill(odds, live.moment === moment && h("p", {}, words));
  }

  function controls() {
    const { is_over, ending, mover, may_finish, allows_hints } = live.state;
    const finish = may_finish && button("Skip to the end", () => live.act("finish"));
    if (live.isBehind) {
      const next = live.isStopped && button("Next hand", () => live.resume(), { class: "primary" });
      return [
        h("h2", { class: next ? "" : "faint" }, next ? "The hand is over" : "The hand goes on…"),
        h("div", { class: "row" }, next, finish || button("Skip", () => live.skip())),
      ];
    }
    if (is_over) {
      return [
        h("h2", { class: "result" }, ending),
        h(
          "div",
          { class: "row" },
          rematchButton(live, "Play again"),
          button("Download", () => download(live.id)),
        ),
      ];
    }
    if (mover === null) return [waitingFor(live), finish && h("div", {}, finish)];
    return [bets(live), allows_hints && h("div", {}, button("Hint", showOdds)), odds];
  }

  function draw() {
    const { state, isBehind } = live;
    const told = live.steps.slice(0, live.shown);
    const board = isBehind ? (told.at(-1) ?? live.steps[0]).board : state.board;
    fill(picture, ring(board, isBehind ? null : state.waits_for, told));
    // The table has dealt the next hand by the time that the last is told.
    const own = board.hand === state.board.hand && !board.fighters.length ? state.scene.card : null;
    const now = JSON.stringify([
      isBehind || (!state.may_finish && live.moment),
      live.isStopped,
      state.seat,
      own,
      state.failure,
      state.wishes,
      state.may_finish,
    ]);
    if (now !== drawnFor) {
      drawnFor = now;
      fill(odds);
      const foot = own && [
        `Favoured against ${own.favoured} of ${own.others}`,
        own.discard && h("span", {}, `Swapped for the ${own.discard}`),
      ];
      fill(turn, own && beast(own.animal, own.figures, foot), h("div", { class: "stack" }, controls()));
      if (!isBehind)
        speak(`${own ? `You hold the ${own.animal}. ` : ""}${turn.querySelector("h2")?.textContent ?? ""}`);
    }
    fill(tools, speedButton(draw), h("span", { class: "faint" }, capital(state.rules)));
    fill(log, logOf(told));
  }

  setTitle("Beast Arena");
  live.stopsBefore = (step, before) => step.kind === "deal" && ["win", "out"].includes(before.kind);
  live.start(draw);
  return h(
    "div",
    { class: "columns" },
    h("div", {}, picture, turn, tools),
    h("div", {}, live.state.shows_links && linksPanel(live), log),
  );
}
