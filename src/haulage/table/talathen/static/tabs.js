// The tabs of a narrow screen. The open one is kept in the history's entry, and so over a reload.

import { find, onClick } from "../../web/static/dom.js";

const main = find("main", HTMLElement);
/** @type {Map<string | undefined, number>} how far each tab was scrolled when it was left */
const scrolled = new Map();

/** @param {string} name */
function show(name) {
  main.dataset.shows = name;
  for (const tab of document.querySelectorAll("#tabs [data-tab]")) {
    tab.setAttribute("aria-pressed", String(tab.getAttribute("data-tab") === name));
  }
}

/** @param {string} name */
function turnTo(name) {
  scrolled.set(main.dataset.shows, name === main.dataset.shows ? 0 : scrollY);
  show(name);
  history.replaceState({ tab: name }, "");
  scrollTo({ top: scrolled.get(name) ?? 0 });
}

/** A new phase starts with its decisions, but takes nobody from what they are reading. */
export function startPhase() {
  scrolled.delete("now");
  if (main.dataset.shows === "now") scrollTo({ top: 0 });
}

show(history.state?.tab ?? "now");
onClick("tab", turnTo);
onClick("unread", () => find("#log", Element).clientHeight || turnTo("log"));
