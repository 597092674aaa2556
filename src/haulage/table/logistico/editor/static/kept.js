// Whether the browser holds the work, and the warnings for as long as it does not.

import { find, showAlert } from "../../../web/static/dom.js";

/** @typedef {"map" | "photo"} Work */

const WARNINGS = {
  map: "This browser cannot keep the map. Download it before you leave the page.",
  photo: "This browser cannot keep the photo. It will be gone once you leave the page.",
};

/** @type {Set<Work>} */
const unkept = new Set();

/** @param {Work} work */
export const isKept = (work) => !unkept.has(work);

/**
 * @param {Work} work
 * @param {boolean} kept
 */
export function noteKept(work, kept) {
  if (kept) unkept.delete(work);
  else unkept.add(work);
  find("#kept", HTMLElement).hidden = unkept.size > 0;
  showAlert("offline", [...unkept].map((each) => WARNINGS[each]).join("\n"));
}

addEventListener("beforeunload", (event) => isKept("map") || event.preventDefault());
