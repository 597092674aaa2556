// Keeping the board current, and giving an order on what it shows.

import { find, showRefusal } from "../../web/static/dom.js";
import { token } from "../../web/static/live.js";
import { post } from "../../web/static/requests.js";
import { followTable, route } from "../../web/static/table.js";
import { enqueueTap, isWaiting } from "../../web/static/taps.js";
import { restoreDrafts } from "./drafts.js";
import { startPhase } from "./tabs.js";

/**
 * @typedef {import("../../web/static/table.js").Update & {
 *   phase: string, open_round: number, allowed: Record<string, boolean> }} Update
 */

const LONGEST_SHOWN = 120; // characters of an order

/** @type {{ dialog: string | null, about: string }} */
export const showing = { dialog: null, about: "" };
export const seen = { version: -1, phase: "", open_round: 0 };

export const updates = followTable(() => ({ ...showing, escorts: escorts() }), paint);

/** @param {Update} update */
function paint({ version, phase, open_round, allowed }) {
  for (const control of document.querySelectorAll("[data-needs]")) {
    control.toggleAttribute("hidden", !allowed[control.getAttribute("data-needs") ?? ""]);
  }
  const drawn = JSON.stringify(escorts());
  restoreDrafts();
  if (JSON.stringify(escorts()) !== drawn) updates.soon(); // The odds follow a restored escort.
  if (seen.phase !== phase) startPhase();
  if (showing.dialog === "leave" && seen.open_round < open_round) {
    find("#dialog", HTMLDialogElement).close();
    showRefusal(`Round ${seen.open_round} has just been dealt, so you can give your order now.`);
  }
  Object.assign(seen, { version, phase, open_round });
}

/**
 * @param {string} order
 * @param {() => void} [done] called once the order stands
 * @param {number} [version] the table's, when the order was decided on
 */
export async function give(order, done, version = seen.version) {
  const words = order.length > LONGEST_SHOWN ? `“${order.slice(0, LONGEST_SHOWN)}…”` : `“${order}”`;
  // It is tapped again because nothing seemed to happen.
  if (isWaiting(words)) return showRefusal(`${words} was on its way already, so it counts once.`);
  await enqueueTap(words, () => updates.play(token, order, version, done));
}

/** Take back the purchase that the page shows, and no other if it is tapped twice. */
export function takeBack() {
  const { version } = seen;
  const words = "“Take back”";
  if (isWaiting(words)) return;
  enqueueTap(words, async () => {
    await post(`${route}/take-back`, { version });
    await updates.now();
  });
}

/** How many fighters are pencilled in for each smuggler at home. */
function escorts() {
  const forms = [...document.querySelectorAll("[data-smuggler]")];
  const fighters = (/** @type {Element} */ form) =>
    [...form.querySelectorAll("input")]
      .filter((input) => input.validity.valid)
      .reduce((sum, input) => sum + Number(input.value), 0);
  return Object.fromEntries(forms.map((f) => [f.getAttribute("data-smuggler"), fighters(f)]));
}
