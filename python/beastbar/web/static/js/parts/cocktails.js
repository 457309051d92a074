// A colour is chosen by picking a cocktail.

import { button, capital, h, svg } from "../dom.js";

/** @type {Record<string, {glass: string, drink: string, trim: string}>} */
const GLASSES = {
  red: {
    glass: "M6 14h36L24 38zM24 38v18M14 57h20",
    drink: "M11 20h26L24 37z",
    trim: "M24 30l12-24M38 6a3 3 0 1 1-.1 0",
  },
  yellow: { glass: "M12 14h24l-3 43H15z", drink: "M13 23h22l-2.5 33h-17z", trim: "M22 48l6-42h9" },
  green: {
    glass: "M6 20h36q0 18-18 18T6 20zM24 38v18M14 57h20",
    drink: "M8 25h32q-3 12-16 12T8 25z",
    trim: "M33 20a7 7 0 1 1 9 5",
  },
  blue: {
    glass: "M15 12h18q-3 8 1 18q4 16-10 18q-14-2-10-18q4-10 1-18zM24 48v8M16 57h16",
    drink: "M16 22h16q6 23-8 25q-14-2-8-25z",
    trim: "M24 30l9-22M25 4q12-5 17 7z",
  },
};

/**
 * @param {string} colour
 * @param {"free" | "mine" | "taken"} state One that another has taken is empty.
 * @param {() => void} click
 * @param {string} key
 * @param {string} [note]
 */
export function cocktail(colour, state, click, key, note) {
  const { glass, drink, trim } = GLASSES[colour];
  const picture = svg(
    "svg",
    { viewBox: "0 0 48 60", "aria-hidden": true },
    state !== "taken" && [svg("path", { class: "drink", d: drink }), svg("path", { class: "trim", d: trim })],
    svg("path", { class: "glass", d: glass }),
  );
  const props = { class: `cocktail ${colour}`, "data-key": key, "aria-pressed": state === "mine" };
  const label = [picture, capital(colour), note && h("span", { class: "faint" }, note)];
  return button(label, click, { ...props, disabled: state === "taken" });
}
