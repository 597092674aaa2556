// Keeping the page current, and painting what the server sends. The page holds no rule.

import { find, showRefusal } from "../../web/static/dom.js";
import { followTable } from "../../web/static/table.js";
import { drawAttention } from "./attention.js";
import { addDraft, describeDraft, turnTo } from "./drafts.js";
import { markDemands } from "./marks.js";
import { guardLink } from "./secrets.js";

/**
 * @typedef {object} NextTurn the turn that this page is working on
 * @property {string} key
 * @property {number} seat
 * @property {string | null} mover the seat's token, once the turn is due
 * @property {string[]} queue the keys of the seat's next turns, among which it is
 * @property {string[]} after the moves before it in the queue, which its board shows as done
 * @property {string} vehicle
 * @property {string} draft
 * @property {import("./drafts.js").Draft} kept
 * @property {boolean} changed by others' moves, so that it waits to be kept or undone
 * @property {boolean} queued
 * @property {string} refusal
 * @property {string[]} aboard
 * @property {string | null} point
 *
 * @typedef {object} Facts
 * @property {number} played
 * @property {number} at how many of those moves it shows
 * @property {string} news the last move shown, in words
 * @property {boolean} over
 * @property {boolean} friends whether anyone plays by their own link
 * @property {boolean} covering
 * @property {boolean} unrated whether the draft has yet to be rated beside the hints
 * @property {boolean} costly whether the next move is one that the review names
 * @property {NextTurn | null} next
 * @property {import("./motion.js").Motion[]} motions
 *
 * @typedef {import("../../web/static/table.js").Update & Facts} Update
 */

/** @type {Update | null} */
export let shown = null;

export const showing = {
  at: /** @type {number | null} */ (null),
  answered: /** @type {number | null} */ (null),
  chosen: "",
  uncovered: false,
  covering: false,
  listing: false,
};

export const updates = followTable(
  (/** @type {string | undefined} */ click) => {
    return { ...showing, ...describeDraft(), seen: shown?.at, click };
  },
  (/** @type {Update} */ update, click) => {
    const previous = shown;
    shown = update;
    showing.covering = update.covering;
    keepDraft(update, Boolean(click));
    followCall(update, previous);
    paint(update);
    drawAttention(update, previous);
    if (update.unrated) import("./rating.js").then(({ rateSoon }) => rateSoon(), reportError);
    if (update.over) import("./review.js").then(({ follow }) => follow(), reportError);
    if (update.over) import("./next_level.js").then(({ suggest }) => suggest(), reportError);
  },
  guardLink(),
);

/**
 * @param {Update} update
 * @param {boolean} clicked
 */
function keepDraft({ next, played }, clicked) {
  const asked = describeDraft();
  turnTo(next?.key ?? "", next?.queue ?? [], played);
  if (!next?.queue.includes(asked.turn)) showing.uncovered = false;
  // The server has yet to hear of a draft that was left earlier.
  if (next?.key !== asked.turn && describeDraft().draft) return updates.soon();
  if (!next || next.changed) return;
  if (clicked || next.queued || next.kept.move === asked.draft) addDraft(next.kept);
}

/**
 * Leave a chosen turn when the table calls for an earlier one, or goes back.
 * @param {Update} update
 * @param {Update | null} previous
 */
function followCall({ call, played, next }, previous) {
  const called = call && call !== previous?.call;
  if (!showing.chosen || !(called || played < (previous?.played ?? 0))) return;
  showing.chosen = "";
  if (next?.after.length) updates.soon();
}

/** @param {Update} update */
function paint({ next, at, played }) {
  if (next?.refusal) showRefusal(next.refusal);
  if ((showing.at ?? played) >= played) showing.at = null;
  document.body.classList.toggle("drafting", next !== null && at === played);
  document.body.classList.toggle("replaying", at < played);
  const slider = find("#slider", HTMLInputElement);
  slider.max = String(played);
  slider.value = String(showing.at ?? played);
  markDemands(next && at === played ? next.aboard : []);
}
