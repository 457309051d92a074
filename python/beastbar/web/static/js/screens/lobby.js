// The first page: what there is to do, and the games so far.

import { call, openTable } from "../api.js";
import { button, capital, fill, h, sentence } from "../dom.js";
import { setTitle } from "../header.js";
import { dialog, showTrouble } from "../notices.js";

const DOORS = [
  ["play", "lion", "Play Beasty Bar", "Against friends, or six levels of opponent."],
  ["how-to-win", "monkey", "How to win", "Seven rules of thumb for each size of table."],
  ["practise", "skunk", "Practise endings", "Find the one move that forces a win."],
  ["follow", "giraffe", "Follow a real game", "Tap in the moves at your table, and get advice."],
  ["set-up", "snake", "Analyse a position", "Lay out the cards, or paste a code."],
  ["arena", "crocodile", "Play Beast Arena", "Bet on who would win the fight."],
];
const KINDS = { bar: "Beasty Bar", follow: "Followed game", arena: "Beast Arena" };

/**
 * @param {Row} row
 * @param {() => unknown} changed
 */
function listed({ id, kind, file, time, standing, fault }, changed) {
  const when = new Date(1000 * time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (!confirm("Take this game off the list? Its file stays in the folder.")) return;
    await call("remove", { table: id });
    changed();
  };
  const about = standing
    ? [
        h("b", {}, `${KINDS[kind]}: ${standing.players.join(", ")}`),
        h("div", {}, `${capital(standing.score)} ${standing.is_over ? "after" : "at"} ${standing.progress}`),
        h("div", { class: "faint" }, [capital(standing.rules), when, file].join(" · ")),
      ]
    : [
        h("b", {}, file),
        h("div", { class: "refusal" }, "This file cannot be opened."),
        faultOf(fault),
        h("div", { class: "faint" }, when),
      ];
  const open = standing && [
    h(
      "a",
      { class: standing.is_over ? "button" : "button primary", href: `#/table/${id}` },
      standing.is_over ? "Open" : "Go on",
    ),
    (kind !== "arena" || standing.is_over) && h("a", { class: "button", href: `#/review/${id}` }, "Review"),
  ];
  return h("li", {}, h("div", {}, about), h("div", { class: "row" }, open, button("Remove", remove)));
}

/**
 * One page of the list, the latest first.
 * @param {AbortSignal} signal
 */
async function gameList(signal) {
  const list = h("div", { class: "stack" });

  /**
   * @param {number} number
   * @returns {Promise<void>}
   */
  async function turnTo(number) {
    const { rows, pages, trouble } = await call("games", { number }, signal);
    if (number > 0 && number >= pages) return turnTo(number - 1);
    showTrouble(trouble);
    const items = rows.map((row) => listed(row, () => turnTo(number)));
    fill(
      list,
      rows.length
        ? h("ul", { class: "games" }, items)
        : h("p", { class: "faint" }, "Each game is saved after every move, and will be listed here."),
      pages > 1 &&
        h(
          "nav",
          { class: "row spread", "aria-label": "The pages of the list" },
          button("Later", () => turnTo(number - 1), { disabled: number === 0 }),
          h("span", { class: "faint" }, `Page ${number + 1} of ${pages}`),
          button("Earlier", () => turnTo(number + 1), { disabled: number + 1 === pages }),
        ),
    );
  }

  await turnTo(0);
  return list;
}

/**
 * The cause is in the file's own terms, so it is folded away.
 * @param {string} cause
 */
function faultOf(cause) {
  return h("details", {}, h("summary", {}, "Show the cause"), h("p", {}, sentence(cause)));
}

/** @param {Error} error */
function showFault(error) {
  dialog(
    "This file cannot be opened",
    h("p", {}, "It is no game that beastbar saved, or it has been changed since."),
    faultOf(error.message),
  );
}

function uploadField() {
  const upload = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const row = await call("upload", file).catch(showFault);
    input.value = "";
    if (!row) return;
    const { id, kind, standing } = row;
    // A saved game that is not over has hidden hands, and so no review yet.
    location.hash = `#/${standing?.is_over || kind === "follow" ? "review" : "table"}/${id}`;
  };
  const input = h("input", {
    type: "file",
    class: "unseen",
    accept: ".json,application/json",
    change: upload,
  });
  return h("label", { class: "button" }, "Review a file…", input);
}

/** @type {Page} */
export async function lobby(home, _parts, signal) {
  setTitle("");
  const doors = DOORS.map(([page, animal, title, words]) =>
    h(
      "a",
      { class: "door panel", href: `#/${page}` },
      h("img", { src: `/static/animals/${animal}.svg`, alt: "" }),
      h("span", {}, h("b", {}, title), h("span", { class: "faint" }, words)),
    ),
  );
  const learn = () =>
    openTable({ kind: "bar", seats: ["person", home.bar_levels[0].seat], colours: ["red", "blue"] }, true);
  const words = h(
    "span",
    {},
    h("b", {}, "Learn to play"),
    h("span", { class: "faint" }, "A guided first game of Beasty Bar."),
  );
  const guide = button([h("img", { src: "/static/animals/parrot.svg", alt: "" }), words], learn, {
    class: "door panel",
  });
  const crowd = home.animals.map(({ face }) =>
    h("img", { src: `/static/animals/${face.animal}.svg`, alt: "" }),
  );
  return [
    h(
      "div",
      { class: "stage welcome", "aria-hidden": true },
      h("div", { class: "awning" }, h("span", { class: "sign" }, "The Bar")),
      h(
        "div",
        { class: "crowd" },
        h("img", { class: "way-in", src: "/static/art/door.svg", alt: "" }),
        crowd,
      ),
      h("div", { class: "pavement" }),
    ),
    h("nav", { class: "doors", "aria-label": "What to do" }, guide, doors),
    h(
      "section",
      { class: "panel" },
      h("div", { class: "row spread" }, h("h2", {}, "Your games"), uploadField()),
      await gameList(signal),
    ),
  ];
}
