// Playing Beasty Bar.

import { download } from "../api.js";
import { button, capital, counted, fill, h, link, offer, sentence } from "../dom.js";
import { setTitle, setTools } from "../header.js";
import { speak } from "../notices.js";
import { cardButton, paintOf, seatName } from "../parts/cards.js";
import { Coach } from "../parts/coach.js";
import { analysisAddress, showCode } from "../parts/codes.js";
import { logOf, rematchButton, showLinks, waitingFor } from "../parts/company.js";
import { tagOf } from "../parts/counsel.js";
import { toggle } from "../parts/fields.js";
import { Frame } from "../parts/frame.js";
import { lesson, showRules } from "../parts/help.js";
import { layOut, Picker } from "../parts/picker.js";
import { earlier } from "../parts/scenes.js";
import { Stage } from "../parts/stage.js";
import { showTips } from "../parts/tips.js";
import { hasTutor, speedButton, tutorSwitch } from "../settings.js";

/** @typedef {import("../live.js").Live<BarState>} BarTable */

/**
 * A move that somebody wants to take back, for those who must agree and for the one who waits.
 * @param {BarTable} live
 * @returns {Prompt | undefined}
 */
function undoRequest(live) {
  const { undo_wish, called: names, speaks_for } = live.state;
  if (!undo_wish?.open.length) return undefined;
  const { seat, number, open } = undo_wish;
  const person = open.find((each) => speaks_for.includes(each));
  if (person === undefined) {
    const others = open.map((each) => names[each]).join(" and ");
    return { caption: ["You asked for an undo", `Waiting for ${others} to allow it.`] };
  }
  return {
    caption: ["Allow an undo?", sentence(`${names[person]}, may ${names[seat]} take back move ${number}?`)],
    actions: [
      button("No", () => live.act("refuse", { number, person }), { "data-key": `no ${person}` }),
      button("Yes", () => live.act("agree", { number, person }), { "data-key": `yes ${person}` }),
    ],
  };
}

/**
 * @param {BarTable} live
 * @returns {Prompt}
 */
function result(live) {
  const { scene, ending, own_seat, called, titles } = live.state;
  const [winner, ...others] = scene.winners;
  const isUnique = titles.indexOf(titles[winner]) === titles.lastIndexOf(titles[winner]);
  const heading = others.length
    ? "A shared win"
    : winner === own_seat
      ? "You win!"
      : `${isUnique ? titles[winner] : called[winner]} wins`;
  return {
    caption: [h("span", { class: "result" }, capital(heading)), capital(ending)],
    actions: [link("Review", `#/review/${live.id}`), rematchButton(live, "Rematch")],
  };
}

/** @param {BarState} state */
function tally({ wins, titles, names }) {
  const rows = wins.map((count, seat) =>
    h("li", {}, seatName(names, seat, titles[seat]), " ", h("b", {}, Number(count.toFixed(2)))),
  );
  return h("div", { class: "tally" }, h("span", { class: "faint" }, "Wins so far"), h("ul", {}, rows));
}

/**
 * @param {BarTable} live
 * @param {Home} home
 * @param {boolean} isGuided
 */
