// The form for a group's own crew and books. The browser keeps it, and the server checks it.
// Each row has an id, by which other fields refer to it whatever it is called.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf } from "../../web/static/forms.js";
import { keepFields } from "../../web/static/kept_fields.js";
import { forget, recall } from "../../web/static/storage.js";
import { onStart } from "./start.js";

const CREW = ["players", "characters", "ships", "squadrons"];
const OFFICES = ["chief", "fighter_commander"];

const form = find("#own-crew", HTMLFormElement);

/** @param {string} id */
const list = (id) => find(`#${id}`, HTMLElement);
/** @param {string} id */
const items = (id) => [...list(id).children];
/** @param {string} id */
const rows = (id) => items(id).map((row) => fieldsOf(row));
/** @param {Element} row */
const idOf = (row) => row.getAttribute("data-row") ?? "";
/** @param {string} id */
const rowWith = (id) => form.querySelector(`[data-row="${CSS.escape(id)}"]`);
/** @param {Element | null} row */
const nameIn = (row) => row && find("[name=name]", HTMLInputElement, row).value.trim();

/** Packs with the same crew share what was typed, so that it outlasts a change of cards. */
const STORED_AS = `crew form ${CREW.flatMap(items).map(idOf).join(" ")}`;

/** @type {Record<string, boolean>} the rows that were added, and false for those removed */
let changedRows = {};

/** Add and remove rows, until they are as `changedRows` says. */
function arrangeRows() {
  for (const [id, wanted] of Object.entries(changedRows)) {
    const [kind = ""] = id.split(":");
    if (!wanted) rowWith(id)?.remove();
    else if (!rowWith(id) && !list(kind).closest("[hidden]")) {
      list(kind).append(find(`#blank-${kind}`, HTMLTemplateElement).content.cloneNode(true));
      list(kind).lastElementChild?.setAttribute("data-row", id);
    }
  }
  offerNames();
}

/** @param {[string, boolean][]} changes */
function changeRows(changes) {
  kept.note("rows", Object.assign(changedRows, Object.fromEntries(changes)));
  arrangeRows();
}

/** Bring up to date the menus that choose a player, a character or a ship. */
function offerNames() {
  for (const menu of form.querySelectorAll("select")) {
    const { oneOf } = menu.dataset;
    if (!oneOf) continue;
    const chosen = menu.value;
    menu.length = 1;
    items(oneOf).forEach((row, index) => {
      menu.add(new Option(nameIn(row) || `Row ${index + 1}`, idOf(row)));
    });
    menu.value = rowWith(chosen) ? chosen : "";
  }
}

/** @param {HTMLInputElement} ticked an office, which one player holds */
function untickOtherHolders(ticked) {
  for (const box of list("players").querySelectorAll("input")) {
    if (box.checked && box !== ticked && box.name === ticked.name) box.click();
  }
}

function stockpile() {
  /** @type {Record<string, number>} */
  const counts = Object.create(null);
  for (const { card, count } of rows("stockpile")) counts[card] = (counts[card] ?? 0) + count;
  return counts;
}

function campaign() {
  const players = rows("players");
  const posts = Object.entries(fieldsOf(list("posts"))).filter(([, holder]) => holder);
  const made = Object.entries(fieldsOf(list("manufacturing")));
  const worlds = items("diplomacy");
  const setup = {
    ...fieldsOf(list("economy")),
    manufacturing: Object.fromEntries(made.map(([name, n]) => [name.replace("of:", ""), n])),
    stockpile: stockpile(),
    players: players.map(({ name, clout }) => ({ name, clout })),
    credits: Object.fromEntries(players.map(({ name, credits }) => [name, credits])),
    characters: rows("characters").map(({ player, ship, ...rest }) => {
      return { ...rest, player: nameIn(rowWith(player)), ship: nameIn(rowWith(ship)) };
    }),
    posts: Object.fromEntries(posts.map(([post, holder]) => [post, nameIn(rowWith(holder))])),
    ships: rows("ships"),
    squadrons: rows("squadrons"),
    diplomacy: Object.fromEntries(worlds.map((w) => [w.getAttribute("data-world"), fieldsOf(w)])),
  };
  const holders = OFFICES.map((office) => [office, players.find((each) => each[office])?.name]);
  return {
    pack: form.dataset.pack,
    setup,
    ...Object.fromEntries(holders),
    contracts: rows("contracts"),
  };
}

form.addEventListener("restored", offerNames);
form.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (OFFICES.includes(target.name) && target.checked) untickOtherHolders(target);
  if (target.name === "name") offerNames();
});

const kept = keepFields(form, STORED_AS, (notes) => {
  changedRows = { ...Object(notes.rows) };
  arrangeRows();
});
list("resumed").hidden = !recall(STORED_AS, null);
onStart("#own-crew", kept, campaign);

onClick("add", (kind) => {
  // No key of a pack has a plus in it.
  changeRows([[`${kind}:+${crypto.getRandomValues(new Uint32Array(1))}`, true]]);
  find("li:last-child [name]", HTMLElement, list(kind)).focus();
});
onClick("remove", (_, button) => changeRows([[idOf(button.parentElement ?? button), false]]));
onClick("empty", () => changeRows(CREW.flatMap(items).map((row) => [idOf(row), false])));
onClick("reset", () => {
  forget(STORED_AS);
  location.reload();
});
