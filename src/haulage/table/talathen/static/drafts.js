// Keeping a half-filled form over a reload. The server draws these forms, so they come and go.

import { token } from "../../web/static/live.js";
import { recall, remember } from "../../web/static/storage.js";

const STORED = `drafts ${token}`;
const FIELDS = "form[data-kept] :is(input, select, textarea)";
const ABOUT_CARDS = /^(chief$|offer$|hand$|buy-|spend-|produce-)/; // forms' ids

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @type {Record<string, Record<string, string>>} by the form's id, and then the field's name */
let drafts = recall(STORED, {});

const filled = new WeakSet();

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
const isSwitch = (field) => field.type === "checkbox";

/** Fill in the fields that are new to the page. */
export function restoreDrafts() {
  // Once its cards are spent or sold, a form's draft must not come back with the next ones.
  const gone = (/** @type {string} */ id) => ABOUT_CARDS.test(id) && !document.getElementById(id);
  if (Object.keys(drafts).some(gone)) keepDrafts((id) => !gone(id));
  for (const field of /** @type {NodeListOf<Field>} */ (document.querySelectorAll(FIELDS))) {
    const value = drafts[field.form?.id ?? ""]?.[field.name];
    if (value !== undefined && !filled.has(field)) {
      if (isSwitch(field)) field.checked = Boolean(value);
      else field.value = value;
    }
    filled.add(field);
  }
}

/** @param {(id: string) => boolean} wanted whether to keep the draft of this form */
export function keepDrafts(wanted) {
  drafts = Object.fromEntries(Object.entries(drafts).filter(([id]) => wanted(id)));
  remember(STORED, drafts);
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.matches(FIELDS) && target.closest("form");
  if (!form) return;
  const fields = /** @type {Field[]} */ ([...form.querySelectorAll(`${FIELDS}[name]`)]);
  const valueOf = (/** @type {Field} */ each) =>
    isSwitch(each) && !each.checked ? "" : each.value;
  drafts[form.id] = Object.fromEntries(fields.map((each) => [each.name, valueOf(each)]));
  remember(STORED, drafts);
});
document.addEventListener("reset", ({ target }) => {
  if (target instanceof Element) keepDrafts((id) => id !== target.id);
});
