// The fixed screen of a table. Each part has a place of its own, whose size does not depend on what it holds.

import { button, fill, h, offer } from "../dom.js";
import { speak } from "../notices.js";

export class Frame {
  #heading = h("h2");
  #text = h("p", { tabindex: 0 });
  #corner = h("div", { class: "corner" });
  #details = h("div", { class: "stack scrolls", tabindex: 0, role: "region", "aria-label": "Details" });
  #said = "";
  actions = h("div", { class: "actions", role: "group", "aria-label": "What you can do" });
  caption = h("div", { class: "caption" }, this.#heading, this.#text, this.#corner);
  /** It is a column on a wide screen, and elsewhere a sheet that opens over the table. */
  side = h(
    "div",
    { id: "side", class: "side panel", popover: "auto" },
    button("Close", () => {}, { class: "when-narrow", popovertarget: "side", popovertargetaction: "hide" }),
    this.#details,
  );

  /** @param {Child[]} sections Those of the side. */
  constructor(...sections) {
    fill(this.#details, sections);
  }

  /**
   * @param {Caption} caption
   * @param {boolean} isAloud Whether a screen reader should hear a new heading.
   */
  say([heading, text], isAloud = true) {
    fill(this.#heading, heading);
    fill(this.#text, text);
    const said = isAloud ? (this.#heading.textContent ?? "") : "";
    if (said && said !== this.#said) speak(said);
    this.#said = said;
  }

  /** @param {Child} control Such as Skip. It gets a place where no move is ever offered. */
  offerAside(control) {
    offer(this.#corner, control);
  }

  /** @param {string} label */
  sideButton(label) {
    return button(label, () => {}, { class: "when-narrow", popovertarget: "side" });
  }

  /** @param {boolean} isOpen */
  openSide(isOpen) {
    this.side.togglePopover(isOpen && !matchMedia("(min-width: 900px)").matches);
  }
}
