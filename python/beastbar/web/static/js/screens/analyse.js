// Analysing a position: trying moves, and stepping back.

import { call } from "../api.js";
import { button, fill, h } from "../dom.js";
import { sleep } from "../live.js";
import { copyable, setTitle, speak } from "../notices.js";
import { namesIn } from "../parts/cards.js";
import { Observer } from "../parts/observer.js";
import { pace } from "../settings.js";

/** @param {{code: string, scene: Scene}} position */
export function analysisAddress({ code, scene }) {
  return `#/analyse/${[code, ...namesIn(scene).map(encodeURIComponent)].join("/")}`;
}

/** @type {Page} */
export async function analyse(home, [code, ...names], signal) {
  const colours = names.map(decodeURIComponent);
  const first = await call("position", { code, colours }, signal);
  // The positions that led here stay in the tab's history, so that a reload keeps them.
  /** @type {Reached[]} */
  const trail = history.state?.trail ?? [first];
  const observer = new Observer(play, false, signal);
  const now = () => trail[trail.length - 1];
  let shown = now().steps.length;

  function draw() {
    const { position, steps } = now();
    const deeper = () => {
      observer.effort = observer.effort === 1 ? home.most_effort : 1;
      draw();
    };
    observer.show(position, steps, shown);
    fill(
      observer.tools,
      button("Step back", () => moveTo(trail.slice(0, -1)), { disabled: trail.length === 1 }),
      button("Think longer", deeper, { role: "switch", "aria-checked": observer.effort > 1 }),
      h("a", { class: "button", href: "#/set-up" }, "New position"),
      copyable("The code of this position", position.code),
    );
  }

  /** @param {typeof trail} next */
  function moveTo(next) {
    trail.splice(0, trail.length, ...next);
    history.replaceState({ trail }, "", analysisAddress(now().position));
    shown = now().steps.length;
    draw();
  }

  /**
   * @param {string} move
   * @param {string} [draws]
   */
  async function play(move, draws) {
    const before = now();
    const next = await call("position", { code: before.position.code, colours, move, draws }, signal);
    if (now() !== before) return; // a second tap
    trail.push(next);
    history.replaceState({ trail }, "", analysisAddress(next.position));
    for (let step = 0; step < next.steps.length && now() === next; step += 1) {
      shown = step + 1;
      speak(next.steps[step].text);
      draw();
      await sleep(pace());
    }
  }

  setTitle("Analysis");
  draw();
  return observer.element;
}
