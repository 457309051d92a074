// The one board on which positions are analysed, followed and reviewed. Its list of moves drives all of it.

import { call } from "../api.js";
import { button, capital, fill, h, offer, percent, sentence } from "../dom.js";
import { setTools } from "../header.js";
import { sleep } from "../live.js";
import { progressBar, speak } from "../notices.js";
import { pace, speedButton } from "../settings.js";
import { Advisor } from "./advisor.js";
import { colourOf, paintOf, smallCards } from "./cards.js";
import { showCode } from "./codes.js";
import { counselView, tagOf } from "./counsel.js";
import { Frame } from "./frame.js";
import { MoveList } from "./move-list.js";
import { Picker } from "./picker.js";
import { earlier, later } from "./scenes.js";
import { Stage } from "./stage.js";

const AS_GOOD = 0.02; // A move that loses less of a win is as good as the best.

/**
 * What a screen adds to the board.
 * @typedef {object} Manner
 * @property {(move: string, draws?: string) => Promise<unknown>} [play] By default a move is only tried.
 * @property {() => Partial<Prompt> & {isQuick?: boolean, hidesAdvice?: boolean}} [now]
 * @property {() => [Child[], Child[]]} tools Those for the header and for its menu.
 * @property {(index: number) => string} [markOf]
 * @property {() => void} [drawn] Called after each drawing.
 * @property {GameReport} [report] That of the game, if it is being reviewed.
 * @property {HTMLElement} [chart]
 * @property {Child} [details]
 */

export class Board {
  /** @type {Played[]} */
  moves = [];
  /** So many of the moves have been made on the board. */
  at = 0;
  /** @type {Reached | undefined} */
  #reached;
  /** @type {{rated?: Rated, steps: Step[], shown: number} | undefined} A move or a line that is being told. */
  #telling;
  #tellings = 0;
  /** What the coach thought of the move that was just tried. */
  #verdict = "";
  #visits = 0;
  #stage = new Stage();
  #advice = h("section", { class: "stack" });
  #chance = h("div", { class: "chance" });

