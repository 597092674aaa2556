// What a practice page's clicks and keys do.

import { alertText, find, onClick, showRefusal } from "../../../web/static/dom.js";
import "../../../web/static/popups.js";
import { enqueue } from "../../../web/static/refresh.js";
import { pieceAt } from "../../static/marks.js";
import { attempt, change, keep, reveal, shown } from "./attempt.js";
import "./pointing.js";
import { goToNextPuzzle, noteResult, tally } from "./progress.js";

const { id = "", puzzles = "" } = find("main", HTMLElement).dataset;

/** @param {() => Promise<unknown>} work done in its turn, unless the answer is shown by then */
function whileOpen(work) {
  enqueue(() => shown && !shown.over && work());
}

/**
 * @param {string} click
 * @param {Element} element which was clicked
 */
function extend(click, element) {
  const listed = element.closest("#more") !== null;
  whileOpen(async () => (await change({}, click)) && listed && showDraft());
}

/** Bring the bill and the route into sight, after a click that may have been far from both. */
function showDraft() {
  find("aside", Element).scrollTo(0, 0);
  reveal(pieceAt(shown?.vehicle ?? ""), ...find("#route", Element).children);
}

function undo() {
  whileOpen(() => change({ drafts: attempt.drafts.slice(0, -1) }));
}

/** @param {import("./progress.js").Result["outcome"]} outcome Only a puzzle's first one counts. */
function count(outcome) {
  if (id && !attempt.counted) noteResult({ id, outcome });
  keep({ counted: true });
  showTally();
}

function showTally() {
  document.getElementById("tally")?.replaceChildren(tally());
  document.getElementById("newcomer")?.toggleAttribute("hidden", tally() !== "");
}

/**
 * Wait for the bots, and then bring what they say into sight.
 * @template T
 * @param {Element} button
 * @param {string} meanwhile what it says
 * @param {() => Promise<T>} work
 */
async function waitWith(button, meanwhile, work) {
  const label = button.textContent;
  button.textContent = meanwhile;
  const result = await work();
  if (button.textContent === meanwhile) button.textContent = label;
  find("aside", Element).scrollTo(0, 0);
  if (!button.isConnected) find("#turn", HTMLElement).focus({ preventScroll: true });
  return result;
}

/**
 * @param {string} last a step that ends the turn, if any
 * @param {Element} button
 */
async function confirm(last, button) {
  const tried = [shown?.draft, last].filter(Boolean).join(", ");
  if (!tried) return; // An earlier tap has emptied the draft meanwhile.
  const update = await waitWith(button, "Judging…", () => change({ tried }));
  if (!update || update.mark === "near") return; // That draft needs only another ending.
  count(update.over ? "solved" : "missed");
  if (!update.over) await change({ drafts: [] });
}

/** @type {Record<string, (button: Element) => unknown>} */
const buttons = {
  back: undo,
  ask: (button) =>
    whileOpen(async () => {
      if (await waitWith(button, "Thinking…", () => change({ asked: true }))) count("missed");
    }),
  again: () => enqueue(() => change({ drafts: [], tried: "", asked: false })),
  next: (button) =>
    enqueue(() => {
      count("passed");
      return waitWith(button, "Looking…", () => goToNextPuzzle(puzzles));
    }),
};

onClick("do", (name, button) => buttons[name]?.(button));
onClick("target", extend);
onClick("step", (step, button) => extend(`step ${step}`, button));
onClick("finish", (last, button) => whileOpen(() => confirm(last, button)));

find("#turn", HTMLElement).addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof HTMLDetailsElement && target.id === "more")) return;
    const listing = target.open;
    if (listing !== attempt.listing) whileOpen(() => change({ listing }));
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof Element) || target.closest("dialog")) return;
  if (key === "Enter" && (ctrlKey || metaKey)) document.getElementById("confirm")?.click();
  else if (key === "Backspace" && !(ctrlKey || metaKey || altKey)) undo();
  else return;
  event.preventDefault();
});

document.title = `${find("h1", Element).textContent} · Haulage`;
showTally();
enqueue(async () => {
  if (await change()) return;
  // After a restart the bots may not be ready to judge again. The board need not wait for them.
  const reason = alertText("refusal");
  await change({ tried: "", asked: false });
  showRefusal(reason);
});
