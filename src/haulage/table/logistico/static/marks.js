// Drawing the eye: to where a good is wanted, and to what the lesson speaks of.

import { find } from "../../web/static/dom.js";

export const pieces = find("#pieces", SVGElement);

/** @param {string} target */
export function pieceAt(target) {
  return pieces.querySelector(`[data-target="${CSS.escape(target)}"]`);
}

/**
 * @param {string} look a class, which only these will have
 * @param {Iterable<Element>} elements
 */
function mark(look, elements) {
  for (const element of document.querySelectorAll(`.${look}`)) element.classList.remove(look);
  for (const element of elements) element.classList.add(look);
}

/**
 * @param {"good" | "wants"} kind
 * @param {string} colour
 */
function coloured(kind, colour) {
  return [...pieces.querySelectorAll(`[data-${kind}="${colour}"]`)];
}

/** @param {string[]} colours of the goods aboard */
export function markDemands(colours) {
  const demands = colours.flatMap((colour) => coloured("wants", colour));
  mark("sought", demands);
}

/** @param {string | null} point a target on the board, or a button's id */
export function pointAt(point) {
  const pointed = point ? (pieceAt(point) ?? document.getElementById(point)) : null;
  mark("pointed", pointed ? [pointed] : []);
  return pointed;
}

/** @param {Element[]} lit */
export function light(lit) {
  mark("lit", lit);
}

document.addEventListener("pointerover", ({ target }) => {
  const piece = target instanceof Element ? target.closest("[data-good], [data-wants]") : null;
  const { good, wants } = piece instanceof SVGElement ? piece.dataset : {};
  light(good ? coloured("wants", good) : wants ? coloured("good", wants) : []);
});
