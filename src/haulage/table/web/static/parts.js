// The parts of a page that the server draws, and which of them are shown.

import { find } from "./dom.js";
import { patch } from "./patch.js";

/** @type {Map<string, { markup: string, digest?: number }>} by id */
const shown = new Map();

/** The server's digests of the parts that are shown, so that it need not send them again. */
export const digests = () => [...shown.values()].flatMap(({ digest }) => digest ?? []);

/**
 * @param {Record<string, string>} parts Markup from the server, by the id that it goes in.
 * @param {Record<string, number>} [digests]
 */
export function showParts(parts, digests = {}) {
  for (const [id, markup] of Object.entries(parts)) {
    if (shown.get(id)?.markup !== markup) patch(find(`#${id}`, Element), markup);
    shown.set(id, { markup, digest: digests[id] });
  }
}
