// The Logistico page. It holds no rule: the server says what a click drafts and what that costs.

import { follow, inTurn, token } from "../../static/live.js";
import { find, onClick, showRefusal } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { post, sendMove } from "../../static/requests.js";

/**
 * @typedef {object} Scene
 * @property {number} version
 * @property {string} title
 * @property {string | null} mover the token of the seat that this page may play now
 * @property {boolean} shared whether several people use this screen
 * @property {boolean} downloadable
 * @property {string} draft
 * @property {string} refusal
 * @property {Record<string, string>} parts
 */

const board = find("#board", HTMLElement);
/** @type {Scene | null} */
let scene = null;
/** @type {string[]} The draft before each click that changed it. */
let earlier = [];
let logPages = 1;

/**
 * @param {string} [draft]
 * @param {string} [click]
 */
async function show(draft = scene?.draft, click = "") {
  const sketch = { version: scene?.version, draft, click, log_pages: logPages };
  /** @type {Scene | null} */
  const next = await post(`/t/${token}/logistico`, sketch);
  if (!next) return;
  const previous = scene;
  scene = next;
  showParts(next.parts);
  if (next.refusal) showRefusal(next.refusal);
  document.title = `${next.title} · Logistico`;
  board.classList.toggle("moving", next.mover !== null);
  find("#download", HTMLElement).hidden = !next.downloadable;
  if (next.version !== previous?.version) beginTurn(next);
}

/** @param {Scene} scene */
function beginTurn({ shared, mover }) {
  earlier = [];
  document.body.classList.toggle("covered", shared);
  if (mover) centreOnVehicle();
}

function centreOnVehicle() {
  board.querySelector(".due")?.scrollIntoView({ block: "center", inline: "center" });
}

/** @param {string} step */
function draftWith(step) {
  return [scene?.draft, step].filter(Boolean).join(", ");
}

/** @param {{ step?: string, click?: string }} addition */
function extend({ step = "", click }) {
  inTurn(async () => {
    if (!scene?.mover) return;
    const { draft, version } = scene;
    showRefusal("");
    await show(draftWith(step), click);
    if (scene.version === version && scene.draft !== draft) earlier.push(draft);
  });
}

/** @param {string} lastStep */
function finish(lastStep) {
  const version = scene?.version;
  inTurn(async () => {
    // The second half of a double click must not play the next player's turn.
    if (!scene?.mover || scene.version !== version) return;
    await sendMove(scene.mover, draftWith(lastStep), scene.version);
    await show();
  });
}

/** @type {Record<string, () => void>} */
const buttons = {
  confirm: () => finish(""),
  back: () => inTurn(() => show(earlier.pop() ?? "")),
  uncover: () => document.body.classList.toggle("covered"),
  earlier: () => {
    logPages += 1;
    inTurn(() => show());
  },
  zoom: () => {
    board.classList.toggle("zoomed");
    centreOnVehicle();
  },
};

onClick("do", (name) => buttons[name]?.());
onClick("target", (click) => extend({ click }));
onClick("step", (step) => extend({ step }));
onClick("finish", finish);
document.addEventListener("submit", (event) => {
  event.preventDefault();
  extend({ click: find("#travel select", HTMLSelectElement).value });
});

board.classList.toggle("zoomed", matchMedia("(width < 56rem)").matches);
follow(() => inTurn(() => show()));
