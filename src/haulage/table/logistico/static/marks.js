// Drawing the eye: to where a good is wanted, to what a boat serves, and to what the lesson speaks of.

import { find } from "../../web/static/dom.js";
import { patch } from "../../web/static/patch.js";

export const pieces = find("#pieces", SVGElement);

/** @param {string} target */
export function pieceAt(target) {
  return pieces.querySelector(`[data-target="${CSS.escape(target)}"]`);
}

/**
 * @param {string} look a class, which only these will have
 * @param {Iterable<Element>} elements
 */
export function mark(look, elements) {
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

/**
 * Tint the areas that a sea space serves.
 * @param {Element | null} [pointed] at sea. Otherwise it is the space of the boat whose turn it is.
 */
export function tintShores(pointed) {
  const sea = pointed?.closest("[data-shores]") ?? pieces.querySelector("[data-shores]:has(.due)");
  const areas = sea?.getAttribute("data-shores")?.split(" ") ?? [];
  const tints = areas.map((area) => {
    const drawn = document.querySelector(`.terrain [data-target="place ${CSS.escape(area)}"]`);
    return `<polygon points="${drawn?.getAttribute("points") ?? ""}"/>`;
  });
  patch(find("#reach", SVGElement), tints.join(""));
}

document.addEventListener("pointerover", ({ target }) => {
  const piece = target instanceof Element ? target.closest("[data-good], [data-wants]") : null;
  const { good, wants } = piece instanceof SVGElement ? piece.dataset : {};
  light(good ? coloured("wants", good) : wants ? coloured("good", wants) : []);
});
