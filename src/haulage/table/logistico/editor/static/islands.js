// Choosing, adding and naming the island that new areas join.

import { find, onClick } from "../../../web/static/dom.js";
import { tint } from "./canvas.js";
import { change, state, onChange, take } from "./state.js";
import { addIsland, withKey } from "./draft.js";
import { bind, rename } from "./fields.js";

const chips = find("#islands", HTMLElement);
const name = find("#island-name", HTMLInputElement);

export function currentIsland() {
  return withKey(state.draft.islands, state.island) ?? state.draft.islands.at(-1);
}

bind(
  "#island-name",
  () => currentIsland()?.name,
  ({ value }) => {
    if (!currentIsland()) addIsland(state.draft);
    rename(currentIsland(), value);
  },
);

onClick("island", (key) => take({ island: Number(key), chosen: null }));
onClick("new-island", () => {
  change((draft) => (state.island = addIsland(draft)));
  take({ chosen: null });
  name.focus();
  name.select();
});

onChange(() => {
  const { islands, places } = state.draft;
  // Buttons are reused, so that one is not swapped away from under a click or the focus.
  while (chips.children.length > islands.length) chips.lastElementChild?.remove();
  islands.forEach((island, number) => {
    const chip = chips.children[number] ?? chips.appendChild(document.createElement("button"));
    const label = `${island.name} · ${places.filter((p) => p.island === island.key).length}`;
    if (chip.textContent !== label) chip.textContent = label;
    chip.className = `chip ${tint(island.key)}`;
    chip.ariaPressed = String(island === currentIsland());
    chip.setAttribute("data-island", String(island.key));
  });
});
