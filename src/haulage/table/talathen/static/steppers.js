// The buttons either side of a count.

import { find, onClick } from "../../web/static/dom.js";

onClick("step", (step, button) => {
  const count = find("input", HTMLInputElement, button.parentElement ?? button);
  count.stepUp(Number(step));
  count.dispatchEvent(new Event("input", { bubbles: true })); // So that its draft is kept.
});
