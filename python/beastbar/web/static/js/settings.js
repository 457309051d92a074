// What this browser remembers of its user's wishes.

import { button } from "./dom.js";

/** @type {Record<string, number>} */
const MILLISECONDS = { normal: 1100, fast: 350, instant: 0 };

function speed() {
  const stored = localStorage.getItem("speed") ?? "";
  return stored in MILLISECONDS ? stored : "normal";
}

/** How long one step of a turn stays on screen, in milliseconds. */
export function pace() {
  const milliseconds = MILLISECONDS[speed()];
  document.documentElement.style.setProperty("--pace", `${0.55 * milliseconds}ms`);
  return milliseconds;
}

/** @param {() => void} changed */
export function speedButton(changed) {
  const speeds = Object.keys(MILLISECONDS);
  const next = () => {
    localStorage.setItem("speed", speeds[(speeds.indexOf(speed()) + 1) % speeds.length]);
    changed();
  };
  return button(`Speed: ${speed()}`, next, { "data-key": "speed", "data-stays": true });
}

export function hasTutor() {
  return localStorage.getItem("tutor") === "true";
}

/** @param {() => void} changed */
export function tutorSwitch(changed) {
  const flip = () => {
    localStorage.setItem("tutor", String(!hasTutor()));
    changed();
  };
  return button("Tutor", flip, { role: "switch", "aria-checked": hasTutor(), "data-stays": true });
}
