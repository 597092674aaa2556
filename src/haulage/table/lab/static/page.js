// Following a playtest, opening one of its games, and asking again.

import { find, onClick } from "../../static/page.js";
import { post } from "../../static/requests.js";
import { settings } from "../../talathen/static/settings.js";

const PAUSE = 500; // milliseconds
const here = location.pathname;

async function follow() {
  const now = await post(`${here}/progress`, {});
  if (now?.over) return location.reload();
  if (now?.games) {
    const left = now.seconds_left ? `, about ${now.seconds_left} s left` : "";
    find("progress", HTMLProgressElement).value = now.progress;
    find("#count", HTMLElement).textContent = `${now.games} played${left}`;
  }
  setTimeout(follow, now ? PAUSE : 10 * PAUSE);
}

/**
 * @param {string} action
 * @param {object} body
 * @param {string} folder of the page that the answer names
 */
async function go(action, body, folder) {
  const main = find("main", HTMLElement);
  main.inert = true; // A double click must not do it twice.
  const link = await post(`${here}/${action}`, body);
  if (link) location.assign(`/${folder}/${link.token}`);
  main.inert = false;
}

onClick("stop", () => post(`${here}/stop`, {}));
onClick("game", (number) => go("open", { number: Number(number) }, "t"));
for (const [action, folder] of Object.entries({ open: "t", again: "lab" })) {
  const form = document.querySelector(`#${action}`);
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    go(action, settings(form), folder);
  });
}
if (document.querySelector("#running")) follow();
