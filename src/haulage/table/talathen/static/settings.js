// What players are trusted with, the pace, the rulings, and a change of pack.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf, named, onFile, revert } from "../../web/static/forms.js";
import { showParts } from "../../web/static/parts.js";
import { enqueue } from "../../web/static/refresh.js";
import { post } from "../../web/static/requests.js";
import { route } from "../../web/static/table.js";
import { give } from "./update.js";

/** @type {File | undefined} the one whose preview is open */
let offered;

/** @param {File} file */
function offerPack(file) {
  return enqueue(async () => {
    const trial = await post(named(`${route}/pack`, file), file);
    if (!trial) return;
    offered = file;
    showParts({ differences: "" }); // No tick of the last preview comes back.
    showParts(trial.parts);
    find("#repack", HTMLDialogElement).showModal();
  });
}

/**
 * Draw the preview anew, for the rows that are now ticked as renamed.
 * @param {File} file
 * @param {HTMLInputElement} box
 */
function offerRenamed(file, box) {
  const preview = find("#differences", HTMLElement);
  preview.inert = true; // Its orders are no longer what the GM wants.
  enqueue(async () => {
    const ticked = [...document.querySelectorAll("[data-renamed]:checked")];
    const renamed = ticked.map((each) => each.getAttribute("data-renamed")).join(" ");
    const path = `${named(`${route}/pack`, file)}&${new URLSearchParams({ renamed })}`;
    const trial = await post(path, file);
    preview.inert = false;
    if (!trial) return revert(box);
    showParts({ differences: "" });
    showParts(trial.parts);
    document.getElementById(box.id)?.focus();
  });
}

onFile("#pack", offerPack);
onClick("read-cells", () =>
  offerPack(new File([find("#cells", HTMLTextAreaElement).value], "Pasted cells")),
);

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.dataset.switch) {
    const { value } = target;
    revert(target); // It shows the new ruling once that stands.
    give(`switch ${target.dataset.switch} to ${value}`);
  } else if (target instanceof HTMLInputElement && target.hasAttribute("data-trust")) {
    const trust = fieldsOf(document, "[data-trust]");
    enqueue(async () => {
      if (!(await post(`${route}/trust`, trust))) revert(target);
    });
  } else if (target instanceof HTMLInputElement && target.dataset.held && target.form) {
    const { form, checked } = target;
    form.dataset.verb = `${target.dataset.held} held ${checked ? "follow" : "stay"}`;
    form.querySelector("[data-if-they-stay]")?.toggleAttribute("hidden", checked);
  } else if (target instanceof HTMLInputElement && target.dataset.renamed && offered) {
    offerRenamed(offered, target);
  } else if (target instanceof HTMLInputElement && target.hasAttribute("data-setting")) {
    const on = target.checked;
    enqueue(async () => {
      if (!(await post(`${route}/${target.id}`, { on }))) revert(target);
    });
  }
});
