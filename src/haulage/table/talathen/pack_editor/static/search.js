// The search box over the list of the whole pack.

import { find } from "../../../web/static/dom.js";
import { onSubmit } from "../../../web/static/forms.js";

/** @param {string} text without what nobody types into a search: capitals and accents */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {string} typed */
export function search(typed) {
  const words = plain(typed).split(/\s+/);
  const has = (/** @type {Element} */ part) =>
    words.every((word) => plain(part.textContent ?? "").includes(word));
  const entries = [...document.querySelectorAll(".edit-entries li")];
  for (const entry of entries) {
    entry.toggleAttribute("hidden", !has(entry));
    entry.classList.toggle("by-name", has(find("strong", HTMLElement, entry)));
  }
  find("#edit-nothing", HTMLElement).hidden = entries.some(has);
}

// Enter opens the entry that is shown first.
onSubmit("#edit-search", () => {
  const first = (/** @type {string} */ which) =>
    document.querySelector(`.edit-entries ${which} button`);
  const entry = first(".by-name") ?? first("li:not([hidden])");
  if (entry instanceof HTMLElement) entry.click();
});
