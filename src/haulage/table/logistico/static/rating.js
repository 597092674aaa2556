// Having the draft rated beside the hints: once it has stood for a moment, and one at a time.

import { onClick } from "../../web/static/dom.js";
import { postUntilAnswered } from "../../web/static/requests.js";
import { route } from "../../web/static/table.js";
import { shown, updates } from "./update.js";

const PAUSE = 600; // milliseconds, in which the next click may change the draft again

let timer = 0;
let underWay = false;

export function rateSoon() {
  clearTimeout(timer);
  timer = setTimeout(rate, PAUSE);
}

async function rate() {
  if (underWay || !shown?.unrated || !shown.next) return;
  const { version } = shown;
  const { seat, draft: move } = shown.next;
  const wanted = () => shown?.version === version && shown.next?.draft === move;
  underWay = true;
  const done = await postUntilAnswered(`${route}/rate`, { seat, version, move }, wanted);
  underWay = false;
  if (!wanted()) rateSoon();
  else if (done) updates.soon();
  else document.getElementById("rate")?.removeAttribute("hidden"); // The bots were too busy.
}

onClick("rate", rate);
