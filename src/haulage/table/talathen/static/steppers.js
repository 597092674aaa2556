// The buttons either side of a count.

import { find, onClick } from "../../web/static/dom.js";

onClick("step", (step, button) => {
  const count = find("input", HTMLInputElement, button.parentElement ?? button);
  const next = Number(count.value) + Number(step);
  count.value = String(Math.min(Math.max(next, Number(count.min)), Number(count.max)));
  count.dispatchEvent(new Event("input", { bubbles: true })); // So that its draft is kept.
});
