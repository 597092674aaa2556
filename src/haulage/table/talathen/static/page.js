// The Talathen page. It holds no rule: buttons and forms spell orders, and the server referees.

import { onClick, showRefusal } from "../../web/static/dom.js";
import { onSubmit } from "../../web/static/forms.js";
import { NO_ANSWER } from "../../web/static/requests.js";
import "./dialogs.js";
import "./map.js";
import "./order_box.js";
import "./roller.js";
import "./settings.js";
import { spell } from "./spelling.js";
import "./steppers.js";
import { give, takeBack, updates } from "./update.js";

/** @param {Element} source */
function closeIfAsked(source) {
  if (source.hasAttribute("data-closes")) source.closest("dialog")?.close();
}

onClick("placing", async (action) => {
  const placing = await import("./placing.js").catch(() => showRefusal(NO_ANSWER));
  placing?.act(action);
});

onClick("order", (order, button) => give(order, () => closeIfAsked(button)));

onClick("take-back", takeBack);

onSubmit("[data-verb], :has([data-verb])", (form, button) => {
  const { order, missing } = spell(form, button);
  if (missing) return showRefusal(missing);
  give(order, () => {
    form.reset();
    closeIfAsked(form);
  });
});

// A smuggler's odds follow the escort as it is typed.
document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.closest("[data-smuggler]")) updates.soon();
});
