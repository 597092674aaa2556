// The GM's notes, what players are trusted with, the rulings, and a change of pack.

import { inTurn } from "../../static/live.js";
import { find, onClick } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { post } from "../../static/requests.js";
import { give, route } from "./scene.js";
import { settings } from "./settings.js";

const TYPING_PAUSE = 800;
let pause = 0;
/** @type {string | undefined} the notes as this page last saved them */
let stored;

function saveNotes() {
  clearTimeout(pause);
  inTurn(async () => {
    const box = find("#notes", HTMLTextAreaElement);
    const notes = box.value;
    const saved = await post(`${route}/binder`, {
      notes,
      former_notes: stored ?? box.defaultValue,
    });
    if (saved) stored = notes;
    find("#saved", HTMLElement).textContent = saved ? "Saved." : "Not saved.";
  });
}

/** @param {File | undefined} file */
function offerPack(file) {
  if (!file) return;
  inTurn(async () => {
    const trial = await post(`${route}/pack?name=${encodeURIComponent(file.name)}`, file);
    if (!trial) return;
    showParts(trial.parts);
    find("#repack", HTMLDialogElement).showModal();
  });
}

onClick("read-cells", () =>
  offerPack(new File([find("#cells", HTMLTextAreaElement).value], "Pasted cells")),
);

const notes = document.querySelector("#notes");
notes?.addEventListener("change", saveNotes);
notes?.addEventListener("input", () => {
  find("#saved", HTMLElement).textContent = "";
  clearTimeout(pause);
  pause = setTimeout(saveNotes, TYPING_PAUSE);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.dataset.switch) {
    const { value } = target;
    // It shows the new ruling once that stands.
    for (const option of target.options) option.selected = option.defaultSelected;
    give(`switch ${target.dataset.switch} to ${value}`);
  } else if (target instanceof HTMLInputElement && target.id === "pack") {
    offerPack(target.files?.[0]);
    target.value = ""; // So that the same file can be chosen again once it is mended.
  } else if (target instanceof HTMLInputElement && target.hasAttribute("data-trust")) {
    const trust = settings(document, "[data-trust]");
    inTurn(() => post(`${route}/binder`, { trust }));
  }
});
