// Typed orders, with the server's completions for the line at the caret.

import { find, onClick } from "../../web/static/dom.js";
import { keepRefusal, onSubmit } from "../../web/static/forms.js";
import { token } from "../../web/static/live.js";
import { showParts } from "../../web/static/parts.js";
import { refresher } from "../../web/static/refresh.js";
import { post } from "../../web/static/requests.js";
import { forget, recall, remember } from "../../web/static/storage.js";
import { route } from "../../web/static/table.js";
import { give } from "./update.js";

const LONGEST_PROMPTED = 500;
const UNSENT = `orders ${token}`;
const dialog = find("#orders", HTMLDialogElement);
const form = find("#typing", HTMLFormElement);
const box = find("#lines", HTMLTextAreaElement);

let prompted = "";
const line = () => box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";

const { soon: prompt } = refresher(
  async () => {
    const asked = line();
    const offer =
      asked.length < LONGEST_PROMPTED && (await post(`${route}/prompt`, { line: asked }));
    return { asked, parts: offer ? offer.parts : { prompt: "" } };
  },
  ({ asked, parts }) => {
    showParts(parts);
    prompted = asked;
  },
);

/** @param {string} completed */
function complete(completed) {
  if (prompted !== line()) return prompt(); // The offer was for another line.
  box.setRangeText(completed, box.selectionStart - prompted.length, box.selectionStart, "end");
  box.focus();
  typed();
}

function typed() {
  remember(UNSENT, box.value);
  prompt();
}

box.value = recall(UNSENT, "");
onClick("open", () => {
  dialog.showModal();
  prompt();
});
onClick("complete", complete);
box.addEventListener("input", typed);
box.addEventListener("click", prompt);
box.addEventListener("keydown", (event) => {
  const first = form.querySelector("[data-complete]")?.getAttribute("data-complete");
  // Outside a word, Tab leaves the box as it does anywhere.
  if (event.key === "Tab" && !event.shiftKey && first && /\S$/.test(line())) {
    event.preventDefault();
    complete(first);
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    form.requestSubmit();
  }
});
onSubmit("#typing", async () => {
  await give(box.value, () => {
    form.reset();
    forget(UNSENT);
    dialog.close();
  });
  keepRefusal(form);
});
