// Bringing what is new into sight, on the board and among the panels.

import { find, showRefusal } from "../../web/static/dom.js";
import { whileBusy } from "../../web/static/refresh.js";
import { NO_ANSWER } from "../../web/static/requests.js";
import { viewport } from "../../web/static/viewport.js";
import { light, pieceAt, pointAt, tintShores } from "./marks.js";
import { animate } from "./motion.js";

/** @typedef {import("./update.js").Update} Update */

const board = find("#board", HTMLElement);
export const { reveal } = viewport(board);
const advised = find("#advised", SVGElement);
const phone = matchMedia("(max-width: 55.99rem)");
let adviceSeen = "";
let hintsSeen = false;
let jobsWanted = phone.matches;
/** @type {Element | null} */
let jobList = null;
/** @type {Promise<typeof import("./pointing.js") | null>} */
let pointing;

// Pointing and the list of jobs are loaded only once somebody wants them.
board.onpointerover = board.onpointerout = async (event) => {
  (await (pointing ??= loadPointing().catch(() => null)))?.follow(event);
};
async function loadPointing() {
  const [loaded, reach] = await Promise.all([import("./pointing.js"), import("./reach.js")]);
  loaded.askThrough(reach);
  return loaded;
}
find("#jobs", Element).addEventListener(
  "toggle",
  () => {
    jobsWanted = Boolean(jobList?.hasAttribute("open"));
    const failed = () => showRefusal(NO_ANSWER);
    if (jobsWanted) whileBusy(import("./jobs.js").then(({ listJobs }) => listJobs(), failed));
  },
  { capture: true },
);

/**
 * @param {Update} update
 * @param {Update | null} previous
 */
export function drawAttention(update, previous) {
  const { next, motions, title, news, call } = update;
  const before = previous?.next;
  const called = Boolean(call) && call !== previous?.call;
  scrollPanels(update, previous, called);
  panBoard(update, previous, called);
  animate(motions, next?.key !== before?.key && before?.draft ? before.vehicle : undefined);
  if (next?.draft !== before?.draft) light([]);
  tintShores();
  if (!jobList?.isConnected) {
    jobList = document.getElementById("job-list");
    jobList?.toggleAttribute("open", jobsWanted);
  }
  document.dispatchEvent(new Event("painted"));
  if (motions.length) find("#news", Element).textContent = called ? `${news} ${title}.` : news;
}

/**
 * @param {Update} update
 * @param {Update | null} previous
 * @param {boolean} called
 */
function scrollPanels({ next, at, played, over }, previous, called) {
  const replayed = at < played !== (previous !== null && previous.at < previous.played);
  const cued = next?.point !== previous?.next?.point;
  const led = next?.key !== previous?.next?.key && played === previous?.played;
  const hints = document.getElementById("advice");
  const hinted = hints !== null && !hintsSeen;
  hintsSeen = hints !== null;
  if (called || replayed || cued || led || hinted || over !== previous?.over)
    find("aside", Element).scrollTo(0, 0);
  if (hinted && phone.matches) hints.scrollIntoView();
  if (next?.changed && (called || led || !previous?.next?.changed)) {
    document.getElementById("changed")?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {Update} update
 * @param {Update | null} previous
 * @param {boolean} called
 */
function panBoard({ next, motions, at, played, costly }, previous, called) {
  const before = previous?.next;
  const resumed = next?.key !== before?.key || previous?.at !== previous?.played;
  const pointed = pointAt(at === played ? (next?.point ?? null) : null);
  if (at < played) reveal(costly ? null : pieceAt(motions.at(-1)?.target ?? ""));
  // The board stays put under a player who is drafting.
  else if (next && (resumed || (called && !next.draft))) reveal(pieceAt(next.vehicle));
  if (next?.point !== before?.point) reveal(pointed);
  if (advised.hasChildNodes() && advised.innerHTML !== adviceSeen) {
    reveal(...advised.children, board.querySelector(".due"));
  }
  adviceSeen = advised.innerHTML;
}
