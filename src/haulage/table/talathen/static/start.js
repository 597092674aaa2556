// Starting a campaign from either form.

import { fieldsOf, keepRefusal, onSubmit, postAndGo } from "../../web/static/forms.js";

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement) => object} read
 */
export function onStart(selector, read) {
  onSubmit(selector, async (form) => {
    const rulings = fieldsOf(form, "[data-ruling]");
    const trust = fieldsOf(form, "[data-trust]");
    await postAndGo("/new/talathen", { ...read(form), rulings, trust });
    keepRefusal(form);
  });
}
