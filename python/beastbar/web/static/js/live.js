// Keeps a page in step with its table, and hands out the steps of each turn one after another.

import { call, Refusal } from "./api.js";
import { byId, ignoreSecondTap } from "./dom.js";
import { speak, toast } from "./notices.js";
import { pace } from "./settings.js";

const RETRY_MILLISECONDS = 1000;

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @template {TableState} S */
export class Live {
  /** @type {() => void} */
  draw = () => {};
  /** @type {(step: S["steps"][number], before: S["steps"][number]) => boolean} Whether to wait for `resume`. */
  stopsBefore = () => false;
  isStopped = false;
  #isTelling = false;
  #isActing = false;
  #nextStepAt = 0;
  #resumedAt = -1;

  /**
   * @param {string} id
   * @param {S} state
   * @param {AbortSignal} signal Ends it when its screen is left.
   */
  constructor(id, state, signal) {
    this.id = id;
    this.state = state;
    this.signal = signal;
    /** @type {S["steps"]} The steps that this page has. */
    this.steps = [...state.steps];
    /** How many of those it has shown. */
    this.shown = sessionStorage.getItem("fresh") === id ? 0 : this.steps.length;
    sessionStorage.removeItem("fresh");
  }

  get isBehind() {
    return this.shown < this.steps.length;
  }

  /** @param {() => void} draw Draws `state` as far as `shown`. */
  start(draw) {
    this.draw = draw;
    draw();
    this.#tell();
    this.#watch();
  }

  /**
   * Its effect comes back as a new state, like anybody else's move.
   * @param {string} action
   * @param {object} [fields]
   * @returns {Promise<boolean>} Whether it was done.
   */
  async act(action, fields) {
    if (this.#isActing) return false;
    this.#isActing = true;
    this.#nextStepAt = 0;
    ignoreSecondTap();
    try {
      await call("POST", `/tables/${this.id}`, { action, moment: this.state.moment, ...fields });
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) return false; // a second tap, or a second tab
      throw error;
    } finally {
      this.#isActing = false;
    }
  }

  resume() {
    ignoreSecondTap();
    this.#resumedAt = this.shown;
    this.#tell();
  }

  skip() {
    ignoreSecondTap();
    for (const step of this.steps.slice(this.shown)) speak(step.text);
    this.shown = this.steps.length;
    this.isStopped = false;
    this.draw();
  }

  /** @param {S} state */
  #accept(state) {
    const had = this.state.first_step + this.state.steps.length;
    if (state.story === this.state.story && state.first_step === had) {
      this.steps.push(...state.steps);
    } else {
      this.steps = [...state.steps];
      this.shown = this.steps.length;
      this.isStopped = false;
    }
    if (state.trouble && state.trouble !== this.state.trouble) toast(state.trouble);
    this.state = state;
    this.draw();
    this.#tell();
  }

  async #tell() {
    if (this.#isTelling) return;
    this.#isTelling = true;
    while (this.isBehind && !this.signal.aborted) {
      const wait = this.#nextStepAt - performance.now();
      if (wait > 0) {
        await sleep(Math.min(wait, 100));
        continue;
      }
      const [step, before] = [this.steps[this.shown], this.steps[this.shown - 1]];
      this.isStopped = Boolean(before) && this.#resumedAt !== this.shown && this.stopsBefore(step, before);
      if (!this.isStopped) {
        this.#nextStepAt = performance.now() + pace();
        this.shown += 1;
        speak(step.text);
      }
      this.draw();
      if (this.isStopped) break;
    }
    this.#isTelling = false;
  }

  async #watch() {
    while (!this.signal.aborted) {
      // A browser has few connections to one server, so a tab that nobody sees lets go of its own.
      if (document.hidden) {
        await new Promise((resolve) =>
          document.addEventListener("visibilitychange", resolve, { once: true }),
        );
        continue;
      }
      const { revision, story, first_step, steps } = this.state;
      const query = new URLSearchParams({ revision, story, have: String(first_step + steps.length) });
      if (!byId("offline").hidden) query.delete("revision"); // to hear at once that it is back
      try {
        const state = await call("GET", `/tables/${this.id}?${query}`, undefined, this.signal);
        byId("offline").hidden = true;
        if (state.revision !== revision) this.#accept(state);
      } catch (error) {
        if (this.signal.aborted) return;
        // The table is gone. Showing the screen afresh says why.
        if (error instanceof Refusal && error.status < 500) return dispatchEvent(new Event("hashchange"));
        byId("offline").hidden = false;
        await sleep(RETRY_MILLISECONDS);
      }
    }
  }
}
