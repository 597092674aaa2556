// What the page of any table does: staying current, its title, its log and the turn signal.

import { find, onClick, showRefusal } from "./dom.js";
import "./forms.js";
import { connect, follow, standingRequest, token } from "./live.js";
import { digests, showParts } from "./parts.js";
import "./popups.js";
import { refresher } from "./refresh.js";
import { NO_ANSWER, post, postUntilAnswered, sendMove } from "./requests.js";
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

const PUSH_WAIT = 500; // milliseconds, after which a page asks for what its socket has not brought

export const route = `/t/${token}/${document.body.classList[0]}`;

let begin = () => {};
/** @type {Promise<void>} Settled once the page has begun to follow its table. */
export const begun = new Promise((done) => (begin = done));

// A panel's script is loaded only once somebody wants it.
onClick("panel", async (name) => {
  const panel = await import(`./${name}.js`).catch(() => showRefusal(NO_ANSWER));
  panel?.open();
});

// The menu marks alerts that are failing, and asks only as it opens.
onClick("popup", async (id) => {
  const mark = document.getElementById("alerts-trouble");
  if (id !== "menu" || !mark || !find("#offline", HTMLElement).hidden) return;
  const panel = await post(`/t/${token}/alerts`, {});
  if (panel) mark.hidden = !panel.trouble;
});

/**
 * Keep the page in step with its table.
 * @template {Update} GameUpdate
 * @template Input
 * @param {(input: Input | undefined) => object} describe what the game's page holds of its own
 * @param {(update: GameUpdate, input: Input | undefined) => void} paint once the parts are in
 * @param {Promise<unknown>} [allowed] until which the page shows nothing of the table
 */
export function followTable(describe, paint, allowed = Promise.resolve()) {
  /** @type {Update | null} */
  let shown = null;
  let logPages = 1;
  let standing = "";
  /** @type {GameUpdate | undefined} */
  let pushed;
  let painted = () => {};
  let moving = Promise.resolve();

  /** @param {Input} [input] */
  const request = (input) => ({ ...describe(input), have: digests(), log_pages: logPages });

  const updates = refresher(
    async (/** @type {Input | undefined} */ input, wanted) =>
      pushed ?? postUntilAnswered(route, request(input), wanted),
    (/** @type {GameUpdate} */ update, input) => {
      showParts(update.parts, update.digests);
      document.title = update.title;
      find("#download", HTMLElement).hidden = !update.downloadable;
      if (shown && update.call && update.call !== shown.call) signalTurn(update.title);
      shown = update;
      paint(update, input);
      standingRequest((standing = JSON.stringify(request())));
      painted();
    },
  );

  follow(async ({ revision, first, update }) => {
    const answered = standing;
    await moving; // The form of a move that stands is cleared before it is drawn again.
    if (!first && revision === shown?.revision) return;
    // What came with the news serves only if the page would still ask the same, and can ask now.
    if (answered === JSON.stringify(request())) pushed = update;
    updates.soon();
    pushed = undefined;
  });
  onClick("earlier", () => {
    logPages += 1;
    updates.soon();
  });

  /**
   * Send a move, and wait until the page shows what came of it.
   * @param {string} mover a token
   * @param {string} move
   * @param {number} version
   * @param {() => void} [done] called once the move stands
   */
  async function play(mover, move, version, done) {
    const sending = sendMove(mover, move, version);
    moving = sending.then((answer) => (answer ? done?.() : undefined)).catch(reportError);
    const [answer] = await Promise.all([sending, moving]);
    if (!answer) return updates.now();
    document.dispatchEvent(new Event("moved"));
    const behind = () => !shown || shown.version < answer.version;
    await new Promise((resolve) => {
      setTimeout(resolve, PUSH_WAIT);
      (painted = () => behind() || resolve(null))();
    });
    if (behind()) await updates.now();
  }

  allowed.then(connect).then(begin);
  return { ...updates, play };
}
