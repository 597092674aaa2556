// The map editor: its steps, its tallies, and undo.

import { find, onClick } from "../../../web/static/dom.js";
import { canRedo, canUndo, state, onChange, redo, refresh, take, undo } from "./state.js";
import { isSea } from "./draft.js";
import "./files.js";
import "./income.js";
import "./photo.js";
import "./place.js";
import "./suggestions.js";
import "./tools.js";

/** @returns {Record<string, unknown[]>} */
function tallied() {
  const { places, links, rules } = state.draft;
  const kinds = ["roads", "highways", "lanes", "shores"];
  return {
    ...Object.fromEntries(kinds.map((kind) => [kind, links.filter((link) => link.kind === kind)])),
    areas: places.filter((place) => !isSea(place)),
    sea: places.filter(isSea),
    airfields: places.filter((place) => place.airfield),
    links,
    cards: places.filter((place) => place.card !== null),
    income: rules.income,
  };
}

onChange(() => {
  const tallies = tallied();
  for (const tally of document.querySelectorAll("[data-count]")) {
    const count = String(tallies[tally.getAttribute("data-count") ?? ""]?.length ?? "");
    if (tally.textContent !== count) tally.textContent = count;
  }
  for (const button of document.querySelectorAll("[data-step]")) {
    button.ariaCurrent = button.getAttribute("data-step") === state.step ? "step" : null;
  }
  for (const panel of document.querySelectorAll("[data-for]")) {
    panel.toggleAttribute("hidden", panel.getAttribute("data-for") !== state.step);
  }
  find("[data-undo]", HTMLButtonElement).disabled = !canUndo();
  find("[data-redo]", HTMLButtonElement).disabled = !canRedo();
});

onClick("step", (step) => take({ step, chosen: null }));
onClick("undo", undo);
onClick("redo", redo);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return take({ chosen: null, marked: [] });
  const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
});
refresh();
