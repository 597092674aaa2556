// The host's invite panel.

import { follow, inTurn, token } from "./live.js";
import { confirmed, find, onClick } from "./page.js";
import { showParts } from "./parts.js";
import { post } from "./requests.js";
import { sitter } from "./sitter.js";

const dialog = find("#invite", HTMLDialogElement);
let afar = true;

async function show() {
  const panel = await post(`/t/${token}/invite`, { afar });
  if (panel) showParts(panel.parts);
}

function open() {
  inTurn(async () => {
    await show();
    dialog.showModal();
  });
}

/**
 * @param {string} path
 * @param {object} body
 */
function change(path, body) {
  inTurn(async () => {
    await post(path, body);
    await show();
  });
}

/** @param {HTMLSelectElement} chooser One slip of an arrow key must not let a bot take a turn. */
async function changeSitter(chooser) {
  const seat = { token: chooser.dataset.sitter, ...sitter(chooser.value) };
  if (await confirmed(`${chooser.ariaLabel} from now on: ${chooser.selectedOptions[0]?.text}?`)) {
    change(`/t/${token}/logistico/sitter`, seat);
  } else {
    for (const option of chooser.options) option.selected = option.defaultSelected;
  }
}

/** @param {Element} button */
function copy(button) {
  find("input", HTMLInputElement, button.closest(".link-card") ?? dialog).select();
  document.execCommand("copy"); // The newer clipboard does not exist on plain HTTP.
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

onClick("invite", open);
onClick("copy", (_, button) => copy(button));
onClick("wifi", (address) => change("/wifi", { address: address || null }));
onClick("relink", (leaked) => change(`/t/${token}/relink`, { token: leaked }));
dialog.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) {
    changeSitter(target);
  } else if (target instanceof HTMLInputElement && target.id === "afar") {
    afar = target.checked;
    inTurn(show);
  }
});
follow(() => dialog.open && inTurn(show));

if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  open();
}
