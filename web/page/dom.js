// Small helpers for the document. Text only ever enters it as text nodes.

const SHORTEST_TOAST_MILLISECONDS = 4000;
const UNDO_MILLISECONDS = 10_000;
const READING_MILLISECONDS_PER_LETTER = 70;

/** @typedef {"" | "good" | "bad" | "hint"} Tone */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * A new element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Gives a button its action, and returns it.
 * @param {string} id
 * @param {() => unknown} action
 */
export function button(id, action) {
  const found = element(id, HTMLButtonElement);
  found.addEventListener("click", () => action());
  return found;
}

/**
 * @param {string} id
 * @param {string} text
 * @param {Tone} tone
 */
export function say(id, text, tone = "") {
  const target = element(id, HTMLElement);
  // Screen readers repeat a live region at every write.
  if (target.textContent !== text) target.textContent = text;
  target.dataset.tone = tone;
}

let toastTimer = 0;

/**
 * @param {string} text
 * @param {() => unknown} [undo] Takes back what the text tells of.
 */
export function toast(text, undo) {
  const target = element("toast", HTMLElement);
  const hide = () => (target.hidden = true);
  const onclick = () => hide() && undo?.();
  target.replaceChildren(text, ...(undo ? [" ", make("button", { onclick }, "Undo")] : []));
  target.hidden = false;
  clearTimeout(toastTimer);
  const least = undo ? UNDO_MILLISECONDS : SHORTEST_TOAST_MILLISECONDS;
  toastTimer = setTimeout(hide, Math.max(least, text.length * READING_MILLISECONDS_PER_LETTER));
}

/** @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element && target.matches("textarea, input:not([type=range])");
