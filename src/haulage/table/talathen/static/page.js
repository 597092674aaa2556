// The Talathen page. It holds no rule: buttons and forms spell orders, and the server referees.

import { follow, inTurn, token } from "../../static/live.js";
import { find, onClick, showRefusal } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { post, sendMove } from "../../static/requests.js";
import { spell } from "./spelling.js";

let version = -1;
let logPages = 1;

async function show() {
  /** @type {{ version: number, title: string, parts: Record<string, string> } | null} */
  const scene = await post(`/t/${token}/talathen`, { log_pages: logPages });
  if (!scene) return;
  const title = `${scene.title} · Talathen`;
  version = scene.version;
  showParts(scene.parts);
  showChosenAdjustment();
  if (document.title !== title) scrollTo({ top: 0 }); // A new phase starts at its heading.
  document.title = title;
}

function showChosenAdjustment() {
  for (const form of document.querySelectorAll("[data-chosen]")) {
    const chosen = find("#adjustment", HTMLSelectElement).value;
    form.toggleAttribute("hidden", form.getAttribute("data-chosen") !== chosen);
  }
}

/**
 * @param {string} order
 * @param {HTMLFormElement} [form] cleared once the order stands
 */
function give(order, form) {
  const seen = version; // So that an order given twice on one sight is one order.
  inTurn(async () => {
    showRefusal("");
    if (await sendMove(token, order, seen)) form?.reset();
    await show();
  });
}

async function undo() {
  const answer = await post(`/t/${token}/undo`, { version });
  await show();
  if (answer) find("#latest", HTMLElement).textContent = `Undone: ${answer.undone}`;
}

async function showEarlierMoves() {
  logPages += 1;
  await show();
}

onClick("do", (name) => inTurn(name === "undo" ? undo : showEarlierMoves));
onClick("order", (order) => give(order));
document.addEventListener("change", showChosenAdjustment);
document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!(event.target instanceof HTMLFormElement)) return;
  const { order, missing } = spell(event.target, event.submitter);
  if (missing) showRefusal(missing);
  else give(order, event.target);
});

follow(() => inTurn(show));
