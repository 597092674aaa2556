// The dialog in which a setting or a card is picked from a list.

import { find, onClick } from "../../web/static/dom.js";
import { refresher } from "../../web/static/refresh.js";
import { postUntilAnswered } from "../../web/static/requests.js";

const dialog = find("#picker", HTMLDialogElement);
const search = find("#search", HTMLInputElement);
const list = find("#settings", HTMLElement);

/** @type {{ costs: boolean, take: (name: string) => unknown }} */
let picking = { costs: false, take: () => {} };

const listing = refresher(
  (_, wanted) => {
    const body = { search: search.value, costs: picking.costs };
    return postUntilAnswered(`${location.pathname}/settings`, body, () => dialog.open && wanted());
  },
  ({ markup }) => (list.innerHTML = markup),
);

/**
 * @param {boolean} costs whether only the cards' costs are listed
 * @param {(name: string) => unknown} take
 */
export function pick(costs, take) {
  picking = { costs, take };
  find("#picker-title", HTMLElement).textContent = costs ? "Pick a card" : "Pick a setting";
  search.value = "";
  list.replaceChildren();
  dialog.showModal();
  // On a phone, the keyboard would hide the list.
  if (!matchMedia("(pointer: coarse)").matches) search.focus();
  listing.now();
}

search.addEventListener("input", listing.soon);
onClick("close", () => dialog.close());
onClick("setting", (name) => {
  dialog.close();
  picking.take(name);
});
