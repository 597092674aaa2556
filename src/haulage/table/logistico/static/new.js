// The set-up form. It keeps what was chosen for the next game, but for the title and the seed.

import { find, onClick, showRefusal } from "../../web/static/dom.js";
import { fieldsOf, onSubmit, postAndGo } from "../../web/static/forms.js";
import { keepFields } from "../../web/static/kept_fields.js";
import { playedBy } from "../../web/static/played_by.js";
import { post } from "../../web/static/requests.js";
import { startTable } from "../../web/static/setup.js";
import { chosenMap, showMap } from "../editor/static/offer.js";

const form = find("#new-logistico", HTMLFormElement);
const seats = [...form.querySelectorAll(".seat")];

/** @param {Element} seat */
function player(seat) {
  const { name, who } = fieldsOf(seat);
  return { name: name || find("input", HTMLInputElement, seat).placeholder, ...playedBy(who) };
}

/**
 * Post the chosen map and rules, and go on to the game or the playtest.
 * @param {string} path
 * @param {object} [more]
 * @param {string} [hash]
 */
async function goWithMap(path, more = {}, hash = "") {
  const ticked = fieldsOf(form);
  const rules = {
    ...(ticked.rotating_start && { rotating_start: true }),
    ...(ticked.one_card && { bonus_cards: 1 }),
  };
  const map = chosenMap();
  if (map) return postAndGo(path, { ...more, rules, map }, { hash });
  const [file] = find("#pack", HTMLInputElement).files ?? [];
  if (!file) return showRefusal("Choose the map's file first.");
  const { text, warnings } = (await post("/text", file)) ?? {};
  if (text) await postAndGo(path, { ...more, rules, pack: text }, { hash, warnings });
}

form.addEventListener("restored", () => {
  // A bot that the server no longer has leaves its menu blank.
  for (const menu of form.querySelectorAll("select"))
    if (menu.selectedIndex < 0) menu.selectedIndex = 0;
  showMap();
});
const kept = keepFields(form, "new game");

onSubmit("#new-logistico", () => {
  const { title, shuffled } = fieldsOf(form);
  const players = seats.map(player).filter(({ bot }) => bot !== "empty");
  const hash = players.some(({ remote }) => remote) ? "#invite" : "";
  const start = () => goWithMap("/new/logistico", { title, shuffled, players }, hash);
  startTable(start, kept, ["title", "seed"]);
});
onClick("playtest-map", () => goWithMap("/lab/new/logistico?ask=true"));

// Naming an empty seat fills it.
for (const seat of seats) {
  const who = find("select", HTMLSelectElement, seat);
  find("input", HTMLInputElement, seat).addEventListener("input", () => {
    if (who.value !== "empty") return;
    who.value = "here";
    who.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
