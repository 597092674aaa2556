// Swapping in the parts of a page that have changed, without wiping what someone is typing.

import { find } from "./page.js";

/** @type {Map<string, string>} */
const shown = new Map();

/** @param {Record<string, string>} parts Markup from the server, by the id that it goes in. */
export function showParts(parts) {
  for (const [id, markup] of Object.entries(parts)) {
    if (shown.get(id) === markup) continue;
    shown.set(id, markup);
    const part = find(`#${id}`, Element);
    const restorations = [...part.querySelectorAll("[id], [name]")].map(restoration);
    part.innerHTML = markup;
    for (const restore of restorations) restore();
  }
}

/**
 * @param {Element} old
 * @returns {() => void} carries what the user did to it over to its successor
 */
function restoration(old) {
  const form = CSS.escape(old.closest("form")?.id || "none");
  const name = CSS.escape(old.getAttribute("name") ?? "");
  const selector = old.id ? `#${CSS.escape(old.id)}` : `#${form} [name="${name}"]`;
  const focused = old === document.activeElement;
  return () => {
    const successor = document.querySelector(selector);
    if (!(successor instanceof HTMLElement)) return;
    carryOver(old, successor);
    if (focused) successor.focus({ preventScroll: true });
  };
}

/**
 * @param {Element} old
 * @param {HTMLElement} successor
 */
function carryOver(old, successor) {
  if (old instanceof HTMLDetailsElement && successor instanceof HTMLDetailsElement) {
    successor.open = old.open;
  } else if (old instanceof HTMLInputElement && successor instanceof HTMLInputElement) {
    if (old.value !== old.defaultValue) successor.value = old.value;
    if (old.checked !== old.defaultChecked) successor.checked = old.checked;
  } else if (old instanceof HTMLSelectElement && successor instanceof HTMLSelectElement) {
    const initial = old.querySelector("[selected]") ?? old.options[0];
    const offered = [...successor.options].some((option) => option.value === old.value);
    if (old.selectedOptions[0] !== initial && offered) successor.value = old.value;
  }
}
