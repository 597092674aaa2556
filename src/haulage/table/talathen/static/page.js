// The Talathen page. It holds no rule: buttons and forms spell orders, and the server referees.

import { follow, inTurn } from "../../static/live.js";
import { onClick, showRefusal } from "../../static/page.js";
import "./binder.js";
import "./orderbox.js";
import "./roller.js";
import { give, show, showing } from "./scene.js";
import "./sheets.js";
import { spell } from "./spelling.js";

/** @param {Element} source */
function closeIfAsked(source) {
  if (source.hasAttribute("data-closes")) source.closest("dialog")?.close();
}

onClick("order", (order, button) => give(order, () => closeIfAsked(button)));
onClick("do", () => {
  showing.log_pages += 1;
  inTurn(show);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.matches("[data-verb], :has([data-verb])")) return;
  event.preventDefault();
  const { order, missing } = spell(form, event.submitter);
  if (missing) return showRefusal(missing);
  give(order, () => {
    form.reset();
    closeIfAsked(form);
  });
});

// A smuggler's odds follow the escort as it is typed.
document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.closest("[data-smuggler]")) inTurn(show);
});

follow(() => inTurn(show));
