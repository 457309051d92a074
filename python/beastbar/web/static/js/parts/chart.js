// The winning chance through a game, with the mistakes marked. It is drawn to any size, and holds no text.

import { svg } from "../dom.js";
import { colourOf } from "./cards.js";

const DASHES = ["", "7 3", "2 3", "9 3 2 3"];

/**
 * @param {GameReport} report
 * @param {string[]} names
 * @param {number} at The moves that have been made on the board.
 * @param {(index: number) => unknown} goTo
 */
export function chart({ accounts, mistakes, moves }, names, at, goTo) {
  const x = (/** @type {number} */ index) => `${(100 * (index + 0.5)) / (moves.length + 1)}%`;
  const y = (/** @type {number} */ share) => `${92 - 84 * share}%`;
  const curves = accounts.map(({ seat, curve }) => {
    const pieces = curve.slice(1).map(([number, share], index) => {
      const [earlier, before] = curve[index];
      return svg("line", { x1: x(earlier - 1), y1: y(before), x2: x(number - 1), y2: y(share) });
    });
    const marks = curve
      .filter(([number]) => mistakes.some((mistake) => mistake.number === number))
      .map(([number, share]) =>
        svg("circle", { class: "mistake-mark", cx: x(number - 1), cy: y(share), r: 4.5 }),
      );
    return svg(
      "g",
      { class: `curve ${colourOf(names, seat)}`, "stroke-dasharray": DASHES[seat] },
      pieces,
      marks,
    );
  });
  const click = (/** @type {Event} */ event) => {
    if (!(event instanceof MouseEvent && event.currentTarget instanceof Element)) return;
    const { left, width } = event.currentTarget.getBoundingClientRect();
    goTo(Math.min(Math.floor(((event.clientX - left) / width) * (moves.length + 1)), moves.length));
  };
  return svg(
    "svg",
    {
      role: "img",
      "aria-label": "Each seat's share of the win, move by move, with the mistakes marked",
      click,
    },
    svg("line", { class: "level", x1: 0, x2: "100%", y1: y(1 / names.length), y2: y(1 / names.length) }),
    svg("line", { class: "cursor", x1: x(at), x2: x(at), y1: 0, y2: "100%" }),
    curves,
  );
}
