// Playing Beasty Bar.

import { download } from "../api.js";
import { button, capital, fill, h } from "../dom.js";
import { copyable, dialog, setTitle, speak } from "../notices.js";
import { card, seatName } from "../parts/cards.js";
import { Coach } from "../parts/coach.js";
import { linksPanel, logOf, rematchButton, waitingFor } from "../parts/company.js";
import { cardChooser } from "../parts/fields.js";
import { Picker } from "../parts/picker.js";
import { Stage } from "../parts/stage.js";
import { hasTutor, speedButton, tutorSwitch } from "../settings.js";
import { analysisAddress } from "./analyse.js";

/** @typedef {import("../live.js").Live<BarState>} BarTable */

/** @param {BarState} state */
function showRules({ scene, animals, names, seat }) {
  const { queue_size, admit, rules } = scene;
  const rows = animals.map(({ face, points, action }) =>
    h(
      "li",
      {},
      card({ ...face, owner: seat ?? 0 }, names),
      h(
        "span",
        {},
        h("b", {}, `${capital(face.animal)}, scores ${points}`),
        `${action}${face.recurs ? ", on every turn" : ""}.`,
      ),
    ),
  );
  dialog(
    "How to play",
    h(
      "p",
      {},
      `Play a card to the back of the queue. It acts, and then so do the animals with the round arrow. When ${queue_size} are queued, the door admits ${admit} from the front, and the last goes down the drain. The best score in the bar wins.`,
    ),
    h("p", { class: "faint" }, `This game has ${rules}.`),
    h("ul", { class: "animal-list" }, rows),
  );
}

/**
 * A move that somebody wants to take back, for those who must agree and for the one who waits.
 * @param {BarTable} live
 */
function undoRequest(live) {
  const { undo_wish, called: names, speaks_for } = live.state;
  if (!undo_wish) return null;
  const { seat, number, open, refused_by } = undo_wish;
  const person = open.find((each) => speaks_for.includes(each));
  const say = (/** @type {string} */ words) => h("p", { role: "status" }, capital(words));
  if (refused_by !== null) return say(`${names[refused_by]} says that move ${number} stands.`);
  if (person === undefined)
    return say(`waiting for ${open.map((each) => names[each]).join(" and ")} to allow the undo.`);
  return h(
    "div",
    { class: "row", role: "group", "aria-label": "A wish to undo" },
    say(`${names[person]}, may ${names[seat]} take back move ${number}?`),
    button("No", () => live.act("refuse", { number, person })),
    button("Yes", () => live.act("agree", { number, person })),
  );
}

/** @param {BarTable} live */
function result(live) {
  const { scene, wins, names } = live.state;
  const tally = wins.map((count, seat) =>
    h("span", {}, seatName(names, seat), ` ${Number(count.toFixed(2))}`),
  );
  return [
    h("h2", { class: "result" }, capital(scene.ending)),
    h("p", { class: "row" }, h("span", { class: "faint" }, "Wins so far"), tally),
    h(
      "div",
      { class: "row" },
      rematchButton(live, "Rematch"),
      h("a", { class: "button", href: `#/review/${live.id}`, "data-key": "review" }, "Review"),
      button("Download", () => download(live.id)),
    ),
  ];
}

/**
 * @param {BarTable} live
 * @param {Home} home
 */
export function barTable(live, home) {
  const stage = new Stage();
  const picker = new Picker(stage, async (move) => {
    const { moves, has_tutor } = live.state;
    if ((await live.act("play", { move })) && has_tutor && hasTutor()) await coach.judge(moves + 1);
  });
  const coach = new Coach(live, (move) => picker.choose(move));
  const [status, tools, log] = [
    h("div", { class: "status" }),
    h("div", { class: "row tools" }),
    h("aside", { class: "panel" }),
  ];
  const turn = h("section", { class: "panel turn", "aria-label": "Your cards" }, status, picker.element);
  /** @type {string[]} */
  const aside = [];
  let lastSaid = "";

  /** @param {number} seat */
  function settingAside(seat) {
    const { names, animals, set_aside } = live.state;
    const done = async () => (await live.act("set aside", { cards: aside })) && aside.splice(0);
    return [
      h("h2", {}, seatName(names, seat), `, set aside ${set_aside}`),
      cardChooser([...animals].reverse(), names[seat], aside, draw),
      button("Set these aside", done, { class: "primary", disabled: aside.length !== set_aside }),
    ];
  }

  function statusNow() {
    const { seat, names, choosing, is_over } = live.state;
    if (live.isBehind)
      return h(
        "div",
        { class: "row spread" },
        h("h2", { class: "faint" }, "The animals are moving…"),
        button("Skip", () => live.skip()),
      );
    if (is_over) return result(live);
    if (seat !== null && choosing.includes(seat)) return settingAside(seat);
    return waitingFor(live) ?? (seat !== null && h("h2", {}, seatName(names, seat), ", tap a card"));
  }

  function showCode() {
    const { code, scene } = live.state;
    if (!code) return;
    const analyse =
      !home.only_table && h("a", { class: "button", href: analysisAddress({ code, scene }) }, "Analyse it");
    dialog(
      "This position's code",
      h("p", {}, "It holds your hand and the moves so far, and no hidden card."),
      copyable("The code", code),
      analyse,
    );
  }

  function draw() {
    const { state } = live;
    const isOpen =
      !live.isBehind && state.seat !== null && state.seat === state.waits_for && !state.choosing.length;
    if (state.seat === null) aside.splice(0);
    const hadFocus = turn.contains(document.activeElement);
    stage.show(state.scene, live.steps, live.shown);
    fill(
      status,
      undoRequest(live),
      statusNow(),
      state.aside.length > 0 && h("p", { class: "faint" }, `You set aside: ${state.aside.join(", ")}.`),
    );
    picker.show({
      moment: live.moment,
      cards: state.is_over ? [] : state.scene.hand,
      names: state.names,
      isOpen,
    });
    if (hadFocus && !document.activeElement?.matches("button, a"))
      /** @type {HTMLElement | null} */ (turn.querySelector("[data-key]"))?.focus({ preventScroll: true });
    coach.update();
    fill(
      tools,
      state.people.length > 0 && [
        state.allows_hints && button("Hint", () => coach.hint(), { disabled: !isOpen }),
        state.allows_undo &&
          button("Undo", () => live.act("undo", { number: state.undoable ?? 0 }), {
            disabled: state.undoable === null,
          }),
        state.has_tutor && tutorSwitch(draw),
      ],
      speedButton(draw),
      state.allows_hints && button("Code", showCode, { disabled: !state.code }),
      button("Rules", () => showRules(state)),
    );
    fill(log, logOf(live.steps.slice(0, live.shown)));
    const said = live.isBehind ? "" : (status.querySelector("h2")?.textContent ?? "");
    if (said && said !== lastSaid) speak(said);
    lastSaid = said;
  }

  setTitle("Beasty Bar");
  live.start(draw);
  return h(
    "div",
    { class: "columns" },
    h("div", {}, stage.element, turn, tools),
    h("div", {}, live.state.shows_links && linksPanel(live), coach.element, log),
  );
}
