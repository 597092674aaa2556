// The pieces on the board. Only those that change are replaced, so only they are painted again.

import { find } from "../../static/page.js";

export const pieces = find("#pieces", SVGElement);

/** @type {Map<string, Element>} by the markup that it came as */
let standing = new Map();

/** @param {string} markup a group of pieces */
export function placePieces(markup) {
  const box = document.createElementNS(pieces.namespaceURI, "g");
  box.innerHTML = markup;
  const wanted = new Map();
  for (const piece of [...(box.firstElementChild?.children ?? [])]) {
    const key = piece.outerHTML;
    wanted.set(key, wanted.get(key) ?? standing.get(key) ?? pieces.appendChild(piece));
  }
  for (const [key, piece] of standing) if (!wanted.has(key)) piece.remove();
  standing = wanted;
}

/** @param {string} target */
export function pieceAt(target) {
  return pieces.querySelector(`[data-target="${CSS.escape(target)}"]`);
}
