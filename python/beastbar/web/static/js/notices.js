// Telling the user something, outside any one screen.

import { button, byId, fill, h } from "./dom.js";

const SPOKEN_LINES = 30;
const TOAST_MILLISECONDS = 5000;
let toastTimer = 0;

/**
 * For a screen reader.
 * @param {string} text
 */
export function speak(text) {
  const log = byId("spoken");
  log.append(h("p", {}, text));
  if (log.childElementCount > SPOKEN_LINES) log.firstElementChild?.remove();
}

/** What was said to one person may tell of their cards, so the next at this screen must not find it. */
export function forgetSpoken() {
  fill(byId("spoken"));
  for (const box of document.querySelectorAll("dialog")) box.close();
}

/** @param {string} trouble Why a game is not saved. It stays on screen until it is empty. */
export function showTrouble(trouble) {
  const text = trouble && `${trouble}. Still trying, so leave the server running.`;
  if (byId("unsaved").textContent !== text) byId("unsaved").textContent = text;
  byId("unsaved").hidden = !trouble;
}

/** @param {string} text */
export function toast(text) {
  fill(byId("toast"), text && h("p", {}, text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MILLISECONDS);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const box = h("dialog", { "aria-label": title });
  box.addEventListener("close", () => box.remove());
  const close = button("Close", () => box.close());
  const body = h(
    "div",
    { class: "stack scrolls", tabindex: 0, role: "region", "aria-label": title },
    children,
  );
  fill(box, h("div", { class: "row spread" }, h("h2", {}, title), close), body);
  byId("screen").append(box);
  box.showModal();
  return box;
}

/** @param {Progress} progress */
export function progressBar({ task, share }) {
  return h("label", { class: "working" }, `${task}…`, h("progress", { max: 1, value: share }));
}

/**
 * A text to copy. It stays on screen, since a page on a home network may not use the clipboard.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const field = h("input", { readonly: true, value: text, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  const copy = button("Copy", async () => {
    field.select();
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    copy.textContent = isCopied || document.execCommand("copy") ? "Copied" : "Selected";
  });
  return h("div", { class: "row copyable" }, field, copy);
}
