// Swapping in the parts of a page that have changed, without wiping what someone is typing.

import { find } from "./dom.js";

/** @type {Map<string, { markup: string, digest?: number }>} by id */
const shown = new Map();

/** The server's digests of the parts that are shown, so that it need not send them again. */
export const digests = () => [...shown.values()].flatMap(({ digest }) => digest ?? []);

/**
 * @param {Record<string, string>} parts Markup from the server, by the id that it goes in.
 * @param {Record<string, number>} [digests]
 */
export function showParts(parts, digests = {}) {
  for (const [id, markup] of Object.entries(parts)) {
    if (shown.get(id)?.markup !== markup) replace(find(`#${id}`, Element), markup);
    shown.set(id, { markup, digest: digests[id] });
  }
}

/**
 * @param {Element} part
 * @param {string} markup
 */
function replace(part, markup) {
  const focused = part.contains(document.activeElement);
  const restorations = [...part.querySelectorAll("[id], [name]")].map(restoration);
  part.innerHTML = markup;
  for (const restore of restorations) restore();
  const lost = focused && document.activeElement === document.body;
  if (lost && part instanceof HTMLElement) part.focus({ preventScroll: true });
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
