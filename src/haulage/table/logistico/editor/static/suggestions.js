// Accepting the links and the cards that the server suggests.

import { find, onClick } from "../../../web/static/dom.js";
import { change, onChange } from "./state.js";
import { reshape, withKey } from "./draft.js";
import { isCurrent, review } from "./review.js";

/** @param {string | undefined} kind or none, for every kind */
const suggested = (kind) => review.links.filter((link) => !kind || link.kind === kind);

onClick("accept", (kind) =>
  change((draft) => {
    draft.links.push(...suggested(kind));
    reshape(draft);
  }),
);

onClick("add-cards", () =>
  change(({ places }) => {
    for (const [area, card] of review.cards) Object.assign(withKey(places, area) ?? {}, { card });
  }),
);

onChange(() => {
  const stale = !isCurrent();
  for (const button of document.querySelectorAll("button")) {
    const kind = button.dataset.accept;
    if (kind === undefined) continue;
    const { length } = suggested(kind);
    button.disabled = stale || !length;
    if (kind) button.textContent = length ? `Accept ${length}` : "None";
  }
  const cards = find("[data-add-cards]", HTMLButtonElement);
  cards.disabled = stale || !review.cards.length;
  cards.textContent = `Fill in ${review.cards.length || "the rest"} for me`;
});
