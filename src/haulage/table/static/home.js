// Starting a game, or opening a saved one.

import { playtest } from "../lab/static/start.js";
import { find, onClick, showRefusal } from "./page.js";
import { post } from "./requests.js";
import { sitter } from "./sitter.js";

/**
 * @param {string} kind
 * @param {object} body
 * @param {string} [hash]
 */
async function start(kind, body, hash = "") {
  const home = find("main", HTMLElement);
  home.inert = true; // A double click must not open two tables.
  const table = await post(`/new/${kind}`, body);
  if (table) location.assign(`/t/${table.token}${hash}`);
  home.inert = false;
}

/**
 * @param {string} game
 * @param {(form: HTMLFormElement) => unknown} begin
 */
function onStart(game, begin) {
  const form = find(`#new-${game}`, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    begin(form);
  });
}

/** @param {Element} seat */
function player(seat) {
  const name = find("input", HTMLInputElement, seat);
  const who = find("select", HTMLSelectElement, seat).value;
  return { name: name.value.trim() || name.placeholder, ...sitter(who) };
}

/** The map and the rules, or nothing once it has been said what is missing. */
async function chosenMap() {
  const [file] = packFile.files ?? [];
  if (!map.value && !file) return showRefusal("Choose the map's file first.");
  const ticked = new FormData(find("#new-logistico", HTMLFormElement));
  const rules = {
    ...(ticked.has("rotating_start") && { rotating_start: true }),
    ...(ticked.has("one_card") && { bonus_cards: 1 }),
  };
  return map.value ? { rules, map: map.value } : { rules, pack: await file?.text() };
}

onStart("logistico", async (form) => {
  const players = [...form.querySelectorAll(".seat")].map(player).filter((p) => p.bot !== "empty");
  const chosen = await chosenMap();
  const hash = players.some(({ remote }) => remote) ? "#invite" : "";
  if (chosen) await start("logistico", { players, ...chosen }, hash);
});

onClick("playtest-map", async () => {
  const chosen = await chosenMap();
  if (chosen) await playtest("logistico", chosen);
});

onClick("lesson", () => start("lesson", {}));

for (const action of ["delete", "bring-back"]) {
  onClick(action, async (token) => {
    if (await post(`/t/${token}/${action}`, {})) location.reload();
  });
}

const map = find("[name=map]", HTMLSelectElement);
const packFile = find("#pack", HTMLInputElement);
const showChooser = () => (packFile.hidden = map.value !== "");
map.addEventListener("change", showChooser);
addEventListener("pageshow", showChooser);

// Naming an empty seat fills it.
for (const seat of document.querySelectorAll(".seat")) {
  const who = find("select", HTMLSelectElement, seat);
  find("input", HTMLInputElement, seat).addEventListener("input", () => {
    if (who.value === "empty") who.value = "here";
  });
}

const chooser = find("#record", HTMLInputElement);
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) await start("record", file);
  chooser.value = ""; // So that the same file can be chosen again once it is mended.
});
