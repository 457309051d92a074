// The review of a game: its chart, luck and mistakes, and a second try at each.

import { work } from "../api.js";
import { button, capital, fill, h, percent } from "../dom.js";
import { progressBar, setTitle, speak } from "../notices.js";
import { namesIn, seatName } from "../parts/cards.js";
import { chart, sampleLine } from "../parts/chart.js";
import { reasons } from "../parts/coach.js";
import { chances, lineOf, moveName } from "../parts/counsel.js";
import { Picker } from "../parts/picker.js";
import { Stage } from "../parts/stage.js";
import { analysisAddress } from "./analyse.js";

const AS_GOOD = 0.02; // of a win

/** @param {number} share */
function points(share) {
  return Math.round(100 * share);
}

/**
 * The position again, with the answer hidden until it is asked for.
 * @param {Mistake} mistake
 * @param {boolean} mayAnalyse
 * @param {() => void} back
 */
function secondTry(mistake, mayAnalyse, back) {
  const { position, counsel } = mistake;
  const [names, stage] = [namesIn(position.scene), new Stage(false)];
  const answer = h("aside", { class: "panel" });
  const picker = new Picker(stage, (move) => {
    const rated = counsel.moves.find((each) => each.move === move) ?? counsel.moves[0];
    const lost = counsel.moves[0].share - rated.share;
    const words =
      lost <= AS_GOOD ? "Yes, that is as good as any." : `That loses ${percent(lost)} of a win. Try again.`;
    fill(
      answer,
      h("h2", { class: lost <= AS_GOOD ? "sound" : "" }, words),
      h("div", { class: "chances" }, chances(rated, names)),
      lineOf(rated, names),
    );
    answer.scrollIntoView({ block: "nearest" });
    speak(words);
  });
  const reveal = () => {
    fill(answer, reasons(mistake, names));
    answer.scrollIntoView({ block: "nearest" });
    speak(`Better was ${moveName(counsel.moves[0])}.`);
  };
  stage.show(position.scene);
  picker.show({ moment: position.code, cards: position.playable, names, isOpen: true });
  const heading = h(
    "h2",
    {},
    `Move ${mistake.number}: find a better one for `,
    seatName(names, mistake.seat),
  );
  const tools = [
    button("Show the answer", reveal),
    mayAnalyse && h("a", { class: "button", href: analysisAddress(position) }, "Analyse"),
    button("Back to the review", back),
  ];
  const turn = h("section", { class: "panel" }, heading, picker.element);
  return h(
    "div",
    { class: "columns" },
    h("div", {}, stage.element, turn, h("div", { class: "row tools" }, tools)),
    answer,
  );
}

/**
 * @param {GameReport} report
 * @param {string[]} names
 */
function accountsTable({ accounts, mistakes }, names) {
  const rows = accounts.map(({ seat, lost, luck }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, seatName(names, seat), sampleLine(names, seat)),
      h("td", {}, mistakes.filter((mistake) => mistake.seat === seat).length),
      h("td", {}, `${points(lost)}%`),
      h("td", {}, `${points(luck) > 0 ? "+" : ""}${points(luck)}%`),
    ),
  );
  const head = h(
    "tr",
    {},
    ["Seat", "Mistakes", "Lost", "Luck"].map((words) => h("th", { scope: "col" }, words)),
  );
  return h("table", { class: "accounts" }, h("thead", {}, head), h("tbody", {}, rows));
}

/**
 * @param {GameReport} report
 * @param {string} id
 * @param {(mistake: Judged) => void} tryAgain
 */
function overview(report, id, tryAgain) {
  const names = namesIn(report.scene);
  const mistakes = report.mistakes.map((mistake) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("b", {}, `${mistake.number}. `, seatName(names, mistake.seat), ` plays ${mistake.words}`),
        h("div", { class: "faint" }, `It lost ${percent(mistake.lost)} of a win.`),
      ),
      button("Try again", () => tryAgain(mistake), {
        "data-key": mistake.number,
        "aria-label": `Try move ${mistake.number} again`,
      }),
    ),
  );
  return h(
    "div",
    { class: "columns" },
    h(
      "section",
      { class: "panel" },
      h("h2", {}, capital(report.scene.ending) || "The game so far"),
      chart(report, names),
      accountsTable(report, names),
      h(
        "p",
        { class: "faint" },
        "The chart has the share of the win that each seat could see. Lost is what its moves gave away, and luck is how much better its cards were than those that it might have got.",
      ),
      h("a", { class: "button", href: `#/table/${id}` }, "To the table"),
    ),
    h(
      "section",
      { class: "panel" },
      h("h2", {}, "Mistakes"),
      mistakes.length ? h("ol", { class: "games" }, mistakes) : h("p", {}, "No move was a clear mistake."),
    ),
  );
}

/** @type {Page} */
export function review(home, [id, number], signal) {
  const screen = h("div");
  const say = (/** @type {Child} */ child) => fill(screen, h("section", { class: "panel narrow" }, child));

  /** @param {GameReport} report */
  function show(report) {
    const go = (/** @type {string} */ part) => location.assign(`#/review/${id}${part}`);
    const mistake = report.mistakes.find((each) => String(each.number) === number);
    if (mistake?.position && mistake.counsel)
      fill(
        screen,
        secondTry(
          { ...mistake, position: mistake.position, counsel: mistake.counsel },
          !home.only_table,
          () => go(""),
        ),
      );
    else
      fill(
        screen,
        overview(report, id, (each) => go(`/${each.number}`)),
      );
  }

  setTitle("Review");
  say(progressBar({ task: "Reviewing", share: 0 }));
  work("review", { table: id }, (progress) => say(progressBar(progress)), signal).then(show, (error) =>
    say([
      h("p", { role: "alert" }, capital(error.message)),
      h("a", { class: "button", href: `#/table/${id}` }, "To the table"),
    ]),
  );
  return screen;
}