export function barTable(live, home, isGuided) {
  const [stage, picker] = [new Stage(), new Picker(play, draw, live.signal)];
  const [advice, log] = [h("div", { class: "stack" }), h("section", { class: "stack" })];
  const frame = new Frame(advice, stage.drain, log);
  const coach = new Coach(live, picker, frame);
  /** @type {string[]} */
  const aside = [];

  function isFirstGame() {
    const { wins, is_over } = live.state;
    return isGuided && Math.round(wins.reduce((sum, each) => sum + each)) === Number(is_over);
  }

  /** @param {string} move */
  async function play(move) {
    const { moves, has_tutor } = live.state;
    const isDone = await live.act("play", { move });
    if (isDone && has_tutor && hasTutor()) coach.judge(moves + 1);
    return isDone;
  }

  /**
   * @param {number} seat
   * @returns {Prompt}
   */
  function settingAside(seat) {
    const { scene, animals, set_aside } = live.state;
    const cards = [...animals].reverse().map(({ face, action }) => {
      const tap = () => {
        toggle(aside, face.animal);
        speak(`${capital(face.animal)}: ${action}.`);
        draw();
      };
      const isAside = aside.includes(face.animal);
      return cardButton(
        { ...face, owner: seat },
        paintOf(scene),
        tap,
        { "aria-pressed": isAside },
        isAside && h("span", {}, "aside"),
      );
    });
    const last = animals.find(({ face }) => face.animal === aside.at(-1));
    const why =
      "You will not play these, and nobody learns which they are. The stars are what a guest scores.";
    const done = async () => (await live.act("set aside", { cards: aside })) && aside.splice(0);
    layOut(picker.hand, cards);
    return {
      caption: [
        `Tap ${counted(set_aside, "card")} to set aside`,
        last ? `${capital(last.face.animal)}: ${last.action}.` : why,
      ],
      actions: button(`Set aside ${aside.length} of ${set_aside}`, done, {
        class: "primary",
        "data-key": "aside",
        disabled: aside.length !== set_aside,
      }),
    };
  }

  /** @returns {Prompt} */
  function prompt() {
    const { state, steps, shown } = live;
    const { seat, undo_wish, called } = state;
    const told = steps.slice(0, shown);
    const refusal =
      typeof undo_wish?.refused_by === "number" &&
      `${called[undo_wish.refused_by]} says that move ${undo_wish.number} stands`;
    const news = sentence(refusal || coach.verdict || (told.at(-1)?.text ?? ""));
    const goOn = button("Got it", () => live.resume(), { class: "primary" });
    if (live.isStopped) return { caption: lesson(state, told) ?? [""], actions: goOn };
    if (live.isBehind) return { caption: ["The animals are moving…", sentence(told.at(-1)?.text ?? "")] };
    if (state.is_over) return result(live);
    if (seat !== null && state.choosing.includes(seat)) return settingAside(seat);
    const yours =
      state.own_seat === null ? `${capital(called[seat ?? 0])}, tap a card` : "Your turn: tap a card";
    const advice = isFirstGame() && !coach.verdict && " A first tap only shows what the card would do.";
    return (
      undoRequest(live) ??
      waitingFor(live, news) ?? {
        caption: coach.caption ?? picker.caption ?? [yours, [news, advice]],
        actions: picker.actions("Play") ?? coach.actions,
      }
    );
  }

  /** @param {boolean} isOpen */
  function showTools(isOpen) {
    const { state } = live;
    const { code, names, undoable } = state;
    const undo = () => live.act("undo", { number: undoable ?? 0 });
    const plays = state.people.length > 0;
    setTools(
      [
        plays && state.allows_hints && button("Hint", () => coach.hint(), { disabled: !isOpen }),
        plays && state.allows_undo && button("Undo", undo, { disabled: undoable === null }),
      ],
      [
        button("Rules", () => showRules(state)),
        button("How to win", () => showTips(names.length)),
        frame.sideButton("The game so far"),
        state.has_tutor && tutorSwitch(draw),
        speedButton(draw),
        state.shows_links && button("The links", () => showLinks(live)),
        code && button("Copy the position", () => showCode(code, names)),
        code && !home.only_table && link("Analyse", analysisAddress(code, names)),
        state.is_over && button("Download", () => download(live.id)),
      ],
    );
  }

  function draw() {
    const { state, steps, shown, isBehind } = live;
    const isChoosing = state.seat !== null && state.choosing.includes(state.seat);
    const isOpen =
      !isBehind && state.mover !== null && !state.choosing.length && !state.undo_wish?.open.length;
    if (state.seat === null) aside.splice(0);
    coach.update();
    if (state.is_over && !isBehind) offer(picker.hand, tally(state));
    else if (!isChoosing || isBehind) {
      const tag = (/** @type {Face} */ face) => tagOf(coach.hinted, face);
      picker.show({ moment: live.moment, cards: state.scene.hand, paint: paintOf(state.scene), isOpen, tag });
    }
    const preview = isOpen ? picker.preview : undefined;
    stage.show(earlier(state.scene, steps, shown), state.titles, {
      step: preview ? undefined : steps[shown - 1],
      preview,
    });
    const { caption, actions } = prompt();
    frame.say(caption, !isBehind || live.isStopped);
    frame.offerAside(
      isBehind
        ? !live.isStopped && button("Skip", () => live.skip())
        : coach.hinted && frame.sideButton("Why?"),
    );
    offer(frame.actions, actions);
    showTools(isOpen);
    const putAway =
      state.aside.length > 0 && h("p", { class: "faint" }, `You set aside: ${state.aside.join(", ")}.`);
    fill(log, putAway, logOf(steps.slice(0, shown)));
  }

  setTitle("Beasty Bar");
  advice.append(coach.element);
  live.stopsAt = (shown) => isFirstGame() && Boolean(lesson(live.state, live.steps.slice(0, shown)));
  live.start(draw);
  return h("div", { class: "table" }, stage.element, frame.caption, frame.actions, picker.hand, frame.side);
}
