// The row at the top: the title, the tools that are often used, and a menu for the others.

import { button, byId, offer } from "./dom.js";

/** @param {string} text */
export function setTitle(text) {
  byId("title").textContent = text || "beastbar";
  document.title = text ? `${text} · beastbar` : "beastbar";
}

/**
 * @param {Child[]} tools
 * @param {Child[]} seldom Choosing one of these closes the menu, unless it has `data-stays`.
 */
export function setTools(tools, seldom = []) {
  const menu = byId("menu");
  if (!seldom.length) menu.togglePopover(false);
  offer(byId("tools"), tools, seldom.length > 0 && button("Menu", () => {}, { popovertarget: "menu" }));
  offer(menu, seldom);
}

// The menu closes first, so that a dialog which it opens gives the focus back to the menu's button.
byId("menu").addEventListener(
  "click",
  ({ target }) => {
    if (!(target instanceof Element) || target.closest("[data-stays]")) return;
    byId("menu").togglePopover(false);
    /** @type {HTMLElement | null} */ (document.querySelector("[popovertarget=menu]"))?.focus();
  },
  { capture: true },
);
