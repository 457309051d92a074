// Cards and their owners. Each colour has a shape too.

import { button, capital, counted, h } from "../dom.js";

export const COLOURS = ["red", "yellow", "green", "blue"];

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

/**
 * @param {Scene} scene
 * @returns {Paint}
 */
export function paintOf(scene) {
  return { names: scene.seats.map((seat) => seat.name), points: scene.points };
}

/** @param {Face} face */
export function keyOf(face) {
  return `${face.owner} ${face.animal}`;
}

/**
 * @param {string[]} names
 * @param {number} seat
 * @param {string} words
 */
export function seatName(names, seat, words = names[seat]) {
  const badge = h("i", { class: "badge" });
  return h("span", { class: `seat-name ${colourOf(names, seat)}` }, badge, h("span", {}, capital(words)));
}

/**
 * An animal without a drawing gets its first letters.
 * @param {string} name
 * @param {string | false} src
 */
export function portrait(name, src) {
  if (src) return h("img", { class: "portrait", src, alt: "", draggable: "false" });
  const hue = [...name].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 360, 0);
  const letters = capital([...(name.split(" ").at(-1) ?? "")].slice(0, 2).join(""));
  return h("span", { class: "monogram portrait", "--hue": hue }, h("span", {}, letters));
}

/** @param {Face} face */
function portraitOf(face) {
  return portrait(face.animal, !face.is_own && `/static/animals/${face.animal}.svg`);
}

/**
 * @param {Face} face
 * @param {Paint} paint
 * @param {string} kind
 * @param {Child[]} children
 */
function pictured(face, { names, points }, kind, ...children) {
  const worth = points?.[face.animal];
  const facts = [
    face.strength,
    worth !== undefined && counted(worth, "point"),
    face.recurs && "acts on every turn",
  ];
  const label = [`${names[face.owner]} ${face.animal}`, ...facts.filter(Boolean)].join(", ");
  const props = { class: `${kind} ${colourOf(names, face.owner)}`, role: "img", "aria-label": label };
  return h("span", { ...props, title: label }, children);
}

/**
 * @param {Face} face
 * @param {Paint} paint
 */
export function card(face, paint) {
  const worth = paint.points?.[face.animal];
  return pictured(
    face,
    paint,
    "card",
    portraitOf(face),
    h("b", { class: "strength" }, face.strength),
    h("i", { class: "badge" }),
    face.recurs && h("img", { class: "recurs", src: "/static/art/recurs.svg", alt: "" }),
    worth !== undefined && h("b", { class: "points" }, `★${worth}`),
    h("span", { class: "name" }, face.animal),
  );
}

/**
 * A card that is too small for any text.
 * @param {Face} face
 * @param {Paint} paint
 */
export function token(face, paint) {
  return pictured(face, paint, "token", portraitOf(face));
}

/**
 * @param {Face} face
 * @param {Paint} paint
 * @param {() => unknown} click
 * @param {Props} props
 * @param {Child} [tag] Lies on its lower edge.
 */
export function cardButton(face, paint, click, props = {}, tag = null) {
  const label = [card(face, paint), tag && h("span", { class: "tag" }, tag)];
  return button(label, click, { class: "card-button", "data-key": keyOf(face), ...props });
}

/**
 * @param {Face[]} faces
 * @param {Paint} paint
 * @param {string} ifNone
 */
export function smallCards(faces, paint, ifNone = "") {
  const cards = faces.map((face) => card(face, paint));
  return h("span", { class: "small-cards" }, cards.length ? cards : h("span", { class: "faint" }, ifNone));
}
