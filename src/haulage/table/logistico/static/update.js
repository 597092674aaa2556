// Keeping the page current, and painting what the server sends. The page holds no rule.

import { find, showRefusal } from "../../web/static/dom.js";
import { token } from "../../web/static/live.js";
import { recall, remember } from "../../web/static/storage.js";
import { followTable } from "../../web/static/table.js";
import { viewport } from "../../web/static/viewport.js";
import { light, markDemands, pieceAt, pointAt } from "./marks.js";
import { animate } from "./motion.js";

/**
 * @typedef {object} NextTurn the turn that this page is working on
 * @property {string} key
 * @property {number} seat
 * @property {string | null} mover the seat's token, once the turn is due
 * @property {string} vehicle
 * @property {string} draft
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
 * @property {boolean} covering
 * @property {NextTurn | null} next
 * @property {import("./motion.js").Motion[]} motions
 *
 * @typedef {import("../../web/static/table.js").Update & Facts} Update
 */

const { reveal } = viewport(find("#board", HTMLElement));

/** @type {Update | null} */
export let shown = null;

/** The draft after each click. It outlasts a reload, and a phone's dropping the tab. */
export const plan = recall(`plan ${token}`, { turn: "", drafts: /** @type {string[]} */ ([]) });

export const showing = {
  at: /** @type {number | null} */ (null),
  uncovered: false,
  covering: false,
  listing: false,
};

export const updates = followTable(
  (/** @type {string | undefined} */ click) => {
    return { ...showing, turn: plan.turn, draft: plan.drafts.at(-1), seen: shown?.at, click };
  },
  (/** @type {Update} */ update, click) => {
    const previous = shown;
    shown = update;
    showing.covering = update.covering;
    keepPlan(update.next, Boolean(click));
    paint(update);
    drawAttention(update, previous);
  },
);

/**
 * @param {NextTurn | null} next
 * @param {boolean} clicked
 */
function keepPlan(next, clicked) {
  if (next?.key !== plan.turn) {
    Object.assign(plan, { turn: next?.key ?? "", drafts: [] });
    showing.uncovered = false;
  }
  const changed = next && next.draft !== (plan.drafts.at(-1) ?? "");
  if (changed && (clicked || next.queued)) plan.drafts.push(next.draft);
  remember(`plan ${token}`, plan);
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

/**
 * @param {Update} update
 * @param {Update | null} previous
 */
function drawAttention({ next, motions, at, played, title, news, call }, previous) {
  const before = previous?.next;
  const fresh = next?.key !== before?.key;
  const called = call && call !== previous?.call;
  const pointed = pointAt(at === played ? (next?.point ?? null) : null);
  if (at < played) reveal(pieceAt(motions.at(-1)?.target ?? ""));
  else if (next && (fresh || previous?.at !== previous?.played)) reveal(pieceAt(next.vehicle));
  if (next?.point !== before?.point) reveal(pointed);
  animate(motions, fresh && before?.draft ? before.vehicle : undefined);
  if (next?.draft !== before?.draft) light([]);
  if (called && call === "answer") find("#request", Element).scrollIntoView({ block: "nearest" });
  if (motions.length) find("#news", Element).textContent = called ? `${news} ${title}.` : news;
}
