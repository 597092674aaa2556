// On the home page: a look at a fresh map, and the map that the editor has handed over.

import { recall } from "../../static/memory.js";
import { find, onClick } from "../../static/page.js";
import { post } from "../../static/requests.js";

const SEEDS = 1_000_000;

const menu = find("#new-logistico [name=map]", HTMLSelectElement);
const figure = find("#fresh", HTMLElement);
const seed = find("#seed", HTMLInputElement);
const caption = find("#fresh-name", HTMLElement);

/** The seed goes into the menu's value, so that the game starts on the map that is shown. */
async function show() {
  const [option] = menu.selectedOptions;
  const [kind, size] = menu.value.split(" ");
  figure.hidden = seed.disabled = kind !== "fresh";
  if (!option || figure.hidden || !seed.reportValidity()) return;
  seed.value ||= String(Math.floor(Math.random() * SEEDS));
  const map = (option.value = `fresh ${size} ${seed.valueAsNumber}`);
  figure.ariaBusy = "true";
  caption.textContent = "Charting…";
  const answer = await post("/editor/choice/board", { map });
  if (menu.value !== map) return;
  figure.ariaBusy = "false";
  caption.textContent = answer?.name ?? "";
  find("#fresh-board", HTMLElement).innerHTML = answer?.board ?? "";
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
