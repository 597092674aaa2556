// The GM's mode of placing the worlds, by dragging them or with the arrow keys.

import { find } from "../../web/static/dom.js";
import { enqueue } from "../../web/static/refresh.js";
import { post } from "../../web/static/requests.js";
import { route } from "../../web/static/table.js";
import { setPoint, setPoints } from "./map.js";
import { updates } from "./update.js";

/** @typedef {[number, number]} Place shares of the map's width and height */

const STEP = 0.01;
const LONG_STEP = 0.05;
const MARGIN = 0.02; // so that a world can always be picked up again
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = find("#board", HTMLElement);
/** @type {Map<string, Place>} the moves that the table has yet to confirm, by world */
const unsaved = new Map();
/** @type {{ world: string, pointer: number, from: Place, x: number, y: number } | null} */
let drag = null;

/** @param {string} action */
export function act(action) {
  if (action === "reset") {
    return enqueue(() => save(Object.fromEntries(worlds().map((world) => [world, null]))));
  }
  board.classList.toggle("placing", action === "start");
  find(`[data-placing=${action === "start" ? "stop" : "start"}]`, HTMLElement).focus();
}

/** @param {EventTarget | null} target */
function worldAt(target) {
  const spot = target instanceof Element && target.closest(".placing .spot");
  return spot ? spot.getAttribute("data-about") : null;
}

const worlds = () =>
  [...board.querySelectorAll(".spot")].flatMap((spot) => spot.getAttribute("data-about") ?? []);

/** @param {string} world */
const item = (world) => document.getElementById(`world-${world}`);

/**
 * @param {Element | null} element
 * @param {string} name
 * @returns {[number, number]}
 */
function point(element, name) {
  const [x = 0, y = 0] = element?.getAttribute(name)?.split(" ").map(Number) ?? [];
  return [x, y];
}

const size = () => point(find("#starmap", HTMLElement), "data-wide-size");

/**
 * @param {string} world
 * @returns {Place}
 */
function placeOf(world) {
  const [[x, y], [width, height]] = [point(item(world), "data-place"), size()];
  return unsaved.get(world) ?? [within(x / width), within(y / height)];
}

/** @param {number} share */
const within = (share) => Math.min(Math.max(share, MARGIN), 1 - MARGIN);

/**
 * @param {string} world
 * @param {number} x
 * @param {number} y
 */
function move(world, x, y) {
  unsaved.set(world, [within(x), within(y)]);
  showUnsaved();
}

function showUnsaved() {
  for (const [world, [x, y]] of unsaved) {
    const [element, [width, height]] = [item(world), size()];
    if (element) setPoint(element, "place", [x * width, y * height]);
  }
}

/** Every world is sent, so that those which were not moved stay where the GM saw them. */
function saveMoves() {
  enqueue(async () => {
    const sent = new Map(unsaved);
    if (!sent.size) return;
    await save(Object.fromEntries(worlds().map((world) => [world, placeOf(world)])));
    for (const [world, place] of sent) if (unsaved.get(world) === place) unsaved.delete(world);
    setPoints(); // A move that did not reach the table goes back.
    showUnsaved();
  });
}

/** @param {Record<string, Place | null>} places */
async function save(places) {
  if (await post(`${route}/places`, { places })) await updates.now();
}

board.addEventListener("pointerdown", ({ target, button, pointerId, clientX, clientY }) => {
  const world = worldAt(target);
  if (!world || button) return;
  drag = { world, pointer: pointerId, from: placeOf(world), x: clientX, y: clientY };
});
document.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
  if (drag?.pointer !== pointerId) return;
  const { width, height } = find("#starmap", HTMLElement).getBoundingClientRect();
  const { world, from, x, y } = drag;
  move(world, from[0] + (clientX - x) / width, from[1] + (clientY - y) / height);
});
for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
  document.addEventListener(end, ({ pointerId }) => {
    if (drag?.pointer !== pointerId) return;
    drag = null;
    saveMoves();
  });
}
board.addEventListener("keydown", (event) => {
  const [world, arrow] = [worldAt(event.target), ARROWS[event.key]];
  if (event.key === "Escape" && board.matches(".placing")) act("stop");
  if (!world || !arrow) return;
  event.preventDefault();
  const [[x, y], step] = [placeOf(world), event.shiftKey ? LONG_STEP : STEP];
  move(world, x + arrow[0] * step, y + arrow[1] * step);
});
// A key that is held down is saved once.
document.addEventListener("keyup", ({ key }) => key in ARROWS && saveMoves());
// A world that is being placed opens no dialog.
board.addEventListener("click", (click) => worldAt(click.target) && click.stopPropagation());
document.addEventListener("parts", showUnsaved);
