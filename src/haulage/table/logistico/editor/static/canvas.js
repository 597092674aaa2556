// Drawing the draft: its ground, its links and a marker for each place.

import { find } from "../../../web/static/dom.js";
import { viewport } from "../../../web/static/viewport.js";
import { state, onChange } from "./state.js";
import { isSea } from "./draft.js";
import { review } from "./review.js";

/** @typedef {import("./draft.js").Place} Place */

const TINTS = 5;
const RADIUS = 20;
const AIRLINER =
  "M0-13q2 0 2 3.5v5L12 2v2.5L2 1v6l3 2.5v2L0 10l-5 1.5v-2L-2 7V1l-10 3.5V2l10-6.5v-5Q-2-13 0-13z";

export const frame = find("#canvas", HTMLElement);
export const drawing = find("svg", SVGSVGElement, frame);
const { resize, reveal } = viewport(frame);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number | null} island */
export function tint(island) {
  const number = state.draft.islands.findIndex(({ key }) => key === island);
  return island === null ? "afloat" : `isle-${number % TINTS}`;
}

/** @param {number | null | undefined} key */
function markerOf(key) {
  const marker = drawing.querySelector(`[data-place="${key}"]`);
  return marker instanceof SVGElement ? marker : null;
}

/** @param {Place} place */
function marker(place) {
  const { key, name, at } = place;
  const look = [tint(place.island), key === state.chosen && "chosen"];
  look.push(state.marked.includes(key) && "marked");
  return svg(
    "g",
    {
      "data-place": key,
      class: ["marker", ...look.filter(Boolean)].join(" "),
      transform: `translate(${at.join(" ")})`,
      tabindex: 0,
      role: "button",
      "aria-label": name || "Unnamed",
    },
    svg("circle", { r: RADIUS + 9, class: "ring" }),
    svg("circle", { r: isSea(place) ? RADIUS - 4 : RADIUS, class: "spot" }),
    place.airfield ? svg("path", { d: AIRLINER, transform: "rotate(45)" }) : "",
    place.card === null ? "" : svg("rect", { x: 13, y: 1, width: 15, height: 21, rx: 3 }),
    svg("text", { y: -RADIUS - 9 }, name),
  );
}

/**
 * @param {Map<number, Place>} places
 * @param {number[]} ends
 * @param {string} look
 */
function line(places, ends, look) {
  const points = ends.flatMap((end) => places.get(end)?.at ?? []);
  if (points.length < 4) return "";
  const d = `M${points.join(" ")}`;
  const strokes = [svg("path", { d, class: "grip" }), svg("path", { d, class: "edge" })];
  const attributes = { class: `link ${look}`, "data-link": ends.join(" ") };
  return svg("g", attributes, ...strokes, svg("path", { d }));
}

/** @param {Map<number, Place>} places */
function lines(places) {
  const { draft, step } = state;
  const decided = new Set([...draft.links.map(({ ends }) => ends), ...draft.declined].map(pair));
  const suggested = step === "links" ? review.links : [];
  const carded = step === "cards" ? draft.places : [];
  return [
    ...suggested
      .filter(({ ends }) => !decided.has(pair(ends)))
      .map(({ kind, ends }) => line(places, ends, `${kind} suggested`)),
    ...draft.links.map(({ kind, ends }) => line(places, ends, kind)),
    ...carded.map(({ key, card }) => line(places, [key, card ?? NaN], "card")),
  ];
}

/** @param {number[]} ends */
function pair(ends) {
  return [...ends].sort().join();
}

/** @param {Map<number, Place>} places */
function drawGround(places) {
  const shapes = Object.entries(review.ground?.shapes ?? {}).flatMap(([key, d]) => {
    const place = places.get(Number(key));
    return place ? [svg("path", { d, class: tint(place.island) })] : [];
  });
  const ground = find("#ground", SVGElement);
  ground.setAttribute("transform", review.ground?.transform ?? "");
  ground.replaceChildren(...shapes);
}

let revealed = state.marked;

export function draw() {
  const { size, places } = state.draft;
  const byKey = new Map(places.map((place) => [place.key, place]));
  const focused = document.activeElement?.getAttribute("data-place");
  drawing.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  resize(size);
  for (const layer of drawing.querySelectorAll("#paper, #photo, #drawing")) {
    layer.setAttribute("width", String(size[0]));
    layer.setAttribute("height", String(size[1]));
  }
  frame.dataset.doing = state.step;
  drawGround(byKey);
  find("#links", SVGElement).replaceChildren(...lines(byKey));
  find("#places", SVGElement).replaceChildren(...places.map(marker));
  if (focused) (markerOf(Number(focused)) ?? frame).focus({ preventScroll: true });
  if (state.marked !== revealed) reveal(markerOf(state.marked[0]));
  revealed = state.marked;
}

frame.addEventListener("keyup", ({ key }) => key === "Tab" && reveal(document.activeElement));
onChange(draw);
