// How this browser's puzzles have gone, and the way on to the next one.

import { postUntilAnswered } from "../../../web/static/requests.js";
import { recall, remember } from "../../../web/static/storage.js";
import { ownTokens } from "../../static/own_links.js";

/** @typedef {{ id: string, outcome: "solved" | "missed" | "passed" }} Result */

const NAME = "puzzles";
const MOST_RESULTS = 2000;

/** @type {Result[]} All that is remembered, in a browser that allows no storage. */
let latest = [];

const results = () => recall(NAME, latest);

/** @param {Result} result which takes the place of any earlier one of its puzzle */
export function noteResult(result) {
  latest = [...results().filter(({ id }) => id !== result.id), result].slice(-MOST_RESULTS);
  remember(NAME, latest);
}

/** How many puzzles were solved at the first try, in words. */
export function tally() {
  const tried = results().filter(({ outcome }) => outcome !== "passed");
  const solved = tried.filter(({ outcome }) => outcome === "solved");
  return tried.length ? `Solved at the first try: ${solved.length} of ${tried.length}.` : "";
}

/**
 * Put the next puzzle in this page's place, so that Back still leads to where the solver came from.
 * @param {string} path of the puzzles
 */
export async function goToNextPuzzle(path) {
  const next = await postUntilAnswered(path, { results: results(), tokens: ownTokens() });
  if (!next) return;
  for (const id of next.passed) noteResult({ id, outcome: "passed" });
  location.replace(next.url);
}
