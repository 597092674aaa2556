// Keeping what is typed into a form, across a reload, Back and other tabs.

import { showRefusal } from "./dom.js";
import { recall, remember } from "./storage.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const NOT_KEPT = "This browser cannot keep what you type. It is lost if you leave the page.";

/**
 * A field goes by its name, after that of its `data-row` if it is in one.
 * @param {Field} field
 */
const keyOf = (field) =>
  `${field.closest("[data-row]")?.getAttribute("data-row") ?? ""}/${field.name}`;

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
const isSwitch = (field) => field.type === "checkbox";

/**
 * Keeps the named fields that the user has changed; the others follow the page. Give the form
 * `autocomplete="off"`, so that the browser does not fill it in as well.
 * @param {HTMLElement} within
 * @param {string} name under which they are stored
 * @param {(notes: Record<string, unknown>) => void} [prepare] makes the fields that the notes call for
 */
export function keepFields(within, name, prepare) {
  /** @type {Record<string, unknown>} */
  let kept = recall(name, {});
  let warned = false;

  /**
   * Keep something else with the fields.
   * @param {string} key
   * @param {unknown} value
   */
  function note(key, value) {
    kept[key] = value;
    if (remember(name, kept) || warned) return;
    warned = true;
    showRefusal(NOT_KEPT);
  }

  /** Fill the fields in, and send `restored`. Call it again when they have been replaced. */
  function restore() {
    prepare?.(kept);
    /** @type {NodeListOf<Field>} */
    const fields = within.querySelectorAll("input[name], select[name]");
    for (const field of fields) {
      const value = kept[keyOf(field)];
      if (value === undefined || value === (isSwitch(field) ? field.checked : field.value))
        continue;
      if (isSwitch(field)) field.checked = Boolean(value);
      else field.value = String(value);
      field.closest("details")?.toggleAttribute("open", true); // Nothing is filled in unseen.
    }
    within.dispatchEvent(new Event("restored"));
  }

  function follow() {
    kept = recall(name, kept);
    restore();
  }

  within.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    if (target.name) note(keyOf(target), isSwitch(target) ? target.checked : target.value);
  });
  addEventListener("storage", ({ key }) => key === name && follow());
  addEventListener("pageshow", ({ persisted }) => persisted && !warned && follow());
  restore();
  return { note, restore };
}
