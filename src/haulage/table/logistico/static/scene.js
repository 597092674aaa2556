// Asking the server for a scene, and painting it. The page holds no rule.

import { token } from "../../static/live.js";
import { recall, remember } from "../../static/memory.js";
import { find, showRefusal } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { insist } from "../../static/requests.js";
import { light, markDemands, pointAt } from "./marks.js";
import { animate } from "./motion.js";
import { pieceAt, placePieces } from "./pieces.js";
import { summon } from "./summons.js";
import { reveal } from "./viewport.js";

/**
 * @typedef {object} Desk the turn that this page is working on
 * @property {string} turn
 * @property {number} seat
 * @property {string | null} mover the seat's token, once the turn is due
 * @property {string} vehicle
 * @property {string} draft
 * @property {boolean} queued
 * @property {string} refusal
 * @property {string[]} aboard
 * @property {string | null} point
 *
 * @typedef {object} Scene
 * @property {number} version
 * @property {number} played
 * @property {number} at how many of those moves it shows
 * @property {string} title
 * @property {string} news the last move shown, in words
 * @property {boolean} over
 * @property {boolean} asked whether a take-back waits for this page's answer
 * @property {boolean} covering
 * @property {boolean} downloadable
 * @property {Desk | null} desk
 * @property {import("./motion.js").Motion[]} motions
 * @property {Record<string, string>} parts
 * @property {string} pieces
 */

/** @type {Scene | null} */
export let scene = null;

/** The draft after each click. It outlasts a reload, and a phone's dropping the tab. */
export const plan = recall(`plan ${token}`, { turn: "", drafts: /** @type {string[]} */ ([]) });

export const showing = {
  at: /** @type {number | null} */ (null),
  uncovered: false,
  covering: false,
  listing: false,
  log_pages: 1,
};

/** @param {string} [click] */
export async function show(click = "") {
  const sketch = { ...showing, turn: plan.turn, draft: plan.drafts.at(-1), seen: scene?.at, click };
  /** @type {Scene | null} */
  const next = await insist(`/t/${token}/logistico`, sketch);
  if (!next) return;
  const previous = scene;
  scene = next;
  showing.covering = next.covering;
  keepPlan(next.desk, Boolean(click));
  paint(next);
  drawAttention(next, previous);
}

/**
 * @param {Desk | null} desk
 * @param {boolean} clicked
 */
function keepPlan(desk, clicked) {
  if (desk?.turn !== plan.turn) {
    Object.assign(plan, { turn: desk?.turn ?? "", drafts: [] });
    showing.uncovered = false;
  }
  const changed = desk && desk.draft !== (plan.drafts.at(-1) ?? "");
  if (changed && (clicked || desk.queued)) plan.drafts.push(desk.draft);
  remember(`plan ${token}`, plan);
}

/** @param {Scene} scene */
function paint({ parts, pieces, desk, title, at, played, downloadable }) {
  const turn = find("#turn", HTMLElement);
  const focused = turn.contains(document.activeElement);
  showParts(parts);
  placePieces(pieces);
  if (focused && document.activeElement === document.body) turn.focus({ preventScroll: true });
  if (desk?.refusal) showRefusal(desk.refusal);
  if (at === played) showing.at = null;
  document.title = `${title} · Logistico`;
  document.body.classList.toggle("drafting", desk !== null && at === played);
  document.body.classList.toggle("replaying", at < played);
  find("#download", HTMLElement).hidden = !downloadable;
  const slider = find("#slider", HTMLInputElement);
  slider.max = String(played);
  slider.value = String(showing.at ?? played);
  markDemands(desk && at === played ? desk.aboard : []);
}

/**
 * @param {Scene} scene
 * @param {Scene | null} previous
 */
function drawAttention({ desk, motions, at, played, title, news, asked }, previous) {
  const before = previous?.desk;
  const fresh = desk?.turn !== before?.turn;
  const summoned = desk?.mover && (fresh || !before?.mover);
  const pointed = pointAt(at === played ? (desk?.point ?? null) : null);
  if (at < played) reveal(pieceAt(motions.at(-1)?.target ?? ""));
  else if (desk && (fresh || previous?.at !== previous?.played)) reveal(pieceAt(desk.vehicle));
  if (desk?.point !== before?.point) reveal(pointed);
  animate(motions, fresh && before?.draft ? before.vehicle : undefined);
  if (desk?.draft !== before?.draft) light([]);
  if (asked && !previous?.asked) find("#request", HTMLElement).scrollIntoView({ block: "nearest" });
  if (previous && (summoned || (asked && !previous.asked))) summon(title);
  if (motions.length)
    find("#news", HTMLElement).textContent = summoned ? `${news} ${title}.` : news;
}
