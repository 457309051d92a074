// A position's code, which travels with the colours of its seats.

import { h } from "../dom.js";
import { copyable, dialog } from "../notices.js";

/**
 * @param {string} code
 * @param {string[]} names
 */
function withColours(code, names) {
  return [code, ...names.map(encodeURIComponent)].join("/");
}

/**
 * @param {string} code
 * @param {string[]} names
 */
export function analysisAddress(code, names) {
  return `#/analyse/${withColours(code, names)}`;
}

/**
 * @param {string} code
 * @param {string[]} names
 */
export function showCode(code, names) {
  dialog(
    "This position",
    h(
      "p",
      {},
      "Paste this into Analyse, here or elsewhere. It holds one hand and the moves so far, and no other card.",
    ),
    copyable("The code of this position", withColours(code, names)),
  );
}
