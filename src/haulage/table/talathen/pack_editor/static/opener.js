// Opening the editor, whose script and looks are fetched only once the GM wants them.

import { onClick, showRefusal } from "../../../web/static/dom.js";
import { whileBusy } from "../../../web/static/refresh.js";
import { NO_ANSWER } from "../../../web/static/requests.js";
import { begun } from "../../../web/static/table.js";

let failures = 0; // A browser remembers that an address failed, so the next try needs another.

/** @param {string} about */
async function open(about) {
  try {
    const editor = await import(`./editor.js${failures ? `?${failures}` : ""}`);
    editor.open(about);
  } catch {
    failures += 1;
    showRefusal(NO_ANSWER);
  }
}

onClick("dialog", (name, button) => {
  if (name === "edit") whileBusy(open(button.getAttribute("data-about") ?? ""));
});

// It was open when this tab was reloaded.
const editing = history.state?.editing;
if (editing) whileBusy(begun.then(() => open(editing)));
