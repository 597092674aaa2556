// Starting a game, or opening a saved one.

import { find } from "./page.js";
import { post } from "./requests.js";

/**
 * @param {string} kind
 * @param {object} body
 */
async function start(kind, body) {
  const table = await post(`/new/${kind}`, body);
  if (table) location.assign(`/t/${table.host}`);
}

/**
 * @param {string} game
 * @param {(form: HTMLFormElement) => object} describe
 */
function onStart(game, describe) {
  const form = find(`#new-${game}`, HTMLFormElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.inert = true; // A double click must not open two tables.
    await start(game, describe(form));
    form.inert = false;
  });
}

/** @param {HTMLFormElement} form */
function settings(form) {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const controls = form.querySelectorAll("[data-setting]");
  const value = (/** @type {HTMLInputElement | HTMLSelectElement} */ control) => {
    if (control instanceof HTMLInputElement && control.type === "checkbox") return control.checked;
    return /^\d+$/.test(control.value) ? Number(control.value) : control.value;
  };
  return Object.fromEntries([...controls].map((control) => [control.name, value(control)]));
}

onStart("logistico", (form) => {
  const seats = [...form.querySelectorAll(".seat")].map((seat) => {
    const name = find("input", HTMLInputElement, seat);
    const who = find("select", HTMLSelectElement, seat).value;
    return { name: name.value.trim() || name.placeholder, bot: who === "person" ? null : who };
  });
  return { players: seats.filter((seat) => seat.bot !== "empty"), rules: settings(form) };
});

onStart("talathen", (form) => {
  const typed = find("[name=players]", HTMLInputElement, form).value;
  return { players: typed.split(",").filter((name) => name.trim()), rulings: settings(form) };
});

// Naming an empty seat fills it.
for (const seat of document.querySelectorAll(".seat")) {
  const who = find("select", HTMLSelectElement, seat);
  find("input", HTMLInputElement, seat).addEventListener("input", () => {
    if (who.value === "empty") who.value = "person";
  });
}

const chooser = find("#record", HTMLInputElement);
chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) await start("record", file);
  chooser.value = ""; // So that the same file can be chosen again once it is mended.
});
