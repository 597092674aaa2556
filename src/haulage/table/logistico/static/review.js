// The review of a finished game. The address names the costly turn that is open, as `#review-12`,
// so that a reload, the browser's Back and a link from a retry all lead to it.

import { find, onClick } from "../../web/static/dom.js";
import { browse } from "./replay.js";
import { showing, shown, updates } from "./update.js";

const ADDRESS = /^#review-(\d+)$/;

let opened = /** @type {number | null} */ (null);

/** Keep the address in step with what is shown, and the top of a costly turn in sight. */
export function follow() {
  if (!shown || shown.at !== (showing.at ?? shown.played)) return; // Another is on its way.
  const open = shown.costly ? shown.at : null;
  if (open !== null && open !== opened) find("aside", Element).scrollTo(0, 0);
  if (open !== showing.answered) showing.answered = null;
  opened = open;
  const address = open === null ? "" : `#review-${open}`;
  if (location.hash !== address && (address || ADDRESS.test(location.hash))) {
    history.replaceState(null, "", address || location.pathname + location.search);
  }
}

function openAddress() {
  const move = ADDRESS.exec(location.hash)?.[1];
  if (move) browse(Number(move));
}

onClick("answer", (move) => {
  showing.answered = Number(move);
  updates.soon();
});
addEventListener("hashchange", openAddress);
openAddress();
