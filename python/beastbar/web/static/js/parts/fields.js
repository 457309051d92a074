// The controls that forms are made of.

import { button, capital, fill, h } from "../dom.js";
import { cardButton } from "./cards.js";
import { cocktail } from "./cocktails.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {[string, string][]} choices Each value with its words.
 * @param {string} value
 * @param {(value: string) => void} changed
 */
export function menu(choices, value, changed, key = "") {
  const options = choices.map(([each, words]) =>
    h("option", { value: each, selected: each === value }, words),
  );
  const select = h("select", { "data-key": key }, options);
  select.addEventListener("change", () => changed(select.value));
  return select;
}

/**
 * @param {number} value
 * @param {number} min
 * @param {number} max
 * @param {(value: number) => void} changed
 */
export function numberField(value, min, max, changed = () => {}) {
  const input = h("input", {
    type: "number",
    required: true,
    min,
    max,
    value,
  });
  input.addEventListener("input", () => changed(input.valueAsNumber));
  return input;
}

/**
 * Buttons of which one is pressed.
 * @template {string | number} T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} value
 * @param {(value: T) => void} changed
 */
export function segments(label, choices, value, changed) {
  const buttons = choices.map(([each, words]) =>
    button(words, () => changed(each), { "aria-pressed": each === value, "data-key": `${label} ${each}` }),
  );
  return h(
    "div",
    { class: "field" },
    h("span", {}, label),
    h("div", { class: "segments", role: "group", "aria-label": label }, buttons),
  );
}

/** How friends play together: on which screens, and with which help. */
export class Manners {
  #chosen = { has_links: false, allows_undo: true, allows_hints: true };

  /** @param {number} people */
  fields(people) {
    return people > 1 ? this.#chosen : {};
  }

  /**
   * @param {boolean} hasUndo Whether the game has undo at all.
   * @param {() => void} changed
   */
  view(hasUndo, changed) {
    /** @type {(label: string, name: "has_links" | "allows_undo" | "allows_hints", words: string[]) => Child} */
    const choice = (label, name, [no, yes]) =>
      segments(
        label,
        [
          [0, no],
          [1, yes],
        ],
        this.#chosen[name] ? 1 : 0,
        (value) => {
          this.#chosen[name] = value === 1;
          changed();
        },
      );
    return [
      choice("How do you play?", "has_links", ["Share this screen", "Each on their own device"]),
      hasUndo && choice("Undo", "allows_undo", ["No undo", "If all agree"]),
      choice("Hints", "allows_hints", ["No hints", "Allowed"]),
    ];
  }
}

/**
 * @param {string[]} names By seat. It keeps them up to date.
 * @param {number} seat
 * @param {number} longest
 */
export function nameField(names, seat, longest) {
  const input = h("input", { value: names[seat], maxlength: longest, "data-key": `name ${seat}` });
  input.addEventListener("input", () => {
    names[seat] = input.value;
  });
  return labelled(`The name of player ${seat + 1}, if you like`, input);
}

/**
 * Add a member to a list, or take it out.
 * @template T
 * @param {T[]} list
 * @param {T} member
 */
export function toggle(list, member) {
  if (list.includes(member)) list.splice(list.indexOf(member), 1);
  else list.push(member);
}

/**
 * Cards to pick some from. It keeps `chosen` up to date.
 * @param {Entry[]} animals
 * @param {string} colour
 * @param {string[]} chosen
 * @param {() => void} changed
 */
export function cardChooser(animals, colour, chosen, changed, key = "") {
  const cards = animals.map(({ face }) => {
    const click = () => {
      toggle(chosen, face.animal);
      changed();
    };
    return cardButton(face, [colour], click, {
      "aria-pressed": chosen.includes(face.animal),
      "data-key": `${key} ${face.animal}`,
    });
  });
  return h("div", { class: "hand many chooser" }, cards);
}

/** The colours at a real table in their order of play, and which of them is the user's. */
export class Seating {
  /** @type {string[]} */
  colours = ["red", "yellow"];
  #own = "red";

  get seat() {
    return Math.max(this.colours.indexOf(this.#own), 0);
  }

  /**
   * @param {string[]} all
   * @param {() => void} changed
   */
  view(all, changed) {
    const cocktails = all.map((colour) => {
      const place = this.colours.indexOf(colour);
      const click = () => {
        toggle(this.colours, colour);
        changed();
      };
      return cocktail(
        colour,
        place < 0 ? "free" : "mine",
        click,
        colour,
        ["first", "second", "third", "fourth"][place] ?? "not playing",
      );
    });
    const choose = (/** @type {string} */ colour) => {
      this.#own = colour;
      changed();
    };
    return [
      h(
        "div",
        { class: "field" },
        h("span", {}, "Tap the colours in their order of play"),
        h("div", { class: "cocktails" }, cocktails),
      ),
      segments(
        "Which are you?",
        this.colours.map((colour) => [colour, capital(colour)]),
        this.colours[this.seat],
        choose,
      ),
    ];
  }
}

/**
 * A form that is sent once, however often its button is tapped.
 * @param {string} label
 * @param {() => Promise<unknown>} send
 * @param {Child[]} children
 */
export function form(label, send, ...children) {
  const submit = h("button", { class: "primary" }, label);
  const refusal = h("p", { class: "refusal", role: "alert" });
  const submitted = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      await send();
    } catch (error) {
      fill(refusal, error instanceof Error && `${capital(error.message)}.`);
      submit.disabled = false;
      submit.focus();
    }
  };
  return h("form", { class: "panel narrow", submit: submitted }, children, refusal, submit);
}
