// The GM's dialog of pictures: sending, removing and searching. It is loaded when it is opened.

import { find, onClick, showRefusal } from "../../web/static/dom.js";
import { post } from "../../web/static/requests.js";
import { route } from "../../web/static/table.js";
import { updates } from "./update.js";

const body = find("#dialog-body", HTMLElement);
/** @type {Set<string>} the ids of the tiles whose files are on their way */
const sending = new Set();

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").trim().toLowerCase();

/** Show what only this page knows: the search, and the files that are on their way. */
function show() {
  const search = body.querySelector("#picture-search");
  if (!(search instanceof HTMLInputElement)) return;
  const wanted = folded(search.value);
  for (const tile of body.querySelectorAll(".picture-tiles li")) {
    if (sending.has(tile.id)) tile.setAttribute("aria-busy", "true");
    else tile.removeAttribute("aria-busy");
  }
  const kinds = [...body.querySelectorAll("section")];
  for (const kind of kinds) {
    const tiles = [...kind.querySelectorAll("li")];
    for (const tile of tiles) tile.hidden = !folded(tile.dataset.name ?? "").includes(wanted);
    kind.hidden = tiles.every((tile) => tile.hidden);
  }
  find("#no-such-name", HTMLElement).hidden = kinds.some((kind) => !kind.hidden);
}

/** @param {HTMLInputElement} input */
async function send(input) {
  const [file] = input.files ?? [];
  const id = input.closest("li")?.id;
  input.value = ""; // So that the same file can be chosen again once it is mended.
  if (!(file && id)) return;
  const { largest, tooLarge = "" } = find("#picture-search", HTMLElement).dataset;
  if (file.size > Number(largest)) return showRefusal(tooLarge);
  sending.add(id);
  show();
  await post(`${route}/pictures/${input.dataset.picture}`, file);
  sending.delete(id);
  show();
  updates.soon();
}

body.addEventListener("input", show);
body.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.picture) send(target);
});
onClick("remove-picture", async (path) => {
  await post(`${route}/${path}`, {}, "DELETE");
  updates.soon();
});
new MutationObserver(show).observe(body, { childList: true }); // An update resets the tiles.
