// The dialogs that the server draws over the board.

import { find, onClick, showRefusal } from "../../web/static/dom.js";
import { token } from "../../web/static/live.js";
import { showParts } from "../../web/static/parts.js";
import { enqueue, whileBusy } from "../../web/static/refresh.js";
import { NO_ANSWER, post } from "../../web/static/requests.js";
import { recall, remember } from "../../web/static/storage.js";
import { begun, route } from "../../web/static/table.js";
import { keepDrafts } from "./drafts.js";
import { seen, showing, updates } from "./update.js";

const LONG_ABSENCE = 3 * 24 * 60 * 60 * 1000;
const NO_DISPATCH = "The dispatch did not load in full. Reload the page before you write in it.";
const dialog = find("#dialog", HTMLDialogElement);
const loadDispatch = () => import("./dispatch.js").catch(() => showRefusal(NO_DISPATCH));

/**
 * @param {string} name
 * @param {string} about
 */
function open(name, about = "") {
  enqueue(async () => {
    if (name === "pictures" && !(await import("./pictures.js").catch(() => null))) {
      return showRefusal(NO_ANSWER);
    }
    if (!dialog.open) showParts({ "dialog-body": "" }); // Nothing typed last time comes back.
    Object.assign(showing, { dialog: name, about });
    if (history.state?.dialog) keepOpen();
    await updates.now();
    if (name === "report") await loadDispatch();
    if (!dialog.open) dialog.showModal();
  });
}

/** Have the dialog open again if this tab is reloaded. */
const keepOpen = () => history.replaceState({ ...history.state, ...showing }, "");

/** @param {string} played */
function goBack(played) {
  const anew = dialog.querySelector("#anew:checked") !== null;
  const body = { version: seen.version, played: Number(played), anew };
  enqueue(async () => {
    if (await post(`${route}/back`, body)) dialog.close();
    await updates.now();
  });
}

onClick("dialog", (name, button) => {
  // The editor has a dialog and a script of its own.
  if (name !== "edit") open(name, button.getAttribute("data-about") ?? "");
});
onClick("close", (_, button) => button.closest("dialog")?.close());
onClick("back", goBack);
dialog.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.closest("form[data-kept]")) keepOpen();
});
dialog.addEventListener("close", () => {
  if (history.state?.dialog) history.replaceState({ ...history.state, dialog: null }, "");
  keepDrafts((id) => document.getElementById(id)?.closest("dialog") === null);
  enqueue(() => {
    if (!dialog.open) showing.dialog = null; // Unless the next one has opened meanwhile.
  });
});
dialog.addEventListener("change", ({ target }) => {
  const turned = target instanceof HTMLSelectElement && target.hasAttribute("data-turns");
  if (turned && showing.dialog) open(showing.dialog, target.dataset.turns + target.value);
});

if (recall(`gm words ${token}`, null)) loadDispatch(); // It saves what was left unsaved.

const lastVisit = `talathen-visit-${token.slice(0, 8)}`;
const begunIn = history.state;
if (begunIn?.dialog) whileBusy(begun.then(() => open(begunIn.dialog, begunIn.about)));
else if (Date.now() - recall(lastVisit, Date.now()) > LONG_ABSENCE) open("recap");
remember(lastVisit, Date.now());
addEventListener("pagehide", () => remember(lastVisit, Date.now()));
