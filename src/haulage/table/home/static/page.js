// The home page: starting a game or a playtest, opening a saved game, and deleting a table.

import { find, onClick, showRefusal } from "../../web/static/dom.js";
import { fieldsOf, named, onFile, onSubmit, postAndGo } from "../../web/static/forms.js";
import { playedBy } from "../../web/static/played_by.js";
import { post } from "../../web/static/requests.js";

const map = find("[name=map]", HTMLSelectElement);
const packFile = find("#pack", HTMLInputElement);

/** @param {Element} seat */
function player(seat) {
  const name = find("input", HTMLInputElement, seat);
  const who = find("select", HTMLSelectElement, seat).value;
  return { name: name.value.trim() || name.placeholder, ...playedBy(who) };
}

/**
 * Post the chosen map and rules, and go on to the game or the playtest.
 * @param {string} path
 * @param {object} [more]
 * @param {string} [hash]
 */
async function goWithMap(path, more = {}, hash = "") {
  const ticked = fieldsOf(find("#new-logistico", HTMLFormElement));
  const rules = {
    ...(ticked.rotating_start && { rotating_start: true }),
    ...(ticked.one_card && { bonus_cards: 1 }),
  };
  if (map.value) return postAndGo(path, { ...more, rules, map: map.value }, { hash });
  const [file] = packFile.files ?? [];
  if (!file) return showRefusal("Choose the map's file first.");
  const { text, warnings } = (await post("/text", file)) ?? {};
  if (text) await postAndGo(path, { ...more, rules, pack: text }, { hash, warnings });
}

onSubmit("#new-logistico", (form) => {
  const players = [...form.querySelectorAll(".seat")].map(player).filter((p) => p.bot !== "empty");
  goWithMap("/new/logistico", { players }, players.some(({ remote }) => remote) ? "#invite" : "");
});

onClick("playtest-map", () => goWithMap("/lab/new/logistico"));
onClick("playtest-economy", () =>
  postAndGo("/lab/new/cards/built-in", { rulings: fieldsOf(document, "[data-ruling]") }),
);
onFile("#playtest-file", (file) => postAndGo(named("/lab/new/file", file), file));
onFile("#record", (file) => postAndGo("/new/record", file));

for (const action of ["delete", "bring-back"]) {
  onClick(action, async (token) => {
    if (await post(`/t/${token}/${action}`, {})) location.reload();
  });
}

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
