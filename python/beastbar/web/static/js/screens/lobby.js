// The first page: what there is to do, and the games so far.

import { call } from "../api.js";
import { button, byId, fill, h } from "../dom.js";
import { setTitle } from "../notices.js";

const DOORS = [
  ["play", "lion", "Play Beasty Bar", "Against friends or the engine, under any rules."],
  ["follow", "giraffe", "Follow a real game", "Tap in the moves at your table, and get advice."],
  ["set-up", "snake", "Analyse a position", "Lay out the cards, or paste a code."],
  ["arena", "crocodile", "Play Beast Arena", "Bet on who would win the fight."],
];
const KINDS = { bar: "Beasty Bar", follow: "Followed game", arena: "Beast Arena" };

/** @param {Listed} table */
function listed(table) {
  const when = new Date(1000 * table.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const remove = async () => {
    if (!confirm("Take this game off the list? Its file stays in the folder.")) return;
    await call("DELETE", `/tables/${table.id}`);
    item.remove();
  };
  const item = h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, `${KINDS[table.kind]}: ${table.seats.join(", ")}`),
      h(
        "div",
        { class: "faint" },
        [table.is_over ? "Finished" : "Under way", when, table.file].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "a",
        { class: table.is_over ? "button" : "button primary", href: `#/table/${table.id}` },
        table.is_over ? "Open" : "Go on",
      ),
      table.kind !== "arena" && h("a", { class: "button", href: `#/review/${table.id}` }, "Review"),
      button("Remove", remove),
    ),
  );
  return item;
}

function uploadField() {
  const upload = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const { id } = await call("POST", "/uploads", file).finally(() => {
      input.value = "";
    });
    location.hash = `#/review/${id}`;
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
export function lobby(home) {
  setTitle("");
  fill(byId("title"), h("span", { class: "unseen" }, "The first page"));
  const doors = DOORS.map(([page, animal, title, words]) =>
    h(
      "a",
      { class: "door panel", href: `#/${page}` },
      h("img", { src: `/static/animals/${animal}.svg`, alt: "" }),
      h("span", {}, h("b", {}, title), h("span", { class: "faint" }, words)),
    ),
  );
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
    h("nav", { class: "doors", "aria-label": "What to do" }, doors),
    h(
      "section",
      { class: "panel" },
      h("div", { class: "row spread" }, h("h2", {}, "Your games"), uploadField()),
      home.tables.length
        ? h("ul", { class: "games" }, home.tables.map(listed))
        : h("p", { class: "faint" }, "Each game is saved after every move, and will be listed here."),
    ),
  ];
}
