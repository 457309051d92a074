// The controls that forms are made of.

import { button, fill, h, sentence } from "../dom.js";
import { sleep } from "../live.js";
import { cardButton } from "./cards.js";

const CHECK_MILLISECONDS = 120;
const SENT_MILLISECONDS = 1000;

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
 * A table whose rows begin with their names.
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function figures(headings, rows) {
  const head = headings.map((words) => h("th", { scope: "col" }, words));
  const body = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", { class: "figures" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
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
    return cardButton(face, { names: [colour] }, click, {
      "aria-pressed": chosen.includes(face.animal),
      "data-key": `${key} ${face.animal}`,
    });
  });
  return h("div", { class: "chooser" }, cards);
}

/**
 * Throws if a number in a form is not one that its field takes, and opens any fold that hides that field.
 * @param {HTMLElement} element
 */
function checkNumbers(element) {
  /** @type {HTMLInputElement | null} */
  const field = element.querySelector("input[type=number]:invalid");
  if (!field) return;
  field.closest("details")?.setAttribute("open", "");
  throw new Error(
    `“${field.labels?.[0].textContent}” takes a whole number from ${field.min} to ${field.max}`,
  );
}

/**
 * A form that is sent once, however often its button is tapped. With a check, what cannot be sent is refused
 * as soon as it is entered.
 * @param {string} label
 * @param {{send: () => Promise<unknown>, check?: () => Promise<unknown>}} calls
 * @param {Child[]} children
 */
export function form(label, { send, check }, ...children) {
  const submit = h("button", { class: "primary" }, label);
  const refusal = h("p", { class: "refusal", role: "status" });
  const element = h(
    "form",
    { class: "panel narrow", novalidate: true },
    children,
    h("div", { class: "send" }, refusal, submit),
  );
  let [attempts, isSending, timer] = [0, false, 0];

  /** @param {() => Promise<unknown>} call */
  async function attempt(call) {
    const number = ++attempts;
    const fault = await Promise.resolve(element)
      .then(checkNumbers)
      .then(call)
      .then(
        () => "",
        (error) => sentence(error.message),
      );
    if (number !== attempts) return;
    if (fault !== refusal.textContent) fill(refusal, fault);
    submit.ariaDisabled = String(Boolean(fault && check));
  }

  function checkSoon() {
    clearTimeout(timer);
    if (check) timer = setTimeout(() => isSending || attempt(check), CHECK_MILLISECONDS);
  }

  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await attempt(send);
    // The next screen takes a moment to come, and a second tap meanwhile must not send the form again.
    if (!refusal.textContent) await sleep(SENT_MILLISECONDS);
    isSending = false;
  });
  for (const kind of ["input", "change", "click"]) element.addEventListener(kind, checkSoon);
  checkSoon();
  return element;
}
