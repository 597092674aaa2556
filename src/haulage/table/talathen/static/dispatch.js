// The dispatch's dialog. The browser holds the GM's words until the table has saved them.

import { find } from "../../web/static/dom.js";
import { token } from "../../web/static/live.js";
import { refresher } from "../../web/static/refresh.js";
import { postUntilAnswered } from "../../web/static/requests.js";
import { forget, recall, remember } from "../../web/static/storage.js";
import { route } from "../../web/static/table.js";
import { showing, updates } from "./update.js";

const TYPING_PAUSE = 500;
const UNSAVED = `gm words ${token}`;
const BOX = "[data-gm-words]";

/** @type {Map<string, string>} by round */
const unsaved = new Map(recall(UNSAVED, []));
let pause = 0;

const { soon: save } = refresher(async () => {
  for (const [round, words] of [...unsaved]) {
    if (!(await postUntilAnswered(`${route}/dispatch`, { round, words }))) continue;
    await updates.now(); // So that the copies have the words before they are offered again.
    if (unsaved.get(round) === words) unsaved.delete(round);
  }
  return unsaved;
}, hold);

function hold() {
  if (unsaved.size) remember(UNSAVED, [...unsaved]);
  else forget(UNSAVED);
  show();
}

function show() {
  const box = document.querySelector(BOX);
  if (!(box instanceof HTMLTextAreaElement)) return;
  const typed = unsaved.get(box.dataset.gmWords ?? "");
  const words = typed ?? box.defaultValue;
  if (box.value !== words) box.value = words;
  const [length, limit] = [words.length, box.maxLength].map((n) => n.toLocaleString("en"));
  find("#gm-words-length", HTMLElement).textContent = `${length} of ${limit} characters`;
  const saved = typed === undefined;
  find("#gm-words-saved", HTMLElement).textContent = saved ? words && "Saved." : "Not saved yet.";
  find("#dispatch-copies", HTMLElement).inert = !saved;
}

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement && target.dataset.gmWords)) return;
  showing.about = target.dataset.gmWords; // The next deal must not turn the dialog to its round.
  unsaved.set(target.dataset.gmWords, target.value);
  hold();
  clearTimeout(pause);
  pause = setTimeout(save, TYPING_PAUSE);
});
document.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.matches(BOX)) save(); // The round may be ended next.
});
document.addEventListener("parts", show);

// A blog's editor takes the formatted text, and its HTML view takes the source.
document.addEventListener("copy", (event) => {
  const field = event.target;
  if (!(field instanceof HTMLTextAreaElement && field.id === "dispatch-html")) return;
  if (field.selectionEnd - field.selectionStart < field.textLength) return;
  for (const type of ["text/html", "text/plain"]) event.clipboardData?.setData(type, field.value);
  event.preventDefault();
});

show();
if (unsaved.size) save();
