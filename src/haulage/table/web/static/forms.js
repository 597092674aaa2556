// What forms and buttons share: reading fields, taking a file, and going on to the next page.

import { alertText, onClick, showRefusal } from "./dom.js";
import { post } from "./requests.js";
import { recall, remember } from "./storage.js";

/**
 * Named controls as JSON.
 * @param {ParentNode} within
 * @param {string} [selector]
 * @returns {Record<string, any>}
 */
export function fieldsOf(within, selector = "[name]") {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = within.querySelectorAll(selector);
  return Object.fromEntries([...controls].map((control) => [control.name, valueOf(control)]));
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function valueOf(control) {
  if (control instanceof HTMLSelectElement) {
    const numeric = control.hasAttribute("data-numeric") && /^\d+$/.test(control.value);
    return numeric ? Number(control.value) : control.value;
  }
  if (["checkbox", "radio"].includes(control.type)) return control.checked;
  return control.type === "number" ? control.valueAsNumber : control.value.trim();
}

/** @param {Element} control to show what the server last sent, and no longer what was chosen */
export function revert(control) {
  if (control instanceof HTMLInputElement) control.checked = control.defaultChecked;
  for (const option of control.querySelectorAll("option")) option.selected = option.defaultSelected;
}

/** @param {string} typed */
export const namesIn = (typed) => typed.split(",").filter((name) => name.trim());

/**
 * Handle the forms that match, however late they join the page.
 * @param {string} selector
 * @param {(form: HTMLFormElement, button: HTMLElement | null) => unknown} handle
 */
export function onSubmit(selector, handle) {
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement && event.target.matches(selector))) return;
    event.preventDefault();
    handle(event.target, event.submitter);
  });
}

/**
 * Handle each file that is chosen in a file input.
 * @param {string} selector
 * @param {(file: File) => unknown} handle
 */
export function onFile(selector, handle) {
  document.addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.matches(selector))) return;
    const [file] = target.files ?? [];
    if (file) await handle(file);
    target.value = ""; // So that the same file can be chosen again once it is mended.
  });
}

/**
 * A path to post a file to, with the file's name.
 * @param {string} path
 * @param {File} file
 */
export const named = (path, { name }) => `${path}?${new URLSearchParams({ name })}`;

let going = false;

/**
 * Post something, and go to the page that the answer names.
 * @param {string} path
 * @param {object} [body]
 * @param {{ hash?: string, warnings?: string[] }} [more] for that page
 */
export async function postAndGo(path, body = {}, { hash = "", warnings = [] } = {}) {
  if (going) return; // A second click must not open a second table.
  going = true;
  const next = await post(path, body);
  going = false;
  if (!next) return;
  remember("warnings", [...warnings, ...next.warnings]);
  location.assign(next.url + hash);
}

showRefusal(recall("warnings", []).join("\n"));
remember("warnings", []);

/** @param {HTMLFormElement} form which shows the last refusal for as long as it takes to mend */
export function keepRefusal(form) {
  form.querySelector(".fault")?.replaceChildren(alertText("refusal"));
}

onClick("go", (path) => postAndGo(path));
onClick("copy", (id, button) => {
  const field = document.getElementById(id);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) field.select();
  document.execCommand("copy"); // The newer clipboard does not exist on plain HTTP.
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
