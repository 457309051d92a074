// Making elements. Text only ever becomes a text node, so no name can become markup.

const DOUBLE_TAP_MILLISECONDS = 350;
const LISTENERS = /** @type {const} */ (["onclick", "onfocus", "onpointermove"]);
/** @type {WeakMap<Element, number>} */
const settlingTimers = new WeakMap();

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
    if (typeof value === "function") Object.assign(element, { [`on${name}`]: value });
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
 * A disabled button is only marked as such, since a truly disabled one would drop the focus.
 * @param {Child} label
 * @param {(event: Event) => unknown} click
 * @param {Props} props
 */
export function button(label, click, { disabled, ...props } = {}) {
  const key = typeof label === "string" && label;
  const state = disabled ? { "aria-disabled": true } : { click };
  return h("button", { type: "button", "data-key": key, ...state, ...props }, label);
}

/**
 * @param {string} label
 * @param {string} href
 * @param {Props} props
 */
export function link(label, href, props = {}) {
  return h("a", { class: "button", href, "data-key": label, ...props }, label);
}

/**
 * @param {Element} parent
 * @param {string | undefined} key
 * @returns {HTMLElement | null}
 */
function keyed(parent, key) {
  return key === undefined ? null : parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
}

/**
 * Replace an element's children. The focus stays on the control with the same key, or else goes to the
 * element itself, so that a key which was meant for one control never presses another.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && focused !== parent && parent.contains(focused);
  parent.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const next = keyed(parent, focused.dataset.key);
  if (!next && parent.tabIndex < 0) parent.tabIndex = -1;
  (next ?? parent).focus({ preventScroll: true });
  // An emptied element may be hidden, and then cannot take the focus.
  if (document.activeElement === document.body) byId("title").focus({ preventScroll: true });
}

/**
 * For a moment nothing in an element can be pressed. The second of two taps was not meant for what is new.
 * @param {Element} element
 */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(settlingTimers.get(element));
  const settled = () => element.classList.remove("settling");
  settlingTimers.set(element, setTimeout(settled, DOUBLE_TAP_MILLISECONDS));
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} model
 */
function remade(old, model) {
  for (const name of old.getAttributeNames()) if (!model.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of model.attributes) old.setAttribute(name, value);
  Object.assign(old, Object.fromEntries(LISTENERS.map((name) => [name, model[name]])));
  if (!old.isEqualNode(model)) old.replaceChildren(...model.childNodes);
  return old;
}

/**
 * Fill a row of controls. One that is there already stays in place, so that a tap under way is not lost.
 * If any has become available, the row settles first.
 * @param {HTMLElement} row
 * @param {Child[]} children
 */
export function offer(row, ...children) {
  const usable = () => [...row.querySelectorAll("[data-key]:not([aria-disabled=true])")];
  const [before, had] = [usable(), [...row.childNodes]];
  const next = nodes(children).map((child) => {
    const old = child instanceof HTMLElement && keyed(row, child.dataset.key);
    return old && old !== child ? remade(old, child) : child;
  });
  if (next.length !== had.length || next.some((child, place) => child !== had[place])) fill(row, next);
  if (usable().some((control, place) => control !== before[place])) settle(row);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function sentence(text) {
  return text && capital(/[.?!]$/.test(text) ? text : `${text}.`);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function signed(value, decimals = 0) {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) ? `${value > 0 ? "+" : "−"}${size}` : size;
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
