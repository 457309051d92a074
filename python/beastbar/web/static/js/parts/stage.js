// The picture of the game: the seats, the bar, and the queue between the entrance and the drain.

import { capital, fill, h } from "../dom.js";
import { card, colourOf, keyOf, namesIn, seatName, smallCards } from "./cards.js";

const STEPS = { play: "Play", action: "Action", recurring: "Recurring", door: "Door" };
const LEAVING_MILLISECONDS = 700;

/**
 * @param {Face[]} faces
 * @param {Face[]} later
 */
function without(faces, later) {
  const keys = new Set(later.map(keyOf));
  return faces.filter((face) => !keys.has(keyOf(face)));
}

/**
 * The scene as it was after some of the steps that led to it.
 * @param {Scene} scene
 * @param {Step[]} steps
 * @param {number} shown
 * @returns {Scene}
 */
function earlier(scene, steps, shown) {
  const [step, later] = [steps[shown - 1], steps.slice(shown)];
  if (!later.length) return scene;
  const toPlay = later.filter(({ kind }) => kind === "play").map(({ actor }) => actor?.owner);
  return {
    ...scene,
    to_move: steps.slice(0, shown).findLast(({ kind }) => kind === "play")?.actor?.owner ?? null,
    queue: step?.queue ?? [],
    bar: without(
      scene.bar,
      later.flatMap(({ admitted }) => admitted),
    ),
    drain: without(
      scene.drain,
      later.flatMap(({ drained }) => drained),
    ),
    seats: scene.seats.map((seat, number) => ({
      ...seat,
      score: step?.scores[number] ?? 0,
      cards_left: seat.cards_left + toPlay.filter((owner) => owner === number).length,
    })),
  };
}

export class Stage {
  /** @type {Map<string, HTMLElement>} They stay from one step to the next, so that they can be seen to move. */
  #queued = new Map();
  #bar = h("div", { class: "guests", role: "group", "aria-label": "The bar, with the scores" });
  #places = h("div", { class: "places", "aria-hidden": true });
  #queue = h("div", { class: "queue", role: "group", "aria-label": "The queue, entrance first" });
  #caption = h("div", { class: "caption" });
  #drain = h("div", { class: "drained-cards" });
  element = h(
    "section",
    { class: "stage", "aria-label": "The table" },
    h("div", { class: "awning" }, h("span", { class: "sign" }, "The Bar")),
    this.#bar,
    h(
      "div",
      { class: "street" },
      h("img", { src: "/static/art/door.svg", alt: "The entrance" }),
      h("div", { class: "line" }, this.#places, this.#queue),
      h("img", { src: "/static/art/drain.svg", alt: "The drain" }),
    ),
    h("div", { class: "pavement", "aria-hidden": true }, h("span", {}, "Entrance"), h("span", {}, "Drain")),
    this.#caption,
    this.#drain,
  );

  /**
   * @param {Scene} final
   * @param {Step[]} steps Those that led to it.
   * @param {number} shown How many of them have been told.
   */
  show(final, steps = [], shown = steps.length) {
    const [scene, step] = [earlier(final, steps, shown), steps[shown - 1]];
    const names = namesIn(scene);
    this.element.style.setProperty("--places", String(scene.queue_size));
    fill(
      this.#bar,
      scene.seats.map((_, seat) => this.#seat(scene, seat)),
    );
    const places = Array.from({ length: scene.queue_size }, (_, place) => place);
    fill(
      this.#places,
      places.map((place) => h("span", { class: place < scene.admit ? "admits" : "" }, place + 1)),
    );
    this.#moveQueue(scene, shown < steps.length ? step?.actor : null);
    const kinds = Object.entries(STEPS).map(([kind, word]) =>
      h("li", { class: kind === step?.kind ? "now" : "" }, word),
    );
    fill(
      this.#caption,
      h("ol", { "aria-hidden": true }, kinds),
      h("p", {}, step && `${capital(step.text)}.`),
    );
    this.#caption.hidden = !this.tellsSteps;
    fill(this.#drain, h("span", { class: "faint" }, "Drained"), smallCards(scene.drain, names, "nobody yet"));
  }

  /** @param {boolean} tellsSteps Whether it has a line of text for each step. */
  constructor(tellsSteps = true) {
    this.tellsSteps = tellsSteps;
  }

  /**
   * Flag those in the queue whom a move would admit or drain.
   * @param {Outcome | undefined} outcome
   */
  mark(outcome) {
    for (const [key, element] of this.#queued) {
      const isIn = (/** @type {Face[]} */ faces = []) => faces.some((face) => keyOf(face) === key);
      element.dataset.fate = isIn(outcome?.admitted) ? "bar" : isIn(outcome?.drained) ? "drain" : "";
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} number
   */
  #seat(scene, number) {
    const [names, seat] = [namesIn(scene), scene.seats[number]];
    const guests = scene.bar.filter((face) => face.owner === number);
    const left = `${seat.cards_left} ${seat.cards_left === 1 ? "card" : "cards"}`;
    return h(
      "div",
      { class: `seat ${colourOf(names, number)}`, "aria-current": number === scene.to_move },
      h(
        "div",
        { class: "row spread" },
        seatName(names, number),
        h("b", { class: "score" }, h("span", { class: "unseen" }, "Score "), seat.score),
      ),
      h("div", { class: "faint role" }, seat.role ? `${seat.role} · ${left}` : left),
      smallCards(guests, names),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Face | null | undefined} actor
   */
  #moveQueue(scene, actor) {
    const staying = new Set(scene.queue.map(keyOf));
    for (const [key, element] of this.#queued) {
      if (staying.has(key)) continue;
      this.#queued.delete(key);
      element.ariaHidden = "true";
      element.classList.add(scene.bar.some((face) => keyOf(face) === key) ? "admitted" : "drained");
      setTimeout(() => element.remove(), LEAVING_MILLISECONDS);
    }
    scene.queue.forEach((face, place) => {
      const element =
        this.#queued.get(keyOf(face)) ?? h("span", { class: "queued" }, card(face, namesIn(scene)));
      if (!this.#queued.has(keyOf(face))) this.#queue.append(element);
      this.#queued.set(keyOf(face), element);
      element.id = `queued-${face.owner}-${face.strength}`;
      element.style.setProperty("--place", String(place));
      element.classList.toggle("acting", keyOf(face) === (actor && keyOf(actor)));
    });
    // Moving an element would end its animation, so a screen reader is told the order instead.
    this.#queue.setAttribute(
      "aria-owns",
      scene.queue.map((face) => this.#queued.get(keyOf(face))?.id).join(" "),
    );
  }
}
