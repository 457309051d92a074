// Playing Beasty Bar.

import { download } from "../api.js";
import { button, capital, fill, h } from "../dom.js";
import { copyable, dialog, setTitle, speak } from "../notices.js";
import { card, seatName } from "../parts/cards.js";
import { Coach } from "../parts/coach.js";
import { linksPanel, rematchButton, storyOf, waitingFor } from "../parts/company.js";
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
    const { seat } = live.state;
    if ((await live.act("play", { move })) && hasTutor()) await coach.judge(seat);
  });
  const coach = new Coach(live, (move) => picker.choose(move));
  const [status, tools, story] = [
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
    const hadFocus = turn.contains(document.activeElement);
    stage.show(state.scene, live.steps, live.shown);
    fill(
      status,
      statusNow(),
      state.aside.length > 0 && h("p", { class: "faint" }, `You set aside: ${state.aside.join(", ")}.`),
    );
    picker.show({
      moment: state.moment,
      cards: state.is_over ? [] : state.scene.hand,
      names: state.names,
      isOpen,
    });
    if (hadFocus && !document.activeElement?.matches("button, a"))
      turn.querySelector("button")?.focus({ preventScroll: true });
    coach.update();
    fill(
      tools,
      state.people.length > 0 && [
        button("Hint", () => coach.hint(), { disabled: !isOpen }),
        button("Undo", () => live.act("undo"), { disabled: !state.may_undo }),
        tutorSwitch(draw),
      ],
      speedButton(draw),
      button("Code", showCode, { disabled: !state.code }),
      button("Rules", () => showRules(state)),
    );
    fill(story, storyOf(live.steps.slice(0, live.shown)));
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
    h("div", {}, live.state.has_links && linksPanel(live), coach.element, story),
  );
}
