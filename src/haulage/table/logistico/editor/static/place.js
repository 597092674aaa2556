// The form for the chosen place.

import { find, onClick } from "../../../web/static/dom.js";
import { frame } from "./canvas.js";
import { change, state, onChange } from "./state.js";
import { isSea, removePlace, reshape, withKey } from "./draft.js";
import { bind, rename } from "./fields.js";

const form = find("#place", HTMLElement);
const island = find("#place-island", HTMLSelectElement);
const card = find("#place-card", HTMLSelectElement);
const airfield = find("#place-airfield", HTMLInputElement);

const chosen = () => withKey(state.draft.places, state.chosen);

/** @param {Partial<import("./draft.js").Place>} changes */
function set(changes) {
  change((draft) => {
    Object.assign(chosen() ?? {}, changes);
    if ("island" in changes) reshape(draft);
  });
}

/**
 * @param {HTMLSelectElement} menu
 * @param {[string, number | null][]} choices
 * @param {number | null} value
 */
function offer(menu, choices, value) {
  // Only if they differ: a menu that is open would close.
  if (menu.dataset.choices !== (menu.dataset.choices = JSON.stringify(choices))) {
    menu.replaceChildren(...choices.map(([label, key]) => new Option(label, String(key ?? ""))));
  }
  menu.value = String(value ?? "");
}

bind(
  "#place-name",
  () => chosen()?.name,
  ({ value }) => rename(chosen(), value),
);
find("#place-name", HTMLElement).addEventListener("keydown", ({ key }) => {
  if (key === "Enter") frame.focus();
});
island.addEventListener("change", () => set({ island: Number(island.value) }));
card.addEventListener("change", () => set({ card: card.value ? Number(card.value) : null }));
airfield.addEventListener("change", () => set({ airfield: airfield.checked }));
onClick("remove", () => {
  const place = chosen();
  state.chosen = null;
  if (place) change((draft) => removePlace(draft, place.key));
  frame.focus();
});

onChange(() => {
  const { islands, places } = state.draft;
  const place = chosen();
  form.hidden = !place || state.step === "links";
  if (!place) return;
  form.classList.toggle("of-sea", isSea(place));
  airfield.checked = place.airfield;
  /** @type {(thing: import("./draft.js").Named) => [string, number]} */
  const choice = ({ name, key }) => [name, key];
  offer(island, islands.map(choice), place.island);
  offer(card, [["No card", null], ...places.filter(isSea).map(choice)], place.card);
});
