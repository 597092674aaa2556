// Starting a campaign from either form.

import { find } from "../../web/static/dom.js";
import { fieldsOf, keepRefusal, onSubmit, postAndGo } from "../../web/static/forms.js";
import { startTable } from "../../web/static/setup.js";

/**
 * @param {string} selector
 * @param {Parameters<typeof startTable>[1]} kept
 * @param {(form: HTMLFormElement) => object} read
 */
export function onStart(selector, kept, read) {
  find(selector, HTMLFormElement).addEventListener("keydown", moveOnAtEnter);
  onSubmit(selector, async (form) => {
    const rulings = fieldsOf(form, "[data-ruling]");
    const trust = fieldsOf(form, "[data-trust]");
    const plain = fieldsOf(form, "[name=title], [name=house_rules]");
    const body = { ...read(form), ...plain, rulings, trust };
    await startTable(() => postAndGo("/new/talathen", body), kept, ["title"]);
    keepRefusal(form);
  });
}

/**
 * Enter goes to the next field, as in a spreadsheet. Only the button starts the campaign.
 * @param {KeyboardEvent} event
 */
function moveOnAtEnter(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing) return;
  if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) return;
  event.preventDefault();
  const fields = [...(field.form?.elements ?? [])].filter((each) => each.matches("input, select"));
  const next = fields.slice(fields.indexOf(field) + 1).find((each) => !each.closest("[hidden]"));
  if (next instanceof HTMLElement) next.focus();
  if (next instanceof HTMLInputElement) next.select();
}
