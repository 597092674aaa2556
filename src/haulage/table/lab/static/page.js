// Following a playtest, and opening one of its games.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf, onSubmit, postAndGo } from "../../web/static/forms.js";
import { post, postUntilAnswered } from "../../web/static/requests.js";
import "./apply.js";

const PAUSE = 500; // milliseconds
const OVERDUE = 2000;
const here = location.pathname;

/** Show the playtest's progress until it is over or lost. */
async function follow() {
  const [count, bar] = [find("#count", HTMLElement), find("progress", HTMLProgressElement)];
  const starting = count.textContent;
  for (;;) {
    const overdue = setTimeout(() => {
      count.textContent = "Haulage is not answering, so how far the playtest has got is unknown.";
      bar.hidden = true;
    }, OVERDUE);
    const now = await postUntilAnswered(`${here}/progress`, {});
    clearTimeout(overdue);
    if (!now) return showLost();
    if (now.over) return location.reload();
    const left = now.seconds_left ? `, about ${now.seconds_left} s left` : "";
    const going = now.games ? `${now.games} played${left}` : starting;
    count.textContent = now.stopped
      ? "Stopping, once the bots have finished what they began."
      : going;
    bar.hidden = false;
    if (now.games) bar.value = now.progress;
    await new Promise((done) => setTimeout(done, PAUSE));
  }
}

function showLost() {
  find("#running", HTMLElement).hidden = true;
  find("#lost", HTMLElement).hidden = false;
}

onClick("stop", () => post(`${here}/stop`, {}));
onClick("game", (number) => postAndGo(`${here}/open`, { number: Number(number) }));
onSubmit("#open", (form) => postAndGo(`${here}/open`, fieldsOf(form)));
if (document.querySelector("#running")) follow();
