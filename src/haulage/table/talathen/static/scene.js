// Fetching the board's parts, and giving an order on what they show.

import { inTurn, token } from "../../static/live.js";
import { showRefusal } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { insist, sendMove } from "../../static/requests.js";

/**
 * @typedef {object} Scene
 * @property {number} version
 * @property {string} phase
 * @property {boolean} due whether something waits for this viewer
 * @property {Record<string, boolean>} allowed
 * @property {Record<string, string>} parts
 */

export const route = `/t/${token}/talathen`;

/** @type {{ log_pages: number, sheet: string | null, about: string }} */
export const showing = { log_pages: 1, sheet: null, about: "" };
export const seen = { version: -1, phase: "" };

export async function show() {
  /** @type {Scene | null} */
  const scene = await insist(route, { ...showing, escorts: escorts() });
  if (!scene) return;
  showParts(scene.parts);
  for (const control of document.querySelectorAll("[data-needs]")) {
    control.toggleAttribute("hidden", !scene.allowed[control.getAttribute("data-needs") ?? ""]);
  }
  if (seen.phase !== scene.phase) scrollTo({ top: 0 }); // A new phase starts with its decisions.
  Object.assign(seen, { version: scene.version, phase: scene.phase });
  document.title = `${scene.due ? "Your move · " : ""}${scene.phase} · Talathen`;
}

/**
 * @param {string} order
 * @param {() => void} [done] called once the order stands
 */
export function give(order, done) {
  const { version } = seen; // So that an order given twice on one sight is one order.
  return inTurn(async () => {
    showRefusal("");
    if (await sendMove(token, order, version)) done?.();
    await show();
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
