// What the page of any table does: staying current, its title, its log and the turn signal.

import { find, onClick } from "./dom.js";
import "./forms.js";
import { follow, token } from "./live.js";
import { digests, showParts } from "./parts.js";
import { enqueue, refresher } from "./refresh.js";
import { postUntilAnswered } from "./requests.js";
import { signalTurn } from "./turn_signal.js";

/**
 * @typedef {object} Update what `page_update` answers. Each game adds facts of its own.
 * @property {number} revision
 * @property {number} version
 * @property {string} title
 * @property {string | null} call what the table awaits of this page
 * @property {boolean} downloadable
 * @property {Record<string, string>} parts
 * @property {Record<string, number>} digests
 */

export const route = `/t/${token}/${document.body.classList[0]}`;

/**
 * Keep the page in step with its table.
 * @template {Update} GameUpdate
 * @template Input
 * @param {(input: Input | undefined) => object} describe what the game's page holds of its own
 * @param {(update: GameUpdate, input: Input | undefined) => void} paint once the parts are in
 */
export function followTable(describe, paint) {
  /** @type {Update | null} */
  let shown = null;
  let logPages = 1;

  const updates = refresher(
    (/** @type {Input | undefined} */ input, wanted) => {
      const page = { ...describe(input), have: digests(), log_pages: logPages };
      return postUntilAnswered(route, page, wanted);
    },
    (/** @type {GameUpdate} */ update, input) => {
      showParts(update.parts, update.digests);
      document.title = update.title;
      find("#download", HTMLElement).hidden = !update.downloadable;
      if (shown && update.call && update.call !== shown.call) signalTurn(update.title);
      shown = update;
      paint(update, input);
    },
  );

  // After any action, which may well have brought this revision with it.
  follow(({ revision, first }) =>
    enqueue(() => (first || revision !== shown?.revision) && updates.soon()),
  );
  onClick("earlier", () => {
    logPages += 1;
    updates.soon();
  });
  return updates;
}
