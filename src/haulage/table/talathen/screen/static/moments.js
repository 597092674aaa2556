// The queue of moments. Each lies over the scene for a while, and for less if another is waiting.

import { find } from "../../../web/static/dom.js";
import { fitAll } from "./fit.js";

const ALONE = 6000; // milliseconds
const IN_A_QUEUE = 3000;
const MOST_WAITING = 8; // Beyond that the oldest go unshown, so that the screen keeps up.

const box = find("#moment", HTMLElement);

/** @type {string[]} */
let waiting = [];
let mayGiveWay = true;
let timer = 0;

/** @param {string[]} moments markup from the server */
export function queueMoments(moments) {
  waiting = [...waiting, ...moments].slice(-MOST_WAITING);
  if (waiting.length && mayGiveWay) showNext();
}

export function dropMoments() {
  waiting = [];
  showNext();
}

function showNext() {
  clearTimeout(timer);
  box.classList.remove("playing");
  box.innerHTML = waiting.shift() ?? "";
  mayGiveWay = !box.firstChild;
  if (mayGiveWay) return;
  fitAll(box); // Before anything moves, which would upset the measuring.
  stagger();
  box.classList.add("playing");
  timer = setTimeout(() => {
    mayGiveWay = true;
    timer = setTimeout(showNext, waiting.length ? 0 : ALONE - IN_A_QUEUE);
  }, IN_A_QUEUE);
}

/** Give each die and card its turn, from 0 to 1, so that many take no longer than a few. */
function stagger() {
  const pieces = box.querySelectorAll(":is(.thrown > li, .turning):not([hidden])");
  pieces.forEach((piece, index) => {
    if (piece instanceof HTMLElement) piece.style.setProperty("--turn", `${index / pieces.length}`);
  });
}

box.addEventListener("click", showNext);
addEventListener("keydown", ({ key }) => key === "Escape" && dropMoments());
