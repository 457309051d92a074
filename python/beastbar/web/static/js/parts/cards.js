// Cards and their owners. Each colour has a shape too.

import { capital, h } from "../dom.js";

const COLOURS = ["red", "yellow", "green", "blue"];

/**
 * A followed game may have colours of any name, which get those of ours that are left.
 * @param {string[]} names
 * @param {number} seat
 */
export function colourOf(names, seat) {
  if (COLOURS.includes(names[seat])) return names[seat];
  const strangers = names.slice(0, seat).filter((name) => !COLOURS.includes(name));
  return COLOURS.filter((colour) => !names.includes(colour))[strangers.length];
}

/** @param {Scene} scene */
export function namesIn(scene) {
  return scene.seats.map((seat) => seat.name);
}

/** @param {Face} face */
export function keyOf(face) {
  return `${face.owner} ${face.animal}`;
}

/**
 * @param {string[]} names
 * @param {number} seat
 */
export function seatName(names, seat) {
  return h(
    "span",
    { class: `seat-name ${colourOf(names, seat)}` },
    h("i", { class: "badge" }),
    capital(names[seat]),
  );
}

/**
 * @param {string} name
 * @param {number} hue
 */
export function monogram(name, hue) {
  return h("span", { class: "monogram portrait", "--hue": hue }, capital([...name].slice(0, 2).join("")));
}

/**
 * @param {Face} face
 * @param {string[]} names
 */
export function card(face, names) {
  const label = `${names[face.owner]} ${face.animal}, ${face.strength}${face.recurs ? ", acts on every turn" : ""}`;
  return h(
    "span",
    { class: `card ${colourOf(names, face.owner)}`, role: "img", "aria-label": label, title: label },
    h("b", { class: "strength" }, face.strength),
    h("i", { class: "badge" }),
    face.is_own
      ? monogram(face.animal, 30 * face.strength)
      : h("img", {
          class: "portrait",
          src: `/static/animals/${face.animal}.svg`,
          alt: "",
          draggable: "false",
        }),
    face.recurs && h("img", { class: "recurs", src: "/static/art/recurs.svg", alt: "" }),
    h("span", { class: "name" }, face.animal),
  );
}

/**
 * @param {Face} face
 * @param {string[]} names
 * @param {() => unknown} click
 * @param {Props} props
 * @param {Child} [tag] Goes under it.
 */
export function cardButton(face, names, click, props = {}, tag = null) {
  const own = { type: "button", class: "card-button", "data-key": keyOf(face), click };
  return h("button", { ...own, ...props }, card(face, names), tag && h("span", { class: "tag" }, tag));
}

/**
 * @param {Face[]} faces
 * @param {string[]} names
 * @param {string} ifNone
 */
export function smallCards(faces, names, ifNone = "") {
  const cards = faces.map((face) => card(face, names));
  return h("span", { class: "small-cards" }, cards.length ? cards : h("span", { class: "faint" }, ifNone));
}
