// Starting a campaign from either form.

import { find } from "../../static/page.js";
import { post } from "../../static/requests.js";
import { keepRefusal } from "./faults.js";
import { settings } from "./settings.js";

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement) => object} read
 */
export function onStart(selector, read) {
  const form = find(selector, HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const crew = read(form);
    const table = {
      rulings: settings(form, "[data-ruling]"),
      trust: settings(form, "[data-trust]"),
    };
    form.inert = true; // A double click must not open two tables.
    const link = await post("/new/talathen", { ...crew, ...table });
    if (link) location.assign(`/t/${link.token}`);
    else keepRefusal(form);
    form.inert = false;
  });
}
