// Animating moves. The board already shows their outcome, so nothing waits for this.

import { find } from "../../web/static/dom.js";
import { pieceAt, pieces } from "./marks.js";

/**
 * @typedef {object} Motion
 * @property {string} target the vehicle
 * @property {[number, number][]} way
 * @property {string} tag markup for what the move made
 */

const TRAVEL = 420; // milliseconds: just under the bots' pause
const FLOAT = 1400;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const effects = find("#effects", SVGElement);

/**
 * @typedef {object} Trip a vehicle that is under way
 * @property {string} target
 * @property {[number, number][]} way
 * @property {number} start on the document's timeline
 * @property {Element | null} [piece] which an update may replace
 * @property {Element | null} place where it ends
 */

/** @type {Trip[]} */
let trips = [];

/** @param {Element | null} piece */
const placeOf = (piece) => piece?.closest("#pieces > *") ?? null;

/**
 * Start these motions, and carry on with those whose vehicle has been drawn anew.
 * @param {Motion[]} motions
 * @param {string} [arrived] a vehicle that its draft has shown at its goal already
 */
export function animate(motions, arrived) {
  const now = Number(document.timeline.currentTime);
  trips = trips.filter(({ start }) => start + TRAVEL > now);
  let delay = 0;
  for (const { target, way, tag } of motions) {
    if (target !== arrived && way.length > 1 && !calm.matches) {
      trips.push({ target, way, start: now + delay, place: placeOf(pieceAt(target)) });
      delay += TRAVEL;
    }
    float(tag, delay);
  }
  for (const trip of trips) {
    const piece = pieceAt(trip.target);
    if (piece !== trip.piece && placeOf(piece) === trip.place)
      travel(piece, trip.way, trip.start - now);
    trip.piece = piece;
  }
}

/**
 * @param {Element | null} piece
 * @param {[number, number][]} way
 * @param {number} delay which is negative if it set out earlier
 */
function travel(piece, way, delay) {
  const spot = piece?.parentElement;
  const placed = spot instanceof SVGGElement && spot.transform.baseVal.consolidate()?.matrix;
  if (!piece || !placed) return;
  pieces.append(spot.parentElement ?? spot); // Its place goes on top, so it passes over others.
  const toPiece = new DOMMatrix([placed.a, 0, 0, placed.d, placed.e, placed.f]).inverse();
  const points = way.slice(0, -1).map(([x, y]) => toPiece.transformPoint({ x, y }));
  points.push(new DOMPoint());
  let length = 0;
  const frames = points.map(({ x, y }, index) => {
    const previous = points[index - 1] ?? { x, y };
    length += Math.hypot(x - previous.x, y - previous.y);
    return { translate: `${x}px ${y}px`, offset: length };
  });
  for (const frame of frames) frame.offset /= length || 1;
  piece.animate(frames, { delay, duration: TRAVEL, easing: "ease-in-out", fill: "backwards" });
}

/**
 * @param {string} markup
 * @param {number} delay
 */
function float(markup, delay) {
  effects.insertAdjacentHTML("beforeend", markup);
  const tag = effects.lastElementChild;
  const rise = calm.matches ? "0 -30px" : ["0 -20px", "0 -60px"];
  const rising = tag?.animate({ opacity: [1, 1, 0], translate: rise }, { delay, duration: FLOAT });
  rising?.addEventListener("finish", () => tag?.remove());
}
