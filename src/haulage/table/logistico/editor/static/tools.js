// What a click, a drag or a key does on the map, in each step.

import { find, showRefusal } from "../../../web/static/dom.js";
import { draw, drawing, frame } from "./canvas.js";
import { change, state, take } from "./state.js";
import { addIsland, addPlace, isSea, removePlace, reshape, setLink, withKey } from "./draft.js";
import { currentIsland } from "./islands.js";

/**
 * @typedef {import("./draft.js").Place} Place
 * @typedef {import("./draft.js").Point} Point
 */

const SLIP = 6; // pixels that a click may wander
const NUDGE = 10;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const { mostAreas, mostSeas } = find("main", HTMLElement).dataset;

const placing = () => state.step === "areas" || state.step === "sea";

/** @param {{ x: number, y: number }} onScreen */
function pointAt({ x, y }) {
  const point = new DOMPoint(x, y).matrixTransform(drawing.getScreenCTM()?.inverse());
  return /** @type {Point} */ ([Math.round(point.x), Math.round(point.y)]);
}

/** @param {Point} point */
function onCanvas([x, y]) {
  const [width, height] = state.draft.size;
  return /** @type {Point} */ ([Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)]);
}

/**
 * @param {EventTarget | null} target
 * @param {"place" | "link"} what
 * @returns {Place[]} the place itself, or the link's two ends
 */
function placesAt(target, what) {
  const found = target instanceof Element ? target.closest(`[data-${what}]`) : null;
  const keys = found?.getAttribute(`data-${what}`)?.split(" ") ?? [];
  return keys.flatMap((key) => withKey(state.draft.places, Number(key)) ?? []);
}

/** @param {Point} at */
function add(at) {
  const afloat = state.step === "sea";
  const most = Number(afloat ? mostSeas : mostAreas);
  if (state.draft.places.filter((place) => isSea(place) === afloat).length >= most) {
    return showRefusal(`A map has at most ${most} ${afloat ? "sea spaces" : "areas"}.`);
  }
  change((draft) => {
    const island = afloat ? null : (currentIsland()?.key ?? addIsland(draft));
    state.chosen = addPlace(draft, at, island);
  });
}

/**
 * @param {Place} one
 * @param {Place} other
 */
function link(one, other) {
  const pen = find("[name=pen]:checked", HTMLInputElement).value;
  state.chosen = null;
  change((draft) => setLink(draft, one, other, pen === "roads" || pen === "highways" ? pen : null));
}

/** @param {Place} place */
function press(place) {
  const first = withKey(state.draft.places, state.chosen);
  if (state.step === "airfields" && !isSea(place)) {
    change(() => (place.airfield = !place.airfield));
  } else if (state.step === "links" && first) {
    if (first === place) take({ chosen: null });
    else link(first, place);
  } else if (state.step === "cards" && first && !isSea(first) && isSea(place)) {
    state.chosen = null;
    change(() => (first.card = place.key));
  } else {
    take({ chosen: place.key, island: place.island ?? state.island });
  }
}

function typeItsName() {
  const name = find("#place-name", HTMLInputElement);
  name.focus({ preventScroll: true });
  name.select();
}

/**
 * @param {EventTarget | null} target
 * @param {Point} at
 */
function tap(target, at) {
  const [place] = placesAt(target, "place");
  const [one, other] = placesAt(target, "link");
  if (place) press(place);
  else if (state.step === "links" && one && other) link(one, other);
  else if (placing() && String(at) === String(onCanvas(at))) add(at);
  else take({ chosen: null });
}

/** @type {{ start: PointerEvent, dragged: Place | undefined, moved: boolean } | null} */
let gesture = null;

drawing.addEventListener("pointerdown", (start) => {
  if (start.button) return;
  if (!start.isPrimary) return void (gesture &&= { ...gesture, moved: true });
  const [dragged] = placing() ? placesAt(start.target, "place") : [];
  gesture = { start, dragged, moved: false };
  if (dragged) start.stopPropagation(); // or the whole map would move with it
  drawing.setPointerCapture(start.pointerId);
});
drawing.addEventListener("pointermove", (event) => {
  if (!gesture || !event.isPrimary) return;
  gesture.moved ||= Math.hypot(event.x - gesture.start.x, event.y - gesture.start.y) > SLIP;
  if (!gesture.moved || !gesture.dragged) return;
  gesture.dragged.at = onCanvas(pointAt(event));
  draw();
});
for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  drawing.addEventListener(ending, (event) => {
    if (!gesture || !event.isPrimary) return;
    const { start, dragged, moved } = gesture;
    gesture = null;
    if (moved && dragged) change(reshape);
    if (moved || ending === "pointercancel") return;
    tap(start.target, pointAt(start));
    // On a phone, the keyboard would cover the map.
    if (placing() && state.chosen !== null && event.pointerType === "mouse") typeItsName();
  });
}

drawing.addEventListener("keydown", (event) => {
  const [place] = placesAt(event.target, "place");
  if (!place) return;
  const arrow = placing() && ARROWS[event.key];
  if (arrow) {
    place.at = onCanvas([place.at[0] + NUDGE * arrow[0], place.at[1] + NUDGE * arrow[1]]);
    change(reshape, `move ${place.key}`);
  } else if (event.key === "Enter" || event.key === " ") press(place);
  else if (event.key === "Delete") change((draft) => removePlace(draft, place.key));
  else return;
  event.preventDefault();
  event.stopPropagation();
});
frame.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !placing()) return;
  const { x, y, width, height } = frame.getBoundingClientRect();
  add(onCanvas(pointAt({ x: x + width / 2, y: y + height / 2 })));
  typeItsName();
});
