// Tying a form's controls to the draft.

import { find } from "../../../web/static/dom.js";
import { change, onChange } from "./state.js";

/**
 * @param {HTMLInputElement} input
 * @param {unknown} value Left alone if it shows that already, or the cursor would jump.
 */
export function display(input, value) {
  const text = String(value ?? "");
  if (input.value !== text) input.value = text;
}

/** @param {HTMLInputElement} input */
export function numberIn(input) {
  return Number.isFinite(input.valueAsNumber) ? input.valueAsNumber : null;
}

/**
 * @param {string} selector
 * @param {() => unknown} read
 * @param {(input: HTMLInputElement) => unknown} write
 */
export function bind(selector, read, write) {
  const input = find(selector, HTMLInputElement);
  input.addEventListener("input", () => change(() => write(input), selector));
  onChange(() => display(input, read()));
}

/**
 * @param {import("./draft.js").Named | undefined} thing
 * @param {string} name which its id will follow
 */
export function rename(thing, name) {
  if (thing) Object.assign(thing, { name, id: null });
}
