// The form for a group's own crew and books. It keeps its own state, and the server checks it.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf } from "../../web/static/forms.js";
import { onStart } from "./start.js";

const CREW = ["players", "characters", "ships", "squadrons"];
const REFERRED_TO = ["players", "characters", "ships"];

/** @param {string} id */
const list = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
const rows = (id) => [...list(id).children].map((row) => fieldsOf(row));

/** @param {string} id */
function addRow(id) {
  list(id).append(find(`#blank-${id}`, HTMLTemplateElement).content.cloneNode(true));
  find("li:last-child [name]", HTMLElement, list(id)).focus();
}

/** @param {Element | null} row */
function removeRow(row) {
  if (!row?.parentElement) return;
  follow(row.parentElement.id, fieldsOf(row).name, "");
  row.remove();
}

/**
 * The fields that name a player, a character or a ship follow when it is renamed or removed.
 * @param {string} id
 * @param {string} former
 * @param {string} name
 */
function follow(id, former, name) {
  for (const input of document.querySelectorAll("input")) {
    const refers = input.list?.id === `names-${id}` && input.value.trim() === former?.trim();
    if (former && refers) input.value = name;
  }
}

function stockpile() {
  /** @type {Record<string, number>} */
  const counts = Object.create(null);
  for (const { card, count } of rows("stockpile")) counts[card] = (counts[card] ?? 0) + count;
  return counts;
}

onStart("#own-crew", (form) => {
  const players = rows("players");
  const posts = Object.entries(fieldsOf(list("posts"))).filter(([, holder]) => holder);
  const made = Object.entries(fieldsOf(list("manufacturing")));
  const worlds = [...list("diplomacy").children];
  const setup = {
    ...fieldsOf(list("economy")),
    manufacturing: Object.fromEntries(made.map(([name, n]) => [name.replace("of:", ""), n])),
    stockpile: stockpile(),
    players: players.map(({ name, clout }) => ({ name, clout })),
    credits: Object.fromEntries(players.map(({ name, credits }) => [name, credits])),
    characters: rows("characters").map(({ player, ship, ...rest }) => {
      return { ...rest, player: player || null, ship: ship || null };
    }),
    posts: Object.fromEntries(posts),
    ships: rows("ships"),
    squadrons: rows("squadrons"),
    diplomacy: Object.fromEntries(worlds.map((w) => [w.getAttribute("data-world"), fieldsOf(w)])),
  };
  const chief = players.find((player) => player.chief)?.name;
  return { pack: form.dataset.pack, setup, chief, contracts: rows("contracts") };
});

onClick("add", addRow);
onClick("remove", (_, button) => removeRow(button.closest("li")));
onClick("empty", () => CREW.flatMap((id) => [...list(id).children]).forEach(removeRow));

for (const id of REFERRED_TO) {
  list("own-crew").addEventListener("focusin", () => {
    list(`names-${id}`).replaceChildren(...rows(id).map(({ name }) => new Option(name)));
  });
  list(id).addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.name !== "name") return;
    follow(id, target.defaultValue, target.value);
    target.defaultValue = target.value;
  });
}
