// The attempt at this page's problem, and painting what the server makes of it.

import { find, showRefusal } from "../../../web/static/dom.js";
import { showParts } from "../../../web/static/parts.js";
import { postUntilAnswered } from "../../../web/static/requests.js";
import { viewport } from "../../../web/static/viewport.js";
import { light, markDemands, pieceAt, tintShores } from "../../static/marks.js";

/**
 * @typedef {object} Attempt
 * @property {string[]} drafts the draft after each click
 * @property {string} tried the last turn that was confirmed
 * @property {boolean} asked for the answer
 * @property {boolean} listing whether the list of clicks is open
 * @property {boolean} counted whether its result has been noted
 *
 * @typedef {object} Update
 * @property {Record<string, string>} parts
 * @property {string} draft
 * @property {string} refusal of the click
 * @property {string} vehicle
 * @property {string[]} aboard
 * @property {"best" | "good" | "near" | "worse" | "played" | null} mark of the turn that was tried
 * @property {boolean} over whether the answer is shown
 */

export const { reveal } = viewport(find("#board", HTMLElement));
const narrow = matchMedia("(max-width: 55.99rem)").matches;
const FRESH = { drafts: [], tried: "", asked: false, listing: narrow, counted: false };

/** @type {Attempt} It is kept in the tab's history, and so outlasts a reload. */
export let attempt = { ...FRESH, ...history.state };

/** @type {Update | null} */
export let shown = null;

/** @param {Partial<Attempt>} changes */
export function keep(changes) {
  attempt = { ...attempt, ...changes };
  history.replaceState(attempt, "");
}

/**
 * Show the attempt with some changes and a click. They are kept only if the server takes them.
 * @param {Partial<Attempt>} [changes]
 * @param {string} [click]
 * @returns {Promise<Update | null>}
 */
export async function change(changes = {}, click = "") {
  const { drafts, tried, asked, listing } = { ...attempt, ...changes };
  const draft = drafts.at(-1) ?? "";
  const body = { draft, click, tried, asked, listing };
  const update = await postUntilAnswered(location.pathname, body);
  if (!update) return null;
  keep({
    ...changes,
    drafts: click && update.draft !== draft ? [...drafts, update.draft] : drafts,
  });
  paint(update);
  return update;
}

/** @param {Update} update */
function paint(update) {
  const { parts, refusal, over, aboard, vehicle, draft } = update;
  const previous = shown;
  shown = update;
  showParts(parts);
  if (refusal) showRefusal(refusal);
  document.body.classList.toggle("drafting", !over);
  markDemands(over ? [] : aboard);
  tintShores();
  if (draft !== previous?.draft) light([]);
  if (over !== previous?.over)
    reveal(pieceAt(vehicle), ...document.querySelectorAll(":is(#advised, #route) polyline"));
  else if (previous.draft && !draft) reveal(pieceAt(vehicle));
  document.dispatchEvent(new Event("painted"));
}
