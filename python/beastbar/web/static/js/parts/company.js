// What both games' tables say about the people at them.

import { call } from "../api.js";
import { button, capital, h } from "../dom.js";
import { copyable, dialog, progressBar } from "../notices.js";

/** @typedef {Pick<import("../live.js").Live<PlayedState>, "id" | "state" | "signal" | "act" | "liftCover">} PlayedTable */

/**
 * Why nobody at this screen can act now, or nothing if somebody can.
 * @param {PlayedTable} live
 * @returns {Child}
 */
export function waitingFor(live) {
  const { called: names, people, mover, waits_for, covered, progress, failure } = live.state;
  if (failure) return [h("p", { role: "alert" }, failure), button("Try again", () => live.act("go on"))];
  if (covered !== null) {
    return [
      // The focus goes to the heading, so that a second Enter cannot lift the cover.
      h("h2", { tabindex: -1, "data-key": "cover" }, `Pass the screen to ${names[covered]}`),
      h("p", { class: "faint" }, "Everyone else, look away."),
      button("Show my cards", () => live.liftCover(covered), { class: "primary" }),
    ];
  }
  if (waits_for === null || waits_for === mover) return null;
  if (people.includes(waits_for)) return h("h2", {}, `Waiting for ${names[waits_for]}`);
  return progressBar(progress ?? { task: `${capital(names[waits_for])} is thinking`, share: null });
}

/**
 * @param {PlayedTable} live
 * @param {string} label
 */
export function rematchButton(live, label) {
  const { called: names, people, speaks_for, wishes } = live.state;
  const missing = people.filter((each) => !wishes.includes(each)).map((each) => names[each]);
  if (speaks_for.length === 1 && wishes.includes(speaks_for[0]))
    return h(
      "span",
      { class: "faint", role: "status" },
      `Waiting for ${missing.join(" and ")} to play again`,
    );
  const keen = wishes.map((each) => names[each]).join(" and ");
  return button(keen ? `${label} with ${keen}` : label, () => live.act("rematch"), { class: "primary" });
}

/**
 * Each person's link, for the one who made the table.
 * @param {PlayedTable} live
 */
export function linksPanel(live) {
  const panel = h("aside", { class: "panel links" }, h("h2", {}, "A link for each seat"));
  call("links", { table: live.id }, live.signal).then((links) => {
    const advice = links.reaches_others
      ? "Each link shows that seat's cards, so give it to its player alone."
      : "These links work on this machine only. For other devices, start the server with --host 0.0.0.0.";
    panel.append(h("p", { class: "faint" }, advice));
    for (const { seat, link, picture } of links.seats) {
      const name = live.state.names[seat];
      const scan = () =>
        dialog(
          `The link of ${name}`,
          h("img", { class: "scan", src: picture, alt: "The link as a QR code" }),
        );
      const here = h(
        "a",
        { class: "button", href: link, target: "_blank", "aria-label": `Play here as ${name}` },
        "Play here",
      );
      panel.append(
        h(
          "div",
          { class: "row spread" },
          h("h3", {}, capital(name)),
          h("span", { class: "row" }, button("QR code", scan), here),
        ),
      );
      panel.append(copyable(`The link of ${name}`, link));
    }
  });
  return panel;
}

/**
 * The latest first.
 * @param {{text: string}[]} steps
 */
export function logOf(steps) {
  const lines = steps
    .slice(-60)
    .map(({ text }) => h("li", {}, `${capital(text)}${text.endsWith(".") ? "" : "."}`));
  const list = h(
    "ol",
    { class: "log", tabindex: 0, "aria-label": "What has happened, the latest first" },
    lines.reverse(),
  );
  return [
    h("h2", {}, "So far"),
    lines.length ? list : h("p", { class: "faint" }, "Nothing has happened yet."),
  ];
}
