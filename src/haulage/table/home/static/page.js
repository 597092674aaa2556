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

/** The map and the rules, or nothing once it has been said what is missing. */
async function chosenMap() {
  const [file] = packFile.files ?? [];
  if (!map.value && !file) return showRefusal("Choose the map's file first.");
  const ticked = fieldsOf(find("#new-logistico", HTMLFormElement));
  const rules = {
    ...(ticked.rotating_start && { rotating_start: true }),
    ...(ticked.one_card && { bonus_cards: 1 }),
  };
  return map.value ? { rules, map: map.value } : { rules, pack: await file?.text() };
}

onSubmit("#new-logistico", async (form) => {
  const players = [...form.querySelectorAll(".seat")].map(player).filter((p) => p.bot !== "empty");
  const chosen = await chosenMap();
  const hash = players.some(({ remote }) => remote) ? "#invite" : "";
  if (chosen) await postAndGo("/new/logistico", { players, ...chosen }, hash);
});

onClick("playtest-map", async () => {
  const chosen = await chosenMap();
  if (chosen) await postAndGo("/lab/new/logistico", chosen);
});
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
