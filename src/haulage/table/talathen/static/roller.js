// A roll with real dice or a changed pool. The server reads it back as it is entered.

import { confirmed, find, onClick } from "../../web/static/dom.js";
import { onSubmit } from "../../web/static/forms.js";
import { showParts } from "../../web/static/parts.js";
import { refresher } from "../../web/static/refresh.js";
import { post } from "../../web/static/requests.js";
import { route } from "../../web/static/table.js";
import { give, seen } from "./update.js";

const dialog = find("#roller", HTMLDialogElement);
const form = find("#rolling", HTMLFormElement);
const field = (/** @type {string} */ name) => find(`[name=${name}]`, HTMLInputElement, form);

let start = "";
let doubt = "";
let version = -1; // the table's when the roller opened, which has hidden the board since

function order() {
  const changes = field("changes").value.trim();
  const symbols = field("symbols").value.trim();
  const entry = new FormData(form).get("entry");
  return [start, changes && `with ${changes}`, symbols && `= ${entry} ${symbols}`].join(" ");
}

const reading = refresher(
  async () => (await post(`${route}/reading`, { line: order() })) ?? { parts: {} },
  (answer) => {
    showParts(answer.parts);
    doubt = answer.doubt ?? "";
  },
);

function readBack() {
  const typed = field("symbols").value.trim();
  find("#roll", HTMLElement).textContent = typed ? "Enter this roll" : "Let the table roll";
  reading.soon();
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
  version = seen.version;
  field("changes").value = field("symbols").value = ""; // The kind of entry is a habit, and stays.
  find("#roller-title", HTMLElement).textContent = button.getAttribute("data-title");
  showParts({ reading: "" });
  dialog.showModal();
  readBack();
});
onClick("tap", (word, key) => edit(key.getAttribute("data-into") ?? "", (all) => [...all, word]));
onClick("erase", (name) => edit(name, (words) => words.slice(0, -1)));
form.addEventListener("input", readBack);
onSubmit("#rolling", async () => {
  await reading.now();
  if (doubt && !(await confirmed(`${doubt} Enter it all the same?`))) return;
  await give(order(), () => dialog.close(), version);
  version = seen.version;
});
