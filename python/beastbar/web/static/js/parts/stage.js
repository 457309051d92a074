// The picture of the game: the seats with their guests, and the queue between the door and the drain.

import { counted, fill, h, offer } from "../dom.js";
import { card, colourOf, keyOf, paintOf, seatName, smallCards, token } from "./cards.js";

const LEAVING_MILLISECONDS = 700;
const CONFETTI = 24;

/**
 * @typedef {object} Preview
 * @property {Face} face The card that would be played.
 * @property {Option} [option] Until there is one, the card waits at the back.
 * @property {HTMLElement[]} targets Buttons that lie over places of the queue.
 */

/**
 * The queue as a move would leave it before the door opens. A card that an animal drains keeps its place.
 * @param {Face[]} waiting The queue, with the new card at its back.
 * @param {Option} option
 */
function arranged(waiting, { queue, admitted, drained }) {
  if (admitted.length) return [...admitted, ...queue, ...drained];
  const [staying, gone] = [[...queue], drained.map(keyOf)];
  return waiting.map((face) => (gone.includes(keyOf(face)) ? face : (staying.shift() ?? face)));
}

export class Stage {
  /** @type {Map<string, HTMLElement>} They stay from one step to the next, so that they can be seen to move. */
  #queued = new Map();
  #seats = h("div", { class: "seats", role: "group", "aria-label": "The bar, with the scores" });
  #places = h("div", { class: "places", "aria-hidden": true });
  #queue = h("div", { class: "queue", role: "group", "aria-label": "The queue, door first" });
  #targets = h("div", { class: "targets" });
  #drained = h("span");
  #confetti = h("div", { class: "confetti", "aria-hidden": true });
  /** It lists the drained cards, for the side of the screen. */
  drain = h("section", { class: "stack" });
  element = h(
    "section",
    { class: "stage", "aria-label": "The table" },
    h("div", { class: "awning" }, h("span", { class: "sign" }, "The Bar")),
    this.#seats,
    h(
      "div",
      { class: "street" },
      h("img", { class: "way-in", src: "/static/art/door.svg", alt: "" }),
      h("div", { class: "line" }, this.#places, this.#queue, this.#targets),
      h("img", { src: "/static/art/drain.svg", alt: "" }),
    ),
    h("div", { class: "pavement" }, h("span", {}, "Door"), this.#drained),
    this.#confetti,
  );

  /**
   * @param {Scene} scene
   * @param {string[]} titles What each seat's place says.
   * @param {{step?: Step, preview?: Preview}} now The step that is being told, or a move that is being weighed.
   */
  show(scene, titles, { step, preview } = {}) {
    const paint = paintOf(scene);
    const places = Array.from({ length: scene.queue_size }, (_, place) =>
      h("span", { class: place < scene.admit ? "admits" : "" }, place < scene.admit && "in"),
    );
    this.element.style.setProperty("--places", String(scene.queue_size));
    this.element.dataset.step = step?.kind ?? "";
    fill(
      this.#seats,
      titles.map((title, seat) => seatOf(scene, seat, title)),
    );
    fill(this.#places, places);
    fill(this.#drained, `Drain: ${scene.drain.length}`);
    fill(this.drain, h("h2", {}, "Down the drain"), smallCards(scene.drain, paint, "Nobody yet."));
    offer(this.#targets, preview?.targets);
    const waiting = preview ? [...scene.queue, preview.face] : scene.queue;
    this.#line(scene, preview?.option ? arranged(waiting, preview.option) : waiting);
    for (const [key, element] of this.#queued) {
      const has = (/** @type {Face[]} */ faces = []) => faces.some((face) => keyOf(face) === key);
      const { admitted, drained } = preview?.option ?? {};
      element.dataset.fate = has(admitted) ? "in" : has(drained) ? "out" : "";
      element.dataset.does = step?.actor && step.kind !== "play" && has([step.actor]) ? step.acts_as : "";
      element.classList.toggle("weighed", Boolean(preview && has([preview.face])));
    }
    this.#celebrate(scene);
  }

  /** @param {Scene} scene */
  #celebrate(scene) {
    const { winners } = scene;
    if (winners.length > 0 === this.#confetti.hasChildNodes()) return;
    const colourFor = (/** @type {number} */ piece) =>
      colourOf(paintOf(scene).names, winners[piece % winners.length]);
    const pieces = Array.from({ length: winners.length && CONFETTI }, (_, piece) =>
      h("i", { class: colourFor(piece), "--across": piece / CONFETTI, "--late": ((piece * 7) % 10) / 10 }),
    );
    fill(this.#confetti, pieces);
  }

  /**
   * @param {Scene} scene
   * @param {Face[]} faces
   */
  #line(scene, faces) {
    for (const [key, element] of this.#queued) {
      const isIn = (/** @type {Face[]} */ zone) => zone.some((face) => keyOf(face) === key);
      if (isIn(faces)) continue;
      this.#queued.delete(key);
      element.ariaHidden = "true";
      element.id = "";
      element.classList.add(isIn(scene.bar) ? "admitted" : isIn(scene.drain) ? "drained" : "withdrawn");
      setTimeout(() => element.remove(), LEAVING_MILLISECONDS);
    }
    const elements = faces.map((face, place) => {
      const id = `queued-${face.owner}-${face.strength}`;
      const element =
        this.#queued.get(keyOf(face)) ?? h("span", { class: "queued", id }, card(face, paintOf(scene)));
      element.style.setProperty("--place", String(place));
      if (!this.#queued.has(keyOf(face))) this.#queue.append(element);
      this.#queued.set(keyOf(face), element);
      return element;
    });
    // Moving an element would end its animation, so a screen reader is told the order instead.
    this.#queue.setAttribute("aria-owns", elements.map(({ id }) => id).join(" "));
  }
}

/**
 * @param {Scene} scene
 * @param {number} number
 * @param {string} title
 */
function seatOf(scene, number, title) {
  const [paint, seat] = [paintOf(scene), scene.seats[number]];
  const guests = scene.bar
    .filter((face) => face.owner === number)
    .map((face) => h("span", {}, token(face, paint)));
  const hasWon = scene.winners.includes(number);
  return h(
    "div",
    {
      class: `seat ${colourOf(paint.names, number)} ${hasWon ? "won" : ""}`,
      "aria-current": number === scene.to_move,
    },
    seatName(paint.names, number, title),
    h("b", { class: "score" }, h("span", { class: "unseen" }, `${seat.name}, score `), seat.score),
    h("span", { class: "guests" }, guests),
    h("span", { class: "left" }, hasWon ? "Winner" : counted(seat.cards_left, "card")),
  );
}
