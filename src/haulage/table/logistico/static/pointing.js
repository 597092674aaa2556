// What pointing at the board shows. A mouse points by resting on a thing, and a finger by holding
// it, so that a tap is still free to draft.

import { find } from "../../web/static/dom.js";
import { refresher } from "../../web/static/refresh.js";
import { mark, pieceAt, pieces, tintShores } from "./marks.js";

/**
 * @typedef {object} Marks
 * @property {Record<string, string>} figures markup, by the target of the disc that it goes on
 * @property {string[]} reached the targets that stand out from the rest
 * @property {string} caption
 */

const REST = 120; // milliseconds
const HOLD = 450;
const SLIP = 6; // pixels that a finger may wander
const ASKED_ABOUT = '[data-target^="good"], [data-target^="vehicle"]';
const POINTABLE = `${ASKED_ABOUT}, [data-shores]`;
/** @type {Marks} */
const NONE = { figures: {}, reached: [], caption: "" };

const board = find("#board", HTMLElement);
const layer = document.createElementNS("http://www.w3.org/2000/svg", "g");
layer.id = "figures";
pieces.after(layer);
const caption = Object.assign(document.createElement("p"), { id: "reach-caption" });
caption.setAttribute("role", "status");
board.after(caption);

/** @type {Element | null} */
let pointed = null;
let pointedIn = "";
let timer = 0;
/** @type {{ x: number, y: number, held: boolean } | null} the last press, if it was no mouse's */
let finger = null;

/** @type {typeof import("./reach.js").ask} */
let ask;
/** @type {() => string} */
let situation;

/** @param {typeof import("./reach.js")} source whom to ask: a table, or a puzzle */
export function askThrough(source) {
  ({ ask, situation } = source);
}

const requests = refresher(async (_, wanted) => {
  const piece = pointed;
  const target = piece?.closest(ASKED_ABOUT)?.getAttribute("data-target");
  return target ? ask("reach", { target }, () => wanted() && pointed === piece) : null;
}, paint);

/** @param {Marks} marks */
function paint({ figures, reached, caption: words }) {
  layer.replaceChildren();
  for (const [target, markup] of Object.entries(figures)) {
    const spot = pieceAt(target)?.parentElement?.getAttribute("transform");
    if (spot) layer.insertAdjacentHTML("beforeend", `<g transform="${spot}">${markup}</g>`);
  }
  mark(
    "reached",
    reached.flatMap((target) => pieceAt(target) ?? []),
  );
  caption.textContent = words;
  // The caption keeps clear of what it speaks of.
  const [frame, piece] = [board.getBoundingClientRect(), pointed?.getBoundingClientRect()];
  caption.classList.toggle("below", piece !== undefined && piece.y < frame.y + frame.height / 3);
}

/** @param {Element | null} piece */
function point(piece) {
  clearTimeout(timer);
  [pointed, pointedIn] = [piece, situation()];
  tintShores(piece);
  paint(NONE);
  if (piece?.matches(ASKED_ABOUT)) requests.soon();
}

/** @param {EventTarget | null} target */
function pointable(target) {
  return target instanceof Element && board.contains(target) ? target.closest(POINTABLE) : null;
}

/** @param {PointerEvent} event of a pointer that comes over a part of the board, or leaves it */
export function follow(event) {
  const entering = event.type === "pointerover";
  const piece = pointable(entering ? event.target : event.relatedTarget);
  if (event.pointerType !== "touch") rest(piece);
  else if (entering) hold(event, piece);
  else clearTimeout(timer);
}

/** @param {Element | null} piece */
function rest(piece) {
  finger = null;
  if (piece && piece === pointed) return;
  point(null);
  if (piece) timer = setTimeout(point, REST, piece);
}

/**
 * @param {PointerEvent} event
 * @param {Element | null} piece
 */
function hold({ x, y, isPrimary }, piece) {
  clearTimeout(timer);
  finger = { x, y, held: false };
  if (!piece || !isPrimary) return;
  timer = setTimeout(() => {
    finger = { x, y, held: true };
    point(piece);
  }, HOLD);
}

// What is shown outlasts a drag, so that the board can be panned to a far disc.
board.addEventListener("pointermove", ({ x, y }) => {
  if (finger && Math.hypot(x - finger.x, y - finger.y) > SLIP) clearTimeout(timer);
});
board.addEventListener("contextmenu", (event) => finger && event.preventDefault());
// The end of a hold is no click.
board.addEventListener("click", (event) => finger?.held && event.stopPropagation());
// A tap puts it away. Where there is nothing to draft, a tap points too.
document.addEventListener("click", (event) => {
  if (finger) point(document.body.matches(".drafting") ? null : pointable(event.target));
});
document.addEventListener("painted", () => {
  if (!pointed) return;
  if (!pointed.isConnected) point(pieceAt(pointed.getAttribute("data-target") ?? ""));
  else if (pointedIn !== situation()) point(pointed);
  else tintShores(pointed);
});
