// Keeps a page in step with its table, and hands out the steps of each turn one after another.

import { call, Refusal } from "./api.js";
import { byId } from "./dom.js";
import { forgetSpoken, showTrouble, speak, toast } from "./notices.js";
import { pace } from "./settings.js";

const RETRY_MILLISECONDS = 1000;

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @param {TableState} state */
function seatShown(state) {
  return state.kind === "follow" ? null : state.seat;
}

/** @template {TableState} S */
export class Live {
  /** @type {() => void} */
  draw = () => {};
  /** @type {(shown: number) => boolean} Whether to wait for `resume` once so many steps are shown. */
  stopsAt = () => false;
  /** @type {(step: S["steps"][number]) => boolean} Whether a step is worth a pause. */
  lingersOn = () => true;
  /** It counts up whenever steps are taken away. */
  line = 0;
  #isTelling = false;
  #isActing = false;
  #nextStepAt = 0;
  #resumedAt = -1;
  /** @type {number | null} The seat that has just asked to lift the cover. */
  #lifting = null;
  #looking = new AbortController();

  /**
   * @param {string} id
   * @param {S} state
   * @param {AbortSignal} signal Ends it when its screen is left.
   */
  constructor(id, state, signal) {
    this.id = id;
    this.state = state;
    this.signal = signal;
    /** @type {S["steps"][number][]} The steps that this page has. */
    this.steps = [...state.steps];
    /** How many of those it has shown. */
    this.shown = sessionStorage.getItem("fresh") === id ? 0 : this.steps.length;
    sessionStorage.removeItem("fresh");
  }

  get isBehind() {
    return this.isStopped || this.shown < this.steps.length;
  }

  get isStopped() {
    return this.#resumedAt !== this.shown && this.stopsAt(this.shown);
  }

  /** It changes with every move, and with the seat that is shown. */
  get moment() {
    return `${this.line} ${this.steps.length} ${seatShown(this.state)}`;
  }

  /** @returns {AtTable} How a call names this table as it is shown. */
  get here() {
    return { table: this.id, version: this.state.version, seat: this.#lifting ?? seatShown(this.state) };
  }

  /** @param {() => void} draw Draws `state` as far as `shown`. */
  start(draw) {
    this.draw = draw;
    showTrouble(this.state.trouble);
    draw();
    this.#tell();
    this.#watch();
  }

  /**
   * Its effect comes back as a new state, like anybody else's move.
   * @param {Action["action"]} action
   * @param {Partial<Action>} [fields]
   * @returns {Promise<boolean>} Whether it was done.
   */
  async act(action, fields) {
    if (this.#isActing) return false;
    this.#isActing = true;
    this.#nextStepAt = 0;
    try {
      const { note } = await call("act", { ...this.here, action, ...fields });
      if (note) toast(note);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.status === 409) return false; // The move was sent twice.
      throw error;
    } finally {
      this.#isActing = false;
    }
  }

  /** @param {number} seat The person who has taken a shared screen. */
  liftCover(seat) {
    this.#lifting = seat;
    this.#looking.abort();
  }

  resume() {
    this.#resumedAt = this.shown;
    this.#nextStepAt = 0;
    this.draw();
    this.#tell();
  }

  /** Show the steps at once, as far as the next stop. */
  skip() {
    while (this.isBehind && !this.isStopped) speak(this.steps[this.shown++].text);
    this.draw();
  }

  /** @param {S} state */
  #accept(state) {
    if (seatShown(this.state) !== null && seatShown(state) !== seatShown(this.state)) forgetSpoken();
    if (state.is_afresh) {
      this.steps = [...state.steps];
      this.shown = this.steps.length;
      this.#resumedAt = -1;
      this.line += 1;
    } else {
      this.steps.push(...state.steps);
    }
    showTrouble(state.trouble);
    this.state = state;
    this.draw();
    this.#tell();
  }

  async #tell() {
    if (this.#isTelling) return;
    this.#isTelling = true;
    while (this.isBehind && !this.isStopped && !this.signal.aborted) {
      const wait = this.#nextStepAt - performance.now();
      if (wait > 0) {
        await sleep(Math.min(wait, 100));
        continue;
      }
      this.#nextStepAt = performance.now() + (this.lingersOn(this.steps[this.shown]) ? pace() : 0);
      speak(this.steps[this.shown++].text);
      this.draw();
    }
    this.#isTelling = false;
  }

  async #watch() {
    // A browser has few connections to one server, so a tab that nobody sees lets go of its own.
    document.addEventListener("visibilitychange", () => this.#looking.abort(), { signal: this.signal });
    this.signal.addEventListener("abort", () => this.#looking.abort());
    while (!this.signal.aborted) {
      this.#looking = new AbortController();
      const { signal } = this.#looking;
      if (document.hidden) await new Promise((resolve) => signal.addEventListener("abort", resolve));
      else await this.#look(signal);
    }
  }

  /** @param {AbortSignal} signal */
  async #look(signal) {
    const waits = this.#lifting === null && byId("offline").hidden === true;
    try {
      const state = /** @type {S} */ (await call("look", { ...this.here, waits }, signal));
      const isNews = state.version !== this.state.version || this.#lifting !== null;
      byId("offline").hidden = true;
      this.#lifting = null;
      if (isNews) this.#accept(state);
    } catch (error) {
      if (signal.aborted) return;
      // If the table is gone, showing the screen afresh says why.
      if (error instanceof Refusal && error.status < 500) dispatchEvent(new Event("hashchange"));
      else byId("offline").hidden = false;
      await sleep(RETRY_MILLISECONDS);
    }
  }
}
