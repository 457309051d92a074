// The winning chance through a game, with the mistakes marked.

import { svg } from "../dom.js";
import { colourOf } from "./cards.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 210, 38, 388, 12, 176];
const DASHES = ["", "7 3", "2 3", "9 3 2 3"];

/**
 * @param {GameReport} report
 * @param {string[]} names
 */
export function chart({ accounts, mistakes }, names) {
  const last = Math.max(2, ...accounts.flatMap(({ curve }) => curve.map(([number]) => number)));
  const x = (/** @type {number} */ number) => LEFT + ((RIGHT - LEFT) * (number - 1)) / (last - 1);
  const y = (/** @type {number} */ share) => BOTTOM - (BOTTOM - TOP) * share;
  const levels = [0, 0.25, 0.5, 0.75, 1].map((share) => [
    svg("path", { class: "level", d: `M${LEFT} ${y(share)}H${RIGHT}` }),
    svg("text", { x: LEFT - 5, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
  ]);
  const numbers = Array.from({ length: last }, (_, index) => index + 1).filter(
    (number) => number === 1 || number % 5 === 0,
  );
  const curves = accounts.map(({ seat, curve }) => {
    const marks = curve.map(([number, share]) => {
      const isMistake = mistakes.some((mistake) => mistake.number === number);
      const dot = svg("circle", {
        class: isMistake ? "mistake-mark" : "dot",
        cx: x(number),
        cy: y(share),
        r: isMistake ? 7 : 2.5,
      });
      return [dot, isMistake && svg("text", { class: "query", x: x(number), y: y(share) + 4 }, "?")];
    });
    const points = curve.map(([number, share]) => `${x(number)},${y(share)}`).join(" ");
    return svg(
      "g",
      { class: colourOf(names, seat) },
      svg("polyline", { points, "stroke-dasharray": DASHES[seat] }),
      marks,
    );
  });
  const label = `Each seat's share of the win, move by move, with ${mistakes.length} mistakes marked`;
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    levels,
    numbers.map((number) => svg("text", { x: x(number), y: BOTTOM + 18, "text-anchor": "middle" }, number)),
    svg("text", { x: (LEFT + RIGHT) / 2, y: HEIGHT - 2, "text-anchor": "middle" }, "move"),
    curves,
  );
}

/**
 * A piece of a seat's line, for the key.
 * @param {string[]} names
 * @param {number} seat
 */
export function sampleLine(names, seat) {
  const line = svg("polyline", { points: "0,4 30,4", "stroke-dasharray": DASHES[seat] });
  return svg(
    "svg",
    { class: `sample-line ${colourOf(names, seat)}`, viewBox: "0 0 30 8", "aria-hidden": true },
    line,
  );
}
