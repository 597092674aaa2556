// Asking before a step that would show the host a friend's bonus cards.

import { confirmed, find } from "../../web/static/dom.js";
import { token } from "../../web/static/live.js";
import { recall, remember } from "../../web/static/storage.js";

/** @param {string} step */
export function mayShowAllCards(step) {
  return confirmed(`${step}? You will see every bonus card, so the others are told.`);
}

/** @param {() => boolean} hidden whether any friend's cards are hidden from this page */
export function guardDownload(hidden) {
  const link = find("#download", HTMLAnchorElement);
  link.addEventListener("click", async (event) => {
    if (!hidden()) return;
    event.preventDefault();
    if (!(await mayShowAllCards("Download the record"))) return;
    Object.assign(document.createElement("a"), { href: link.href, download: "" }).click();
  });
}

/** The owner may open a friend's link only to see that it works. A no leads home, and never ends. */
export async function guardLink() {
  const { whose } = find("main", HTMLElement).dataset;
  if (!whose || recall(`own link ${token}`, false)) return;
  if (await confirmed(`This link is ${whose}'s, and shows their bonus cards. Open it here?`)) {
    return remember(`own link ${token}`, true);
  }
  await new Promise(() => location.replace("/"));
}
