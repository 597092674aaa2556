// On the home page: a look at a fresh map, and the map that the editor has handed over.

import { recall } from "../../../web/static/storage.js";
import { find, onClick } from "../../../web/static/dom.js";
import { refresher } from "../../../web/static/refresh.js";
import { post } from "../../../web/static/requests.js";

const SEEDS = 1_000_000;

const menu = find("#new-logistico [name=map]", HTMLSelectElement);
const figure = find("#fresh", HTMLElement);
const seed = find("#seed", HTMLInputElement);
const caption = find("#fresh-name", HTMLElement);

const board = refresher(
  async () => (await post("/editor/choice/board", { map: menu.value })) ?? { name: "", board: "" },
  (answer) => {
    figure.ariaBusy = "false";
    caption.textContent = answer.name;
    find("#fresh-board", HTMLElement).innerHTML = answer.board;
  },
);

/** Show the fresh map. The seed goes into the menu's value, so that the game starts on it. */
function show() {
  const [option] = menu.selectedOptions;
  const [kind, size] = menu.value.split(" ");
  figure.hidden = seed.disabled = kind !== "fresh";
  if (!option || figure.hidden || !seed.reportValidity()) return;
  seed.value ||= String(Math.floor(Math.random() * SEEDS));
  option.value = `fresh ${size} ${seed.valueAsNumber}`;
  figure.ariaBusy = "true";
  caption.textContent = "Charting…";
  board.now();
}

function takeEditedMap() {
  const { name, text } = recall("map to play", { name: "", text: "" });
  if (!text) return;
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], name, { type: "application/json" }));
  find("#pack", HTMLInputElement).files = transfer.files;
  menu.value = "";
  menu.dispatchEvent(new Event("change"));
  menu.form?.scrollIntoView();
}

menu.addEventListener("change", show);
seed.addEventListener("change", show);
onClick("another", () => {
  seed.value = "";
  show();
});
// Not before, since a browser fills in what was chosen last time once the page has loaded.
addEventListener("pageshow", () => (location.hash === "#edited" ? takeEditedMap() : show()));
