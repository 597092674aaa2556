// The form for a group's own crew and books. It keeps its own state, and the server checks it.

import { find, onClick, showRefusal } from "../../static/page.js";
import { settings } from "./settings.js";
import { onStart } from "./start.js";

const CREW = ["players", "characters", "ships", "squadrons"];
const REFERRED_TO = { players: "player", ships: "ship" };

/** @param {string} id */
const list = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
const rows = (id) => [...list(id).children].map((row) => settings(row));

/** @param {string} id */
function addRow(id) {
  list(id).append(find(`#blank-${id}`, HTMLTemplateElement).content.cloneNode(true));
  find("li:last-child [name]", HTMLElement, list(id)).focus();
}

function stockpile() {
  /** @type {Record<string, number>} */
  const counts = {};
  for (const { card, count } of rows("stockpile")) counts[card] = (counts[card] ?? 0) + count;
  return counts;
}

onStart("#muster", () => {
  const players = rows("players");
  const officers = rows("characters").filter(({ post }) => post);
  const posts = Object.fromEntries(officers.map(({ post, name }) => [post, name]));
  const rival = officers.find(({ post, name }) => posts[post] !== name);
  if (rival) return showRefusal(`${rival.name} and ${posts[rival.post]} have the same post.`);
  const worlds = [...list("diplomacy").children];
  const setup = {
    ...settings(list("economy")),
    manufacturing: settings(list("manufacturing")),
    stockpile: stockpile(),
    players: players.map(({ name, clout }) => ({ name, clout })),
    credits: Object.fromEntries(players.map(({ name, credits }) => [name, credits])),
    characters: rows("characters").map(({ post, player, ship, ...rest }) => {
      return { ...rest, player: player || null, ship: ship || null };
    }),
    posts,
    ships: rows("ships"),
    squadrons: rows("squadrons"),
    diplomacy: Object.fromEntries(worlds.map((w) => [w.getAttribute("data-world"), settings(w)])),
  };
  return { setup, chief: players.find(({ chief }) => chief)?.name, contracts: rows("contracts") };
});

onClick("add", addRow);
onClick("remove", (_, button) => button.closest("li")?.remove());
onClick("empty", () => CREW.forEach((id) => list(id).replaceChildren()));

for (const [id, field] of Object.entries(REFERRED_TO)) {
  list("characters").addEventListener("focusin", () => {
    list(`names-${id}`).replaceChildren(...rows(id).map(({ name }) => new Option(name)));
  });
  // A player or a ship that is renamed keeps its characters.
  list(id).addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.name !== "name") return;
    const former = target.defaultValue;
    target.defaultValue = target.value;
    for (const input of list("characters").querySelectorAll("input")) {
      if (former && input.name === field && input.value === former) input.value = target.value;
    }
  });
}
