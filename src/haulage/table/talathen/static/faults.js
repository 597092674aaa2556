// A refusal goes away at the next touch, but someone who is mending a long form still needs it.

import { find } from "../../static/page.js";

/** @param {HTMLFormElement} form */
export function keepRefusal(form) {
  form.querySelector(".fault")?.replaceChildren(find("#refusal", HTMLElement).textContent ?? "");
}
