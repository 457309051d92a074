// The review of a game on the board: its chart, luck and mistakes, and a second try at each.

import { work } from "../api.js";
import { button, fill, h, link, percent, sentence, signed } from "../dom.js";
import { setTitle } from "../header.js";
import { progressBar } from "../notices.js";
import { Board } from "../parts/board.js";
import { paintOf, seatName } from "../parts/cards.js";
import { chart } from "../parts/chart.js";
import { analysisAddress } from "../parts/codes.js";
import { figures } from "../parts/fields.js";
import { sessionReview } from "./arena-review.js";

/** @param {GameReport} report */
function accountsOf({ scene, accounts, mistakes }) {
  const rows = accounts.map(({ seat, lost, luck }) => [
    seatName(paintOf(scene).names, seat, scene.seats[seat].role),
    mistakes.filter((mistake) => mistake.seat === seat).length,
    `${Math.round(100 * lost)}%`,
    `${signed(100 * luck)}%`,
  ]);
  const words =
    "The chart has each seat's chance in its own colour, from the first move to the last, and a ring for each mistake. Lost adds up the chances that its moves gave away, and luck is how much better its cards were than those that it might have got.";
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, "Skill and luck"),
    figures(["Seat", "Mistakes", "Lost", "Luck"], rows),
    h("p", { class: "faint" }, words),
  );
}

/**
 * @param {GameReport} report
 * @param {Home} home
 * @param {string} id
 * @param {AbortSignal} signal
 */
function gameReview(report, home, id, signal) {
  const { names } = paintOf(report.scene);
  const isOwn = (/** @type {Judged} */ mistake) => Number(mistake.seat === report.own_seat);
  const mistakes = [...report.mistakes].sort((one, other) => isOwn(other) - isOwn(one));
  const mistakeAt = (/** @type {number} */ index) => mistakes.find(({ number }) => number === index + 1);
  const picture = h("div", { class: "chart" });
  const board = new Board(
    report.first,
    names,
    {
      now,
      tools,
      chart: picture,
      details: accountsOf(report),
      report,
      drawn: () => fill(picture, chart(report, names, Math.min(board.at, report.moves.length), goTo)),
      markOf: (index) => (isPlayed(index) && mistakeAt(index) ? "?" : ""),
    },
    signal,
  );
  /** @type {Set<Judged>} Those whose answer has been asked for. */
  const answered = new Set();
  let visited = -1;

  /** @param {number} index Whether the list still has the game's own move there. */
  function isPlayed(index) {
    return board.moves[index] === report.moves[index];
  }

  /** @param {number} index */
  function goTo(index) {
    return board.goTo(index, report.moves);
  }

  function nextMistake() {
    visited = (visited + 1) % mistakes.length;
    return goTo(mistakes[visited].number - 1);
  }

  function now() {
    const { at, moves } = board;
    const fork = moves.findIndex((_, index) => !isPlayed(index));
    if (fork >= 0 && at > fork) return { actions: button("Back to the game", () => goTo(fork)) };
    const mistake = mistakeAt(at);
    if (at === moves.length) return { actions: board.frame.sideButton("Skill and luck") };
    if (!mistake) return {};
    const words = `${sentence(`${names[mistake.seat]} played the ${mistake.words}`)} That lost ${percent(mistake.lost)} of a win.`;
    const caption = /** @type {Caption} */ ([
      `Move ${mistake.number} was a mistake`,
      [words, !answered.has(mistake) && " Try a better one."],
    ]);
    if (answered.has(mistake)) return { caption };
    return {
      caption,
      hidesAdvice: true,
      actions: button("Show the answer", () => answered.add(mistake) && board.draw()),
    };
  }

  /** @returns {[Child[], Child[]]} */
  function tools() {
    return [
      [button(mistakes.length ? "Next mistake" : "No mistakes", nextMistake, { disabled: !mistakes.length })],
      [
        link("To the table", `#/table/${id}`),
        !home.only_table && link("Analyse", analysisAddress(board.code, names)),
      ],
    ];
  }

  goTo(report.moves.length);
  return board.element;
}

/** @type {Page} */
export function review(home, [id], signal) {
  const screen = h("div");
  const say = (/** @type {Child} */ child) => fill(screen, h("section", { class: "panel narrow" }, child));
  setTitle("Review");
  say(progressBar({ task: "Reviewing", share: 0 }));
  work("review", { table: id }, (progress) => say(progressBar(progress)), signal).then(
    (report) =>
      fill(
        screen,
        report.kind === "bar" ? gameReview(report, home, id, signal) : sessionReview(report, home, id),
      ),
    (error) =>
      say([h("p", { role: "alert" }, sentence(error.message)), link("To the table", `#/table/${id}`)]),
  );
  return screen;
}
