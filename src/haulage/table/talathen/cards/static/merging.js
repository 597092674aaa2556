// Pasted rows are merged into the deck that was shown before them, unless the GM unticks that.

import { find } from "../../../web/static/dom.js";
import { recall, remember } from "../../../web/static/storage.js";

export const PASTED = "Pasted cells";
const STORED = "deck to merge into";

const merge = find("#merge", HTMLInputElement);

// The cells are read anew as they are mended, so they never merge into what they made themselves.
let base = recall(STORED, { key: "", name: "", made: "" });
let pasted = false;

/** @param {File} file that is about to be read */
export function mergeQuery(file) {
  pasted = file.name === PASTED;
  return pasted && merge.checked && base.key ? `&into=${base.key}` : "";
}

/** Take note of the deck that the page now shows, if any. */
export function noteShown() {
  const key = document.querySelector("#start")?.getAttribute("data-key") ?? "";
  if (pasted) {
    base = { ...base, made: key };
  } else if (!key || key !== base.made) {
    const name = document.querySelector("#shown h2")?.textContent ?? "";
    base = { key: key === "built-in" ? "" : key, name, made: "" };
  }
  remember(STORED, base);
  find("#merged-into", HTMLElement).textContent = base.name;
  merge.closest("label")?.toggleAttribute("hidden", !base.key);
}

noteShown();
