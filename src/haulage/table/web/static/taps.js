// The taps that the table has yet to answer. While it is out of reach, the page lists them.

import { alertText, showAlert, showRefusal } from "./dom.js";
import { enqueue } from "./refresh.js";

/** @type {string[]} */
const waiting = [];

/** @param {string} words */
export const isWaiting = (words) => waiting.includes(words);

/**
 * Do what a tap asks for, once all that was asked for before it is done.
 * @param {string} words what to call it while it waits
 * @param {() => Promise<unknown>} action
 */
export function enqueueTap(words, action) {
  const late = alertText("offline") !== "";
  showRefusal("");
  waiting.push(words);
  showWaiting();
  return enqueue(async () => {
    const earlier = alertText("refusal");
    showRefusal("");
    await action().finally(() => {
      waiting.shift();
      showWaiting();
    });
    // One tap's answer must not wipe out another's, nor pass for it.
    const refusal = alertText("refusal");
    const own = refusal && late ? `${words}: ${refusal}` : refusal;
    showRefusal([earlier, own].filter(Boolean).join("\n"));
  });
}

function showWaiting() {
  const lines = ["Keep this page open. It has yet to send:", ...waiting];
  showAlert("waiting", waiting.length ? lines.join("\n") : "");
}

addEventListener("beforeunload", (event) => {
  if (waiting.length && alertText("offline")) event.preventDefault();
});
