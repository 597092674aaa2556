// Panning and zooming a drawing, by touch, mouse and keyboard.

import { find, onClick } from "./dom.js";

const NEAREST = 2.2; // pixels to a unit of the drawing
const LEGIBLE = 0.64;
const SLIP = 6; // pixels that a click may wander
const MARGIN = 16;
const KEY_PAN = 80;
const SHARPEN_AFTER = 120; // milliseconds
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 1.4, "=": 1.4, "-": 0.7 };

/** @param {HTMLElement} frame whose `.layers` hold SVG drawings of one size */
export function viewport(frame) {
  const layers = find(".layers", HTMLElement, frame);
  const buttons = find(".zoom", HTMLElement);
  let { width, height } = find("svg", SVGSVGElement, layers).viewBox.baseVal;
  const centre = { x: width / 2, y: height / 2 };
  // Where the whole board would be too small to play on, it starts nearer.
  let scale = whole() < LEGIBLE * 0.65 ? LEGIBLE : 0;
  let fittingScale = Infinity; // a smaller one, while `reveal` has much to show
  let paintedScale = 1;
  let sharpening = 0;

  /** The frame, less any strip at its foot where the buttons lie over it. */
  function sight() {
    const { x, y, width, bottom } = frame.getBoundingClientRect();
    return new DOMRect(x, y, width, Math.min(bottom, buttons.getBoundingClientRect().top) - y);
  }

  function whole() {
    const seen = sight();
    return Math.max(Math.min(seen.width / width, seen.height / height), 0);
  }

  function shownScale() {
    return Math.max(Math.min(scale, fittingScale), whole());
  }

  /**
   * @param {number} middle
   * @param {number} seen
   * @param {number} size
   */
  function onBoard(middle, seen, size) {
    return seen >= size ? size / 2 : Math.min(Math.max(middle, seen / 2), size - seen / 2);
  }

  /** Moves and stretches what is painted already, which is far quicker than painting it. */
  function draw() {
    const shown = shownScale();
    if (!shown) return;
    const seen = sight();
    centre.x = onBoard(centre.x, seen.width / shown, width);
    centre.y = onBoard(centre.y, seen.height / shown, height);
    const left = Math.round(seen.width / 2 - centre.x * shown);
    const top = Math.round(seen.height / 2 - centre.y * shown);
    layers.style.transform = `translate(${left}px, ${top}px) scale(${shown / paintedScale})`;
    clearTimeout(sharpening);
    if (shown !== paintedScale) sharpening = setTimeout(sharpen, SHARPEN_AFTER);
  }

  function sharpen() {
    paintedScale = shownScale() || 1;
    layers.style.width = `${width * paintedScale}px`;
    layers.style.height = `${height * paintedScale}px`;
    draw();
  }

  /**
   * @param {number} right pixels
   * @param {number} down
   */
  function pan(right, down) {
    centre.x -= right / shownScale();
    centre.y -= down / shownScale();
    draw();
  }

  /** @param {DOMRect} box */
  function middleOf(box) {
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /**
   * @param {number} factor
   * @param {{ x: number, y: number }} [about] the point of the screen that stays where it is
   */
  function zoom(factor, about) {
    const middle = middleOf(sight());
    const { x, y } = about ?? middle;
    const before = shownScale();
    scale = Math.min(before * factor, NEAREST);
    fittingScale = Infinity;
    const grown = shownScale() / before - 1;
    pan((middle.x - x) * grown, (middle.y - y) * grown);
  }

  /** @param {Element[]} pieces */
  function boxAround(pieces) {
    const boxes = pieces.map((piece) => piece.getBoundingClientRect());
    const left = Math.min(...boxes.map((box) => box.left)) - MARGIN;
    const top = Math.min(...boxes.map((box) => box.top)) - MARGIN;
    const right = Math.max(...boxes.map((box) => box.right)) + MARGIN;
    const bottom = Math.max(...boxes.map((box) => box.bottom)) + MARGIN;
    return new DOMRect(left, top, right - left, bottom - top);
  }

  /**
   * Bring things to the middle, unless all are well in sight. Zooming out lasts until the next call.
   * @param {(Element | null)[]} wanted
   */
  function reveal(...wanted) {
    const pieces = wanted.flatMap((piece) => (piece && frame.contains(piece) ? piece : []));
    if (!pieces.length) return;
    fittingScale = Infinity;
    draw();
    const [seen, box] = [sight(), boxAround(pieces)];
    const room = [box.x - seen.x, seen.right - box.right, box.y - seen.y, seen.bottom - box.bottom];
    if (Math.min(...room) >= 0) return;
    const across = (seen.width - 2 * MARGIN) / (box.width - 2 * MARGIN);
    const down = (seen.height - 2 * MARGIN) / (box.height - 2 * MARGIN);
    fittingScale = shownScale() * Math.min(across, down);
    draw();
    const [middle, { x, y }] = [middleOf(seen), middleOf(boxAround(pieces))];
    pan(middle.x - x, middle.y - y);
  }

  /** @type {Map<number, { x: number, y: number }>} */
  const fingers = new Map();
  let travelled = 0;

  /** Where the fingers are between them, and how far apart. */
  function grip() {
    const [one = centre, other = one] = fingers.values();
    const spread = Math.hypot(one.x - other.x, one.y - other.y);
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
  }

  frame.addEventListener("pointerdown", ({ pointerId, button, x, y }) => {
    if (button) return;
    if (!fingers.size) travelled = 0;
    fingers.set(pointerId, { x, y });
  });
  addEventListener("pointermove", ({ pointerId, x, y }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    travelled = Math.max(travelled, Math.hypot(x - finger.x, y - finger.y));
    if (travelled <= SLIP) return;
    const before = grip();
    fingers.set(pointerId, { x, y });
    const after = grip();
    if (before.spread) zoom(after.spread / before.spread, before);
    pan(after.x - before.x, after.y - before.y);
  });
  addEventListener("pointerup", ({ pointerId }) => fingers.delete(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  // The end of a drag is no click.
  frame.addEventListener("click", (event) => travelled > SLIP && event.stopPropagation());
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event);
  });
  frame.addEventListener("keydown", (event) => {
    const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || factor)) return;
    event.preventDefault();
    if (arrow) pan(arrow[0] * KEY_PAN, arrow[1] * KEY_PAN);
    if (factor) zoom(factor);
  });
  onClick("zoom", (factor) => zoom(Number(factor)));
  new ResizeObserver(draw).observe(frame);
  sharpen();

  /** @param {[number, number]} size of a drawing that takes the place of the last */
  function resize(size) {
    if (size[0] === width && size[1] === height) return;
    [width, height] = size;
    scale = 0;
    sharpen();
  }

  return { reveal, resize };
}
