// Following a game at a real table.

import { download } from "../api.js";
import { button, fill, h } from "../dom.js";
import { setTitle } from "../notices.js";
import { Observer } from "../parts/observer.js";
import { speedButton } from "../settings.js";
import { analysisAddress } from "./analyse.js";

/** @param {import("../live.js").Live<FollowedState>} live */
export function followedTable(live) {
  const observer = new Observer((move, draws) => live.act("play", { move, draws }), true, live.signal);

  function draw() {
    const { position, may_undo, may_redo, is_over } = live.state;
    observer.show(position, live.steps, live.shown);
    fill(
      observer.tools,
      button("Undo", () => live.act("undo"), { disabled: !may_undo }),
      may_redo && button("Redo", () => live.act("redo")),
      h(
        "a",
        { class: is_over ? "button primary" : "button", href: `#/review/${live.id}`, "data-key": "review" },
        "Review",
      ),
      !is_over &&
        h("a", { class: "button", href: analysisAddress(position), "data-key": "analyse" }, "Analyse"),
      button("Download", () => download(live.id)),
      speedButton(draw),
    );
  }

  setTitle("Following a game");
  live.start(draw);
  return observer.element;
}