  /**
   * @param {string} first The code of the position before the moves.
   * @param {string[]} names
   * @param {Manner} manner
   * @param {AbortSignal} signal
   */
  constructor(first, names, manner, signal) {
    const draw = () => this.draw();
    this.first = first;
    this.names = names;
    this.manner = manner;
    this.signal = signal;
    this.advisor = new Advisor(names, draw, signal);
    this.picker = new Picker(manner.play ?? ((move, draws) => this.tryMove(move, draws)), draw, signal);
    this.list = new MoveList(
      (index) => this.goTo(index),
      (by) => this.#step(by),
      signal,
    );
    this.frame = new Frame(this.#advice, manner.details, this.#stage.drain);
    const { caption, actions, side } = this.frame;
    const parts = [
      this.#stage.element,
      this.#chance,
      caption,
      actions,
      this.picker.hand,
      manner.chart,
      this.list.element,
      side,
    ];
    this.element = h("div", { class: "table board" }, parts);
  }

  get code() {
    return this.moves[this.at - 1]?.code ?? this.first;
  }

  get position() {
    return this.#reached?.position;
  }

  /**
   * @param {number} index
   * @param {Played[]} moves Any other list of them.
   */
  async goTo(index, moves = this.moves, verdict = "") {
    const [visit, code] = [++this.#visits, moves[index - 1]?.code ?? this.first];
    const isNext = this.#reached && index === this.at + 1;
    [this.moves, this.at] = [moves, index];
    this.draw();
    const reached = await call("position", { code, colours: this.names }, this.signal);
    if (visit !== this.#visits) return;
    [this.#reached, this.#verdict, this.#telling] = [reached, verdict, undefined];
    if (reached.position.scene.to_move !== null) this.advisor.ask(code);
    if (isNext) this.#tell(reached.steps);
    else this.draw();
  }

  /**
   * The moves after this one leave the list, unless it is the next of them.
   * @param {string} move
   * @param {string} [draws]
   */
  async tryMove(move, draws) {
    const [{ code, at }, visit] = [this, this.#visits];
    const { played } = await call("position", { code, colours: this.names, move, draws }, this.signal);
    if (!played || visit !== this.#visits) return;
    const moves = this.advisor.known(code)?.moves ?? [];
    const lost = moves[0]?.share - (moves.find((rated) => rated.move === move)?.share ?? 0);
    const verdict =
      lost <= AS_GOOD ? "That is as good as any move." : `That loses ${percent(lost)} of a win.`;
    const isAsPlayed = this.moves[at] === this.manner.report?.moves[at] && this.moves[at]?.move === move;
    const line =
      played.code === this.moves[at]?.code || isAsPlayed ? this.moves : [...this.moves.slice(0, at), played];
    await this.goTo(at + 1, line, moves.length ? verdict : "");
  }

  /** @param {Rated} rated Its likely line is played out. */
  showLine(rated) {
    this.frame.openSide(false);
    this.#tell(
      rated.line.flatMap(({ steps }) => steps),
      rated,
    );
  }

  /**
   * @param {Step[]} steps
   * @param {Rated} [rated]
   */
  async #tell(steps, rated) {
    const [telling, number] = [{ rated, steps, shown: 0 }, ++this.#tellings];
    this.#telling = telling;
    while (this.#telling === telling && number === this.#tellings && !this.signal.aborted) {
      speak(steps[telling.shown++].text);
      this.draw();
      if (telling.shown === steps.length) return;
      await sleep(pace());
    }
  }

  /** @param {number} by */
  #step(by) {
    const line = this.#telling?.rated && this.#telling;
    if (!line) return this.at + by >= 0 && this.at + by <= this.moves.length && this.goTo(this.at + by);
    this.#tellings += 1;
    line.shown = Math.min(line.shown + by, line.steps.length);
    if (line.shown) speak(line.steps[line.shown - 1].text);
    else this.#telling = undefined;
    return this.draw();
  }

  /**
   * @param {Position} position
   * @param {AdviceScene | undefined} counsel
   * @returns {Prompt}
   */
  #prompt({ scene, seat }, counsel) {
    const line = this.#telling?.rated && this.#telling;
    if (line?.rated) {
      const step = line.steps[line.shown - 1];
      const doubt = line.rated.line.find(({ steps }) => steps[0] === step)?.words;
      return {
        caption: [
          `The likely line, step ${line.shown} of ${line.steps.length}`,
          sentence(doubt ?? step.text),
        ],
        actions: button("Back to the position", () => this.#step(-line.shown)),
      };
    }
    const last = this.#telling?.steps[this.#telling.shown - 1] ?? this.#reached?.steps.at(-1);
    const news = `${this.#verdict} ${sentence(last?.text ?? "")}`;
    if (scene.to_move === null)
      return {
        caption: ["The game is over", `${this.#verdict} ${capital(scene.ending)}`],
        actions: this.manner.now?.().actions,
      };
    const name = capital(this.names[scene.to_move]);
    const rated = counsel?.moves.find(({ move }) => move === this.picker.option?.move) ?? counsel?.moves[0];
    const label = this.picker.option ? "Its line" : rated && `Show the best: ${rated.face.animal}`;
    const lineButton = rated && label && button(label, () => this.showLine(rated), { "data-key": "line" });
    const [own, picking] = [
      this.manner.now?.() ?? {},
      this.picker.actions(this.manner.play ? "Play" : "Try"),
    ];
    return {
      caption: this.picker.caption ??
        own.caption ?? [
          scene.to_move === seat
            ? this.manner.report && this.manner.report.own_seat !== seat
              ? `${name} to move`
              : `Your move, ${this.names[seat]}`
            : `${name} plays which card?`,
          news,
        ],
      actions: picking ? [picking, this.picker.isWeighingOne && lineButton] : (own.actions ?? lineButton),
    };
  }

  /**
   * @param {Position} position
   * @param {AdviceScene | undefined} counsel
   */
  #showAdvice({ scene, seat: viewer }, counsel) {
    const seat = scene.to_move === null ? (this.manner.report?.own_seat ?? viewer) : viewer;
    const [paint, { progress }] = [paintOf(scene), this.advisor];
    const hand = scene.to_move !== null && scene.to_move !== seat && scene.hand.map(({ face }) => face);
    const share =
      scene.to_move === null ? Number(scene.winners.includes(seat)) / scene.winners.length : counsel?.share;
    const words = share !== undefined ? percent(share) : this.manner.now?.().hidesAdvice ? "hidden" : "…";
    fill(
      this.#chance,
      h("span", {}, `${capital(this.names[seat])}'s chance: ${words}`),
      h("span", { class: `meter ${colourOf(this.names, seat)}`, "--win": share ?? 0, "--draw": 0 }),
    );
    fill(
      this.#advice,
      hand &&
        hand.length > 0 && [h("h2", {}, `${capital(this.names[seat])}'s hand`), smallCards(hand, paint)],
      counsel
        ? counselView(counsel, paint, (rated) => this.showLine(rated))
        : progress && progressBar(progress),
    );
  }

  draw() {
    if (!this.#reached || this.signal.aborted) return;
    const [{ position }, telling, own] = [this.#reached, this.#telling, this.manner.now?.() ?? {}];
    const { scene, seat, code, playable, draws } = position;
    const [paint, isInLine] = [paintOf(scene), Boolean(telling?.rated)];
    const counsel = own.hidesAdvice ? undefined : this.advisor.known(code);
    const tag = (/** @type {Face} */ face) => tagOf(counsel, face);
    const moment = `${code} ${this.#visits}`;
    this.picker.show({
      moment,
      cards: playable,
      paint,
      isOpen: !isInLine && code === this.code,
      isQuick: own.isQuick,
      draws,
      tag,
    });
    const { preview } = this.picker;
    const titles =
      this.manner.report?.scene.seats.map(({ role }) => role) ??
      this.names.map((name, each) => (each === seat ? "you" : name));
    if (!telling || preview) this.#stage.show(scene, titles, { preview });
    else {
      const { steps, shown } = telling;
      const then = isInLine ? later(scene, steps.slice(0, shown)) : earlier(scene, steps, shown);
      this.#stage.show(then, titles, { step: steps[shown - 1] });
    }
    const { caption, actions } = this.#prompt(position, counsel);
    this.frame.say(caption, !isInLine);
    offer(this.frame.actions, actions);
    this.#showAdvice(position, counsel);
    this.list.show(this.moves, this.at, paint, this.manner.markOf ?? (() => ""), isInLine);
    this.manner.drawn?.();
    const [tools, seldom] = this.manner.tools();
    setTools(
      [tools, this.frame.sideButton("Advice")],
      [seldom, button("Copy the position", () => showCode(code, this.names)), speedButton(() => this.draw())],
    );
  }
}
