// The shared screen. It follows the table, and shows the moments of the moves that it sees made.

import { alertText, find } from "../../../web/static/dom.js";
import { follow } from "../../../web/static/live.js";
import { followTable } from "../../../web/static/table.js";
import "../../static/map.js";
import "./display.js";
import { fitAll } from "./fit.js";
import { dropMoments, queueMoments } from "./moments.js";

/**
 * @typedef {import("../../../web/static/table.js").Update & {
 *   played: number, moments: string[] }} Update
 */

const screen = find("#screen", HTMLElement);

/** @type {number | null} how many moves it has seen, or null while it catches up */
let played = null;

follow(({ first }) => {
  if (first) played = null;
});
followTable(() => ({ screen: { played } }), paint);
addEventListener("resize", () => fitAll(screen));

/** @param {Update} update */
function paint(update) {
  fitAll(screen);
  const live = played !== null && update.played >= played && !alertText("offline");
  if (live) queueMoments(update.moments);
  else dropMoments();
  played = update.played;
  screen.dataset.played = String(played);
}
