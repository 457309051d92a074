// A scene as it was some steps ago, or as it will be after some more.

import { keyOf } from "./cards.js";

/**
 * @param {Face[]} faces
 * @param {Face[]} others
 */
function without(faces, others) {
  const keys = new Set(others.map(keyOf));
  return faces.filter((face) => !keys.has(keyOf(face)));
}

/**
 * @param {Step[]} steps
 * @param {number} seat
 */
function cardsPlayed(steps, seat) {
  return steps.filter(({ kind, actor }) => kind === "play" && actor?.owner === seat).length;
}

/** @param {Step[]} steps */
function lastMover(steps) {
  return steps.findLast(({ kind }) => kind === "play")?.actor?.owner ?? null;
}

/**
 * @param {Scene} scene
 * @param {Step[]} steps Those that led to it.
 * @param {number} shown How many of them have been told.
 * @returns {Scene}
 */
export function earlier(scene, steps, shown) {
  const [step, untold] = [steps[shown - 1], steps.slice(shown)];
  if (!untold.length) return scene;
  const [admitted, drained] = [
    untold.flatMap((each) => each.admitted),
    untold.flatMap((each) => each.drained),
  ];
  return {
    ...scene,
    to_move: lastMover(steps.slice(0, shown)),
    queue: step?.queue ?? [],
    bar: without(scene.bar, admitted),
    drain: without(scene.drain, drained),
    winners: [],
    seats: scene.seats.map((seat, number) => ({
      ...seat,
      score: step?.scores[number] ?? 0,
      cards_left: seat.cards_left + cardsPlayed(untold, number),
    })),
  };
}

/**
 * @param {Scene} scene
 * @param {Step[]} steps At least one that follows it.
 * @returns {Scene}
 */
export function later(scene, steps) {
  const { queue, scores } = steps[steps.length - 1];
  return {
    ...scene,
    to_move: lastMover(steps),
    queue,
    bar: [...scene.bar, ...steps.flatMap(({ admitted }) => admitted)],
    drain: [...scene.drain, ...steps.flatMap(({ drained }) => drained)],
    seats: scene.seats.map((seat, number) => ({
      ...seat,
      score: scores[number],
      cards_left: seat.cards_left - cardsPlayed(steps, number),
    })),
  };
}
