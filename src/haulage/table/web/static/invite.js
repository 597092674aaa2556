// The host's invite panel.

import { confirmed, find, onClick } from "./dom.js";
import { follow, token } from "./live.js";
import { showParts } from "./parts.js";
import { playedBy } from "./played_by.js";
import { enqueue, refresher } from "./refresh.js";
import { post } from "./requests.js";
import { route } from "./table.js";

const dialog = find("#invite", HTMLDialogElement);
let afar = true;

const panel = refresher(
  () => post(`/t/${token}/invite`, { afar }),
  ({ parts }) => showParts(parts),
);

function open() {
  enqueue(async () => {
    await panel.now();
    dialog.showModal();
  });
}

/**
 * @param {string} path
 * @param {object} body
 */
function change(path, body) {
  enqueue(async () => {
    await post(path, body);
    await panel.now();
  });
}

/** @param {HTMLSelectElement} chooser One slip of an arrow key must not let a bot take a turn. */
async function changePlayer(chooser) {
  const seat = { token: chooser.dataset.token, ...playedBy(chooser.value) };
  if (await confirmed(`${chooser.ariaLabel} from now on: ${chooser.selectedOptions[0]?.text}?`)) {
    change(`${route}/played-by`, seat);
  } else {
    for (const option of chooser.options) option.selected = option.defaultSelected;
  }
}

onClick("invite", open);
onClick("wifi", (address) => change("/wifi", { address: address || null }));
onClick("relink", (leaked) => change(`/t/${token}/relink`, { token: leaked }));
dialog.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) {
    changePlayer(target);
  } else if (target instanceof HTMLInputElement && target.id === "afar") {
    afar = target.checked;
    panel.soon();
  }
});
follow(() => dialog.open && panel.soon());

if (location.hash === "#invite") {
  history.replaceState(null, "", location.pathname);
  open();
}
