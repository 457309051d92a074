// The rules of Beasty Bar, whole and as a guide tells them in a first game.

import { capital, h } from "../dom.js";
import { dialog } from "../notices.js";
import { card, paintOf } from "./cards.js";

/** @param {Scene} scene */
function doorRule({ queue_size, admit }) {
  return `When ${queue_size} are queued, the door lets in ${admit} from the front, and the last goes down the drain.`;
}

/** @param {Entry} entry */
function actionOf({ face, action }) {
  return `${action}.${face.recurs ? " The round arrow means that it acts on every turn." : ""}`;
}

/** @param {BarState} state */
export function showRules({ scene, animals, seat }) {
  const rows = animals.map((entry) =>
    h(
      "li",
      {},
      card({ ...entry.face, owner: seat ?? 0 }, paintOf(scene)),
      h("span", {}, h("b", {}, `${capital(entry.face.animal)}. `), actionOf(entry)),
    ),
  );
  const scoring = Object.keys(scene.points).length
    ? "Each guest in the bar scores the points at its star, and the most points win. A tie is shared."
    : "The most guests in the bar win. In a tie the weaker guests win: a lion then counts 1, a hippo 2, and so on up to 12 for a skunk.";
  dialog(
    "How to play",
    h(
      "p",
      {},
      "Play a card to the back of the queue, and draw another. It acts, and then so do those with the round arrow.",
    ),
    h("p", {}, doorRule(scene)),
    h("p", {}, `The game ends when the cards run out, or too few are left to fill the queue. ${scoring}`),
    h("p", { class: "faint" }, `This game has ${scene.rules}.`),
    h("ul", { class: "animal-list" }, rows),
  );
}

/**
 * What a newcomer needs to hear once some steps have been shown: the goal, the door, or an animal that is new.
 * @param {BarState} state
 * @param {Step[]} told
 * @returns {Caption | undefined}
 */
export function lesson({ scene, animals, seat }, told) {
  const step = told.at(-1);
  if (!step)
    return [
      "Get your animals into the bar",
      `You are ${scene.seats[seat ?? 0].name}. Each card that you play joins the queue, and then pushes or eats its way forward. Most guests win.`,
    ];
  const isFull = (/** @type {Step} */ each) => each.kind === "door";
  if (told.find(isFull) === step) return ["The door has opened", doorRule(scene)];
  const entry = animals.find(({ face }) => face.animal === step.actor?.animal);
  const isFirst = told.find(({ actor }) => actor?.animal === entry?.face.animal) === step;
  if (entry && isFirst && step.actor?.owner !== seat)
    return [`Meet the ${entry.face.animal}`, actionOf(entry)];
  return undefined;
}
