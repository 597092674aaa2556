// Applying a change that a report offers, once the GM has seen what it would do.

import { find, onClick, showRefusal } from "../../web/static/dom.js";
import { post } from "../../web/static/requests.js";
import { remember } from "../../web/static/storage.js";

const NO_ROOM = "This browser has no room for the map. Download it, and choose it as a file.";

const dialog = find("#change", HTMLDialogElement);
let offer = "";

/** @param {string} seen the digest of what the GM has agreed to, if anything yet */
async function apply(seen) {
  const asked = offer;
  const answer = await post(`${location.pathname}/apply`, { offer, seen });
  if (!answer || asked !== offer) return;
  if (answer.map && !remember("map to play", answer.map)) return showRefusal(NO_ROOM);
  if (answer.url) {
    dialog.close(); // Or Back would find it open.
    return location.assign(answer.url);
  }
  find(".stack", HTMLElement, dialog).innerHTML = answer.markup;
  if (!dialog.open) dialog.showModal();
  find("[data-close]", HTMLElement, dialog).focus({ preventScroll: true });
}

onClick("apply", (name) => {
  offer = name;
  apply("");
});
onClick("agree", apply);
onClick("close", () => dialog.close());
