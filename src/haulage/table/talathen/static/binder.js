// The GM's notes, what players are trusted with, the rulings, and a change of pack.

import { inTurn } from "../../static/live.js";
import { find } from "../../static/page.js";
import { showParts } from "../../static/parts.js";
import { post } from "../../static/requests.js";
import { give, route } from "./scene.js";
import { settings } from "./settings.js";

const TYPING_PAUSE = 800;
let pause = 0;

function saveNotes() {
  clearTimeout(pause);
  inTurn(async () => {
    const notes = find("#notes", HTMLTextAreaElement).value;
    const saved = await post(`${route}/binder`, { notes });
    find("#saved", HTMLElement).textContent = saved ? "Saved." : "Not saved.";
  });
}

/** @param {HTMLInputElement} chooser */
function offerPack(chooser) {
  const [file] = chooser.files ?? [];
  chooser.value = ""; // So that the same file can be chosen again once it is mended.
  if (!file) return;
  inTurn(async () => {
    const trial = await post(`${route}/pack`, file);
    if (!trial) return;
    showParts(trial.parts);
    find("#repack", HTMLDialogElement).showModal();
  });
}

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
    offerPack(target);
  } else if (target instanceof HTMLInputElement && target.hasAttribute("data-trust")) {
    const trust = settings(document, "[data-trust]");
    inTurn(() => post(`${route}/binder`, { trust }));
  }
});
