// A roll with real dice or a changed pool. The server reads it back as it is entered.

import { inTurn } from "../../static/live.js";
import { confirmed, find, onClick } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { post } from "../../static/requests.js";
import { give, route } from "./scene.js";

const dialog = find("#roller", HTMLDialogElement);
const form = find("#rolling", HTMLFormElement);
const field = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);

let start = "";
let doubt = "";

function order() {
  const changes = field("changes").value.trim();
  const symbols = field("symbols").value.trim();
  const entry = new FormData(form).get("entry");
  return [start, changes && `with ${changes}`, symbols && `= ${entry} ${symbols}`].join(" ");
}

function readBack() {
  const typed = field("symbols").value.trim();
  find("#roll", HTMLElement).textContent = typed ? "Enter this roll" : "Let the table roll";
  return inTurn(async () => {
    const reading = await post(`${route}/reading`, { line: order() });
    if (reading) showParts(reading.parts);
    doubt = reading?.doubt ?? "";
  });
}

/**
 * @param {string} name
 * @param {(words: string[]) => string[]} change
 */
function edit(name, change) {
  field(name).value = change(field(name).value.split(/\s+/).filter(Boolean)).join(" ");
  readBack();
}

onClick("roll", (text, button) => {
  start = text;
  field("changes").value = field("symbols").value = ""; // The kind of entry is a habit, and stays.
  find("#roller-title", HTMLElement).textContent = button.getAttribute("data-title");
  showParts({ reading: "" });
  dialog.showModal();
  readBack();
});
onClick("tap", (word, key) => edit(key.getAttribute("data-into") ?? "", (all) => [...all, word]));
onClick("erase", (name) => edit(name, (words) => words.slice(0, -1)));
form.addEventListener("input", readBack);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await readBack();
  if (doubt && !(await confirmed(`${doubt} Enter it all the same?`))) return;
  give(order(), () => dialog.close());
});
