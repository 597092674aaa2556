// Bringing a sheet by choosing, dropping or pasting it, and starting a campaign from it.

import { recall, remember } from "../../static/memory.js";
import { find } from "../../static/page.js";
import { post } from "../../static/requests.js";

const shown = find("#shown", HTMLElement);
const chooser = find("#sheet", HTMLInputElement);
const cells = find("#cells", HTMLTextAreaElement);
let latest = 0;

/**
 * @param {Blob} content
 * @param {string} name
 */
async function read(content, name) {
  const mine = ++latest;
  shown.inert = true; // What it shows is no longer what was brought.
  const answer = await post(`/decks/read?${new URLSearchParams({ name })}`, content);
  if (mine !== latest) return;
  shown.inert = false;
  if (!answer) return;
  shown.innerHTML = answer.shown;
  history.replaceState(null, "", answer.key ? `?pack=${answer.key}` : location.pathname);
  shown.focus({ preventScroll: true });
  shown.scrollIntoView();
}

function readCells() {
  remember("pasted-cells", cells.value);
  return read(new Blob([cells.value]), "Pasted cells");
}

chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) await read(file, file.name);
  chooser.value = ""; // So that the same file can be chosen again once it is mended.
});

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  read(file, file.name);
});

cells.value ||= recall("pasted-cells", "");
cells.addEventListener("input", (event) => {
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") readCells();
  else remember("pasted-cells", cells.value);
});
find("#paste", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  readCells();
});

shown.addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = find("[name=players]", HTMLInputElement, shown).value;
  const players = typed.split(",").filter((name) => name.trim());
  const { key } = find("#start", HTMLFormElement).dataset;
  shown.inert = true; // A double click must not open two tables.
  const table = await post("/new/talathen", { pack: key, players });
  if (table) location.assign(`/t/${table.token}`);
  shown.inert = false;
});
