// The page of questions. It keeps what has been picked and typed, and the server draws that.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf, onSubmit, postAndGo } from "../../web/static/forms.js";
import { keepFields } from "../../web/static/kept_fields.js";
import { showParts } from "../../web/static/parts.js";
import { refresher } from "../../web/static/refresh.js";
import { postUntilAnswered } from "../../web/static/requests.js";
import { forget, namesAfter } from "../../web/static/storage.js";
import { pick } from "./picker.js";

/** @typedef {{ what_if: string[], compared: string, priced: string }} Picked settings, by name */

const here = location.pathname;
const main = find("#asking", HTMLElement);
const common = find("#common", HTMLFormElement);
const goals = /** @type {HTMLSelectElement | null} */ (main.querySelector("[name=goal]"));
const movable = /** @type {HTMLInputElement[]} */ ([...main.querySelectorAll("[name^='move ']")]);

/** @type {Picked} */
let picked = { what_if: [], compared: "", priced: "" };

// Only the latest page's choices are kept, or they would pile up.
for (const other of namesAfter("lab ")) if (other !== here) forget(`lab ${other}`);
main.addEventListener("restored", showGoal);
const kept = keepFields(main, `lab ${here}`, (notes) => Object.assign(picked, notes.picked));

const drawing = refresher(
  (/** @type {string | undefined} */ _, wanted) =>
    postUntilAnswered(`${here}/picked`, picked, wanted),
  (parts, field) => {
    showParts(parts);
    kept.restore();
    if (field) document.getElementsByName(field)[0]?.focus();
  },
);

/**
 * @param {Partial<Picked>} change
 * @param {string} [field] the one to fill in next
 */
function setPicked(change, field) {
  kept.note("picked", (picked = { ...picked, ...change }));
  drawing.now(field);
}

function showGoal() {
  const ticked = movable.filter((box) => box.checked).length;
  document.querySelector("#moving")?.replaceChildren(`${ticked} of ${movable.length}`);
  const asks = goals?.selectedOptions[0]?.hasAttribute("data-requests");
  goals?.form?.toggleAttribute("data-requests", asks);
}

/** Tick the numbers that usually serve the chosen goal. */
function tickUsual() {
  const usual = goals?.selectedOptions[0]?.dataset.usual?.split(" ") ?? [];
  for (const box of movable) {
    box.checked = usual.includes(box.value);
    box.dispatchEvent(new Event("input", { bubbles: true })); // so that it is kept
  }
}

/** @param {HTMLFormElement} form */
function ask(form) {
  const invalid = common.querySelector(":invalid");
  invalid?.closest("details")?.toggleAttribute("open", true);
  if (!common.reportValidity()) return;
  const fields = { ...fieldsOf(common), ...fieldsOf(form) };
  const supposed = picked.what_if.filter((name) => `if ${name}` in fields);
  postAndGo(`${here}/ask`, {
    ...fields,
    ...picked,
    question: form.dataset.question,
    what_if: Object.fromEntries(supposed.map((name) => [name, String(fields[`if ${name}`])])),
    values: fields[`try ${picked.compared}`],
    movable: movable.filter((box) => box.checked).map((box) => box.value),
  });
}

main.addEventListener("input", ({ target }) => {
  if (target === goals) tickUsual();
  showGoal();
});
onClick("pick", (part) =>
  pick(part === "priced", (name) => {
    if (part !== "what_if") return setPicked({ [part]: name }, `try ${name}`);
    setPicked({ what_if: [...new Set([...picked.what_if, name])] }, `if ${name}`);
  }),
);
onClick("drop", (name) => setPicked({ what_if: picked.what_if.filter((each) => each !== name) }));
onClick("every-card", () => setPicked({ priced: "" }));
onSubmit("[data-question]", ask);
onSubmit("#common", () => {}); // Enter in a field there asks nothing.
addEventListener("storage", () => drawing.soon());
drawing.now();
