// The sheets that open over the board.

import { inTurn, token } from "../../static/live.js";
import { recall, remember } from "../../static/memory.js";
import { find, onClick } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { post } from "../../static/requests.js";
import { route, seen, show, showing } from "./scene.js";

const LONG_ABSENCE = 3 * 24 * 60 * 60 * 1000;
const dialog = find("#sheet", HTMLDialogElement);

/**
 * @param {string} sheet
 * @param {string} about
 */
function open(sheet, about = "") {
  inTurn(async () => {
    if (!dialog.open) showParts({ "sheet-body": "" }); // Nothing typed last time comes back.
    Object.assign(showing, { sheet, about });
    await show();
    if (!dialog.open) dialog.showModal();
  });
}

/** @param {string} played */
function goBack(played) {
  const anew = dialog.querySelector("#anew:checked") !== null;
  const body = { version: seen.version, played: Number(played), anew };
  inTurn(async () => {
    if (await post(`${route}/back`, body)) dialog.close();
    await show();
  });
}

/**
 * @param {string} id
 * @param {Element} button
 */
function copy(id, button) {
  find(`#${id}`, HTMLTextAreaElement).select();
  document.execCommand("copy"); // The newer clipboard does not exist on plain HTTP.
  button.textContent = "Copied";
}

onClick("sheet", (sheet, button) => open(sheet, button.getAttribute("data-about") ?? ""));
onClick("close", (_, button) => button.closest("dialog")?.close());
onClick("back", goBack);
onClick("copy-from", copy);
dialog.addEventListener("close", () => {
  inTurn(async () => {
    if (!dialog.open) showing.sheet = null; // Unless the next one has opened meanwhile.
  });
});
dialog.addEventListener("change", ({ target }) => {
  const turned = target instanceof HTMLSelectElement && target.hasAttribute("data-turns");
  if (turned && showing.sheet) open(showing.sheet, target.value);
});

const lastVisit = `talathen-visit-${token.slice(0, 8)}`;
if (Date.now() - recall(lastVisit, Date.now()) > LONG_ABSENCE) open("recap");
remember(lastVisit, Date.now());
addEventListener("pagehide", () => remember(lastVisit, Date.now()));
