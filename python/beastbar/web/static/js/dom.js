// Making elements. Text only ever becomes a text node, so no name can become markup.

const DOUBLE_TAP_MILLISECONDS = 350;
let settlingTimer = 0;

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props A function is a listener, and a name that begins with "--" a CSS variable.
 * @param {Child[]} children
 */
function made(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, String(value));
    else if (value || value === 0 || value === "")
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export function h(tag, props = {}, ...children) {
  return made(document.createElement(tag), props, children);
}

/**
 * @param {string} tag
 * @param {Props} props
 * @param {Child[]} children
 */
export function svg(tag, props = {}, ...children) {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);
}

/**
 * @param {string} label
 * @param {(event: Event) => unknown} click
 * @param {Props} props
 */
export function button(label, click, props = {}) {
  return h("button", { type: "button", "data-key": label, click, ...props }, label);
}

/**
 * Replace an element's children. The keyboard's focus stays on the control with the same key, or else
 * goes to the first one.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const controls = [
    .../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll("[data-key]:not(:disabled)")),
  ];
  const next = controls.find((control) => control.dataset.key === focused.dataset.key) ?? controls[0];
  if (!next) parent.tabIndex = -1;
  (next ?? parent).focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** For a moment no tap counts, since the second of a double tap would land on what the first has brought up. */
export function ignoreSecondTap() {
  byId("screen").classList.add("settling");
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => byId("screen").classList.remove("settling"), DOUBLE_TAP_MILLISECONDS);
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Only what is sure reads as 0% or 100%.
 * @param {number} share
 */
export function percent(share) {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}
