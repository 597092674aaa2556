// Having the server check the draft after each change, and showing what it found.

import { find } from "../../../web/static/dom.js";
import { refresher, whileBusy } from "../../../web/static/refresh.js";
import { post } from "../../../web/static/requests.js";
import { state, onChange, refresh, take } from "./state.js";

/**
 * @typedef {object} Review
 * @property {string[]} faults
 * @property {string | null} no_game why no number of players can start
 * @property {{ text: string, places: number[] }[]} warnings
 * @property {{ transform: string, shapes: Record<number, string> } | null} ground
 * @property {import("./draft.js").Link[]} links suggested
 * @property {import("./draft.js").Ends[]} cards suggested
 */

const PAUSE = 200; // milliseconds without a change
const MOST_SHOWN = 30;

/** @type {Review} */
export let review = { faults: [], no_game: null, warnings: [], ground: null, links: [], cards: [] };
let reviewed = "";
let changes = 0;

/** Suggestions are only good for the draft that they were made for. */
export const isCurrent = () => reviewed === JSON.stringify(state.draft);

const check = refresher(
  async () => {
    const sent = JSON.stringify(state.draft);
    const answer = await post("/editor/review", state.draft);
    if (!answer) verdict.textContent = "Not checked";
    return answer && { answer, sent };
  },
  ({ answer, sent }) => {
    [review, reviewed] = [answer, sent];
    showFindings();
    refresh();
  },
);

const verdict = find("#verdict", HTMLElement);

function showFindings() {
  const { no_game, warnings } = review;
  const faults = no_game ? [no_game] : review.faults;
  const count = warnings.length === 1 ? "1 warning" : `${warnings.length} warnings`;
  const playable = warnings.length ? count : "Ready to play";
  verdict.textContent = faults.length ? "Not playable yet" : playable;
  verdict.className = faults.length || warnings.length ? "" : "gain";
  const findings = [...faults.map((text) => ({ text, places: [] })), ...warnings];
  find("#findings", HTMLElement).replaceChildren(...findings.slice(0, MOST_SHOWN).map(item));
}

/** @param {Review["warnings"][number]} finding */
function item({ text, places }) {
  const item = document.createElement("li");
  item.append(`${text} `);
  if (places.length) {
    const button = Object.assign(document.createElement("button"), { className: "link" });
    button.append("Show");
    button.addEventListener("click", () => take({ marked: places }));
    item.append(button);
  }
  return item;
}

onChange(() => {
  const mine = ++changes;
  const pause = new Promise((done) => setTimeout(done, isCurrent() ? 0 : PAUSE));
  whileBusy(pause.then(() => mine === changes && !isCurrent() && check.soon()));
});
