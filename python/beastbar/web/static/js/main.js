// Shows the screen that the address names.

import { call, Refusal } from "./api.js";
import { byId, fill, h, link, sentence, settle } from "./dom.js";
import { setTitle, setTools } from "./header.js";
import { Live } from "./live.js";
import { forgetSpoken, showTrouble, toast } from "./notices.js";
import { analyse } from "./screens/analyse.js";
import { arenaTable } from "./screens/arena.js";
import { followedTable } from "./screens/follow.js";
import { howToWin } from "./screens/how-to-win.js";
import { lobby } from "./screens/lobby.js";
import { newArena } from "./screens/new-arena.js";
import { newFollowed } from "./screens/new-followed.js";
import { newGame } from "./screens/new-game.js";
import { barTable } from "./screens/play.js";
import { practise } from "./screens/practise.js";
import { review } from "./screens/review.js";
import { setUp } from "./screens/set-up.js";

/** @type {Page} */
async function table(home, [id, manner], signal) {
  const state = await call("look", { table: id }, signal);
  if (state.kind === "follow") return followedTable(new Live(id, state, signal));
  if (state.kind === "arena") return arenaTable(new Live(id, state, signal), home);
  return barTable(new Live(id, state, signal), home, manner === "guide");
}

/** @type {Record<string, Page>} */
const PAGES = {
  play: newGame,
  follow: newFollowed,
  arena: newArena,
  "set-up": setUp,
  analyse,
  review,
  practise,
  "how-to-win": howToWin,
  table,
};
let current = new AbortController();

/** @param {unknown} error */
function inWords(error) {
  return error instanceof Refusal
    ? sentence(error.message)
    : "Something went wrong. Please load the page again.";
}

async function show() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  let [name, ...parts] = location.hash.slice(2).split("/");
  byId("offline").hidden = true;
  setTools([]);
  toast("");
  showTrouble("");
  forgetSpoken();
  /** @type {Child} */
  let screen;
  try {
    const home = await call("home", {}, signal);
    if (home.only_table)
      [name, parts] = [name === "review" ? name : "table", [home.only_table, ...parts.slice(1)]];
    screen = await (Object.hasOwn(PAGES, name) ? PAGES[name] : lobby)(home, parts, signal);
  } catch (error) {
    if (signal.aborted) return;
    setTitle("Sorry");
    const back = link("To the first page", "#/");
    screen = h("section", { class: "panel narrow" }, h("p", { role: "alert" }, inWords(error)), back);
  }
  if (signal.aborted) return;
  fill(byId("screen"), screen);
  settle(byId("screen"));
  byId("title").focus();
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
// A held key would press whichever button takes the place of the one that it was meant for.
addEventListener("keydown", (event) => {
  const presses = event.key === "Enter" || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (presses && event.repeat) event.preventDefault();
});
// The style keeps taps from a control that is settling, and this keeps keys from it.
addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest(".settling"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name !== "AbortError") toast(inWords(event.reason));
  if (event.reason instanceof Refusal || event.reason?.name === "AbortError") event.preventDefault();
});
show();
