// Following a playtest, opening one of its games, and asking again.

import { find, onClick } from "../../web/static/dom.js";
import { fieldsOf, onSubmit, postAndGo } from "../../web/static/forms.js";
import { refresher } from "../../web/static/refresh.js";
import { post, postUntilAnswered } from "../../web/static/requests.js";

const PAUSE = 500; // milliseconds
const here = location.pathname;

const progress = refresher(
  () => postUntilAnswered(`${here}/progress`, {}),
  (now) => {
    if (now.over) return location.reload();
    if (now.games) {
      const left = now.seconds_left ? `, about ${now.seconds_left} s left` : "";
      find("progress", HTMLProgressElement).value = now.progress;
      find("#count", HTMLElement).textContent = `${now.games} played${left}`;
    }
    setTimeout(progress.soon, PAUSE);
  },
);

onClick("stop", () => post(`${here}/stop`, {}));
onClick("game", (number) => postAndGo(`${here}/open`, { number: Number(number) }));
onSubmit("#open, #again", (form) => postAndGo(`${here}/${form.id}`, fieldsOf(form)));
if (document.querySelector("#running")) progress.soon();
