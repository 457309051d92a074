// What both games' tables say about the people at them.

import { call } from "../api.js";
import { button, capital, h, link, sentence } from "../dom.js";
import { copyable, dialog, progressBar } from "../notices.js";

/** @typedef {Pick<import("../live.js").Live<PlayedState>, "id" | "state" | "signal" | "act" | "liftCover">} PlayedTable */

/**
 * Why nobody at this screen can act now, or nothing if somebody can.
 * @param {PlayedTable} live
 * @param {string} news What happened last.
 * @returns {Prompt | undefined}
 */
export function waitingFor(live, news) {
  const { called, titles, people, mover, waits_for, covered, progress, failure, shows_links } = live.state;
  if (failure) return { caption: ["Sorry", failure], actions: button("Try again", () => live.act("go on")) };
  if (covered !== null)
    return {
      caption: [`Pass the screen to ${called[covered]}`, `${news} Everyone else, look away.`],
      actions: button("Show my cards", () => live.liftCover(covered), { class: "primary" }),
    };
  if (waits_for === null || waits_for === mover) return undefined;
  const links = shows_links && button("Hand out the links", () => showLinks(live), { class: "primary" });
  if (people.includes(waits_for))
    return { caption: [`Waiting for ${called[waits_for]}`, news], actions: links };
  return {
    caption: [`${capital(titles[waits_for])} is thinking`, news],
    actions: progress && progressBar(progress),
  };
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
  return button(keen ? `${label} with ${keen}` : label, () => live.act("rematch"), {
    class: "primary",
    "data-key": "rematch",
  });
}

/**
 * Each person's link, for the one who made the table.
 * @param {PlayedTable} live
 */
export async function showLinks(live) {
  const { reaches_others, seats } = await call("links", { table: live.id }, live.signal);
  const advice = reaches_others
    ? "Each link shows that seat's cards, so give it to its player alone."
    : "These links work on this machine only. For other devices, start the server with --host 0.0.0.0.";
  const rows = seats.map(({ seat, link: address, picture }) => {
    const name = live.state.called[seat];
    const code = h("img", { class: "scan", src: picture, alt: `The link of ${name} as a QR code` });
    const here = link("Play here", address, { target: "_blank", "aria-label": `Play here as ${name}` });
    const scan = button("QR code", () => dialog(`Scan to play as ${name}`, code));
    return [
      h("div", { class: "row spread" }, h("h3", {}, capital(name)), h("span", { class: "row" }, scan, here)),
      copyable(`The link of ${name}`, address),
    ];
  });
  dialog("A link for each seat", h("p", { class: "faint" }, advice), rows);
}

/**
 * The latest first.
 * @param {{text: string}[]} steps
 */
export function logOf(steps) {
  const lines = steps.slice(-60).map(({ text }) => h("li", {}, sentence(text)));
  return [
    h("h2", {}, "So far, the latest first"),
    lines.length
      ? h("ol", { class: "log" }, lines.reverse())
      : h("p", { class: "faint" }, "Nothing has happened yet."),
  ];
}
