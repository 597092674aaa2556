// Choosing, adding and naming the island that new areas join.

import { find, onClick } from "../../static/page.js";
import { tint } from "./canvas.js";
import { change, desk, onChange, take } from "./desk.js";
import { addIsland, withKey } from "./draft.js";
import { bind, rename } from "./fields.js";

const chips = find("#islands", HTMLElement);
const name = find("#island-name", HTMLInputElement);

export function currentIsland() {
  return withKey(desk.draft.islands, desk.island) ?? desk.draft.islands.at(-1);
}

bind(
  "#island-name",
  () => currentIsland()?.name,
  ({ value }) => {
    if (!currentIsland()) addIsland(desk.draft);
    rename(currentIsland(), value);
  },
);

onClick("island", (key) => take({ island: Number(key), chosen: null }));
onClick("new-island", () => {
  change((draft) => (desk.island = addIsland(draft)));
  take({ chosen: null });
  name.focus();
  name.select();
});

onChange(() => {
  const { islands, places } = desk.draft;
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
